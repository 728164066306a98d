#include "input/text.hpp"

#include <array>

namespace detent::input {
namespace {

constexpr char32_t replacement = 0xfffd;

// Removes one character from the front, or one byte where they do not form a character.
char32_t take_code_point(std::string_view& text) {
  const auto lead = static_cast<unsigned char>(text.front());
  text.remove_prefix(1);
  if (lead < 0x80) return lead;
  if (lead < 0xc0 || lead > 0xf4) return replacement;

  const std::size_t more = lead < 0xe0 ? 1 : lead < 0xf0 ? 2 : 3;
  if (text.size() < more) return replacement;
  char32_t point = lead & (0x3fU >> more);
  for (const char next : text.substr(0, more)) {
    const auto byte = static_cast<unsigned char>(next);
    if ((byte & 0xc0U) != 0x80) return replacement;
    point = point << 6U | (byte & 0x3fU);
  }
  constexpr std::array<char32_t, 4> shortest{0, 0x80, 0x800, 0x10000};
  if (point < shortest.at(more)) return replacement;
  text.remove_prefix(more);
  return point;
}

}  // namespace

void append_utf8(std::string& text, char32_t code_point) {
  // D-Bus refuses a whole message for a noncharacter.
  const bool is_noncharacter =
      (code_point & 0xfffeU) == 0xfffe || (code_point >= 0xfdd0 && code_point <= 0xfdef);
  if (is_noncharacter || code_point > 0x10ffff || (code_point >= 0xd800 && code_point < 0xe000)) {
    code_point = replacement;
  }
  if (code_point < 0x80) {
    text += static_cast<char>(code_point);
    return;
  }
  unsigned more = code_point < 0x800 ? 1 : code_point < 0x10000 ? 2 : 3;
  text += static_cast<char>((0xff80U >> more) | (code_point >> (6 * more)));
  while (more-- > 0) text += static_cast<char>(0x80U | ((code_point >> (6 * more)) & 0x3fU));
}

std::string printable(std::string_view text) {
  std::string clean;
  while (!text.empty()) {
    const char32_t point = take_code_point(text);
    const bool is_control = point < 0x20 || (point >= 0x7f && point < 0xa0);
    append_utf8(clean, is_control ? U' ' : point);
  }
  return std::string{trimmed(clean)};
}

std::string_view trimmed(std::string_view text) {
  const auto is_blank = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

std::string lower_case(std::string_view text) {
  std::string lower{text};
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

std::string escape_markup(std::string_view text) {
  std::string markup;
  for (const char c : text) {
    switch (c) {
      case '&': markup += "&amp;"; break;
      case '<': markup += "&lt;"; break;
      case '>': markup += "&gt;"; break;
      default: markup += c;
    }
  }
  return markup;
}

}  // namespace detent::input
