#pragma once

#include <functional>
#include <iosfwd>

#include "cli/commands.hpp"
#include "cli/data_folder.hpp"

namespace detent::cli {

// The file appears under its name only once it is complete. Throws std::runtime_error.
void save_file(const DataFolder& folder, const std::filesystem::path& path,
               const std::function<void(std::ostream&)>& write);

// Also remembers the file, for when the history is erased.
void say_written(const CommonOptions& common, const DataFolder& folder,
                 const std::filesystem::path& path);

}  // namespace detent::cli
