#pragma once

#include <map>
#include <vector>

#include "wear/press.hpp"

namespace detent::scoring {

// Two keys that came at one instant, although one press at a time was asked for.
struct KeyPair {
  int key = 0;
  int other_key = 0;  // the one that came with it
  std::int64_t times = 0;
  bool is_sure = false;  // otherwise a finger may have hit both
};

// `presses` has each key's presses in order.
std::vector<KeyPair> pairs_among(const std::map<int, std::vector<wear::Press>>& presses);

}  // namespace detent::scoring
