#pragma once

#include <filesystem>

namespace detent::bench {

// Prints what repair makes of the faults that need a rule of their own, laid over real use.
void print_rule_repairs(const std::filesystem::path& folder, const std::filesystem::path& typists);

}  // namespace detent::bench
