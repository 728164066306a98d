#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <concepts>
#include <optional>
#include <string_view>

namespace detent::wear {

// The name of a row in a table, as the API and the database spell it. Unlike an enum, it can hold
// a name that only a later release knows, so that such data is kept and passed on as it is.
template <class Derived>
class OpenName {
 public:
  constexpr explicit OpenName(std::string_view name = "") {
    std::ranges::copy(name.substr(0, longest_name), name_.begin());
  }

  // None unless the name is a short word in lower case.
  static constexpr std::optional<Derived> named(std::string_view name) {
    constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz0123456789_";
    if (name.empty() || name.size() > longest_name ||
        name.find_first_not_of(letters) != std::string_view::npos) {
      return std::nullopt;
    }
    return Derived{name};
  }

  [[nodiscard]] constexpr std::string_view name() const { return name_.data(); }

  bool operator==(const OpenName&) const = default;
  // Names are the keys of maps, and an array's own comparison goes letter by letter.
  constexpr std::strong_ordering operator<=>(const OpenName& other) const {
    return std::char_traits<char>::compare(name_.data(), other.name_.data(), name_.size()) <=> 0;
  }

 private:
  static constexpr std::size_t longest_name = 31;

  std::array<char, longest_name + 1> name_{};
};

template <class Name>
concept OpenlyNamed = std::derived_from<Name, OpenName<Name>>;

}  // namespace detent::wear
