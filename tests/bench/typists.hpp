#pragma once

#include <filesystem>
#include <map>
#include <vector>

#include "input/key.hpp"

namespace detent::bench {

using Typing = std::vector<input::Keystroke>;

// Each person's keystrokes, from a file of `person,down_ms,hold_ms,key` rows.
std::map<int, Typing> load_typists(const std::filesystem::path& file);

// Prints who gets an alert in such a file, as they typed and with simulated chatter.
void print_typists(const std::filesystem::path& file);

}  // namespace detent::bench
