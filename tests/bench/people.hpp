#pragma once

#include <filesystem>
#include <map>
#include <vector>

#include "input/event.hpp"
#include "input/key.hpp"

namespace detent::bench {

using Typing = std::vector<input::Keystroke>;

// Each person's keystrokes, from a file of `person,down_ms,hold_ms,key` rows.
std::map<int, Typing> load_typists(const std::filesystem::path& file);

// Each person's events, from a file of `person,time_ms,type,value` rows.
std::map<int, std::vector<input::Event>> load_clickers(const std::filesystem::path& file);

}  // namespace detent::bench
