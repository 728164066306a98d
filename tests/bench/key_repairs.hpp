#pragma once

#include <filesystem>

namespace detent::bench {

// Prints what repair and fixed windows do to keys, for files of `person,down_ms,hold_ms,key` rows.
void print_key_repairs(const std::filesystem::path& typists, const std::filesystem::path& gamers);

}  // namespace detent::bench
