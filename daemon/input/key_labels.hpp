#pragma once

#include <map>
#include <string>

#include "input/key.hpp"

namespace detent::input {

// The character that is printed on each key whose label depends on the layout.
using KeyLabels = std::map<KeyCode, char32_t>;
// Letters and punctuation. The digits are in the same places everywhere.
constexpr bool depends_on_layout(KeyCode key) {
  return key == 12 || key == 13 || (key >= 16 && key <= 27) || (key >= 30 && key <= 41) ||
         (key >= 43 && key <= 53) || key == 86;
}
// Call it only while no other thread runs. Until then, the layout is the US one.
void set_key_labels(const KeyLabels& labels);
// As text, for the keys that have one.
const std::map<KeyCode, std::string>& printed_keys();

}  // namespace detent::input
