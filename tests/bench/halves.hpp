#pragma once

#include <filesystem>

// Who gets an alert in two further sets of people. Each set is printed as two halves: the one that
// rules may be tuned on, and the one that is held out.
namespace detent::bench {

// From `person,time_ms,type,value` rows.
void print_clickers(const std::filesystem::path& file);

// From `person,down_ms,hold_ms,key` rows.
void print_gamers(const std::filesystem::path& file);

}  // namespace detent::bench
