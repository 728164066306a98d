#pragma once

#include <filesystem>

#include "input/time.hpp"

namespace detent::store {

// Reads the whole file. False also when it cannot be read just now.
bool is_damaged(const std::filesystem::path& database);

struct Recovery {
  std::filesystem::path set_aside;
  std::int64_t rows = 0;
};

// Keeps the damaged file under another name, byte for byte, and puts a sound database with all the
// rows that can still be read in its place. Nothing may have it open. Throws, and then it is as it
// was.
Recovery recover(const std::filesystem::path& database, input::UtcTime now);

}  // namespace detent::store
