#pragma once

#include "input/embedded_file.hpp"
#include "store/sqlite.hpp"

namespace detent::store {

// The files in migrations/, in order. A database's format version is how many it has had.
std::span<const EmbeddedFile> migrations();

// Creates the database or brings it up to date. One that is newer, or is not Detent's, is refused
// untouched. Throws StoreError.
Database open_database(const std::filesystem::path& path,
                       std::span<const EmbeddedFile> steps = migrations());

}  // namespace detent::store
