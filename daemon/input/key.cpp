#include "input/key.hpp"

#include <charconv>
#include <string_view>

#include "input/key_labels.hpp"
#include "input/text.hpp"

namespace detent::input {

namespace {

std::map<KeyCode, std::string>& labels_in_use() {
  static std::map<KeyCode, std::string> labels;
  return labels;
}

// A mark that is hard to see in a sentence is named by a word.
std::string name_of_label(const std::string& label) {
  static const std::map<std::string, std::string> words{
      {"-", "Minus"},     {"=", "Equals"},     {"[", "Left bracket"}, {"]", "Right bracket"},
      {";", "Semicolon"}, {"'", "Apostrophe"}, {"`", "Backtick"},     {"\\", "Backslash"},
      {",", "Comma"},     {".", "Period"},     {"/", "Slash"},        {":", "Colon"}};
  const auto word = words.find(label);
  return word != words.end() ? word->second : label;
}

}  // namespace

void set_key_labels(const KeyLabels& labels) {
  labels_in_use().clear();
  for (const auto& [key, character] : labels) {
    if (character <= U' ' || character > 0xffff) continue;
    const auto unit = static_cast<char16_t>(character);
    labels_in_use()[key] = to_utf8(std::u16string_view{&unit, 1});
  }
}

const std::map<KeyCode, std::string>& printed_keys() { return labels_in_use(); }

std::string key_name(KeyCode key) {
  if (const auto printed = printed_keys().find(key); printed != printed_keys().end())
    return name_of_label(printed->second);
  // In the order of their codes, from 0.
  std::string_view names =
      "|Esc|1|2|3|4|5|6|7|8|9|0|Minus|Equals|Backspace|Tab|Q|W|E|R|T|Y|U|I|O|P|Left bracket|"
      "Right bracket|Enter|Left Ctrl|A|S|D|F|G|H|J|K|L|Semicolon|Apostrophe|Backtick|Left Shift|"
      "Backslash|Z|X|C|V|B|N|M|Comma|Period|Slash|Right Shift|Keypad *|Left Alt|Space|Caps Lock|F1|"
      "F2|F3|F4|F5|F6|F7|F8|F9|F10|Num Lock|Scroll Lock|Keypad 7|Keypad 8|Keypad 9|Keypad -|"
      "Keypad 4|Keypad 5|Keypad 6|Keypad +|Keypad 1|Keypad 2|Keypad 3|Keypad 0|Keypad .|||"
      "ISO backslash|F11|F12||||||||Keypad Enter|Right Ctrl|Keypad /|Print Screen|Right "
      "Alt||Home|Up|"
      "Page Up|Left|Right|End|Down|Page Down|Insert|Delete||Mute|Volume down|Volume up||Keypad =||"
      "Pause||||||Left Meta|Right Meta|Menu|";
  for (KeyCode code = 0; code < key && !names.empty(); ++code)
    names.remove_prefix(names.find('|') + 1);
  const std::string_view name = names.substr(0, names.find('|'));
  return name.empty() ? "Key " + std::to_string(key) : std::string{name};
}

std::optional<KeyCode> key_named(std::string_view name) {
  const std::string wanted = lower_case(trimmed(name));
  for (KeyCode key = 1; key < key_codes; ++key) {
    if (lower_case(key_name(key)) == wanted) return key;
  }
  return std::nullopt;
}

std::optional<KeyCode> key_in_type(std::string_view type) {
  constexpr std::string_view prefix = "key_";
  if (!type.starts_with(prefix)) return std::nullopt;
  KeyCode key = 0;
  const char* end = type.data() + type.size();
  const auto [stop, error] = std::from_chars(type.data() + prefix.size(), end, key);
  if (error != std::errc{} || stop != end || key == 0 || key >= key_codes) return std::nullopt;
  return key;
}

}  // namespace detent::input
