#pragma once

#include <string>

#include "wear/judge.hpp"

namespace detent::store {

// The parts of a judge's memory that only Detent reads, as text. What is damaged is left out.

// A line for each kind of fault: its name, a key, another key and a weight for each of its causes,
// then "|" and the state of its detector.
std::string pack_kinds(const wear::JudgeMemory& memory);
void unpack_kinds(const std::string& packed, wear::JudgeMemory& memory);

// All but the lifetime totals, for a replacement's `judge_before`.
std::string pack_judge(const wear::JudgeMemory& memory);
wear::JudgeMemory unpack_judge(const std::string& packed);

// A memory that may be kept for good. Of keys, it names only those whose faults were counted.
wear::JudgeMemory without_suspects(wear::Part part, wear::JudgeMemory memory);

}  // namespace detent::store
