#pragma once

#include <filesystem>

#include "store/salvage.hpp"

namespace detent::store {

// Reads the whole file. False also when it cannot be read just now.
bool is_damaged(const std::filesystem::path& database);

struct Recovery {
  std::filesystem::path set_aside;
  Salvaged salvaged;
};

// Keeps the damaged file under another name, byte for byte, and replaces it with a sound database
// that has every row that can still be read. Nothing may have the file open. If this throws, the
// file is unchanged.
Recovery recover(const std::filesystem::path& database, input::UtcTime now);

}  // namespace detent::store
