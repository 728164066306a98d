#pragma once

#include <filesystem>

#include "tests/bench/people.hpp"

namespace detent::bench {

// Prints who gets an alert in a file of typists, as they typed and with simulated chatter.
void print_typists(const std::filesystem::path& file);

}  // namespace detent::bench
