#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>

namespace detent::wear {

// A part of a device that can wear, by its name in the API and the database. `parts.cpp` has a row
// for each part that this release knows. Any other is kept, and passed on as it is.
class Part {
 public:
  static const Part wheel, left, keys, connection;

  constexpr Part() : Part{"wheel"} {}
  constexpr explicit Part(std::string_view name) {
    std::ranges::copy(name.substr(0, longest_name), name_.begin());
  }

  // None unless the name is a short word in lower case.
  static constexpr std::optional<Part> named(std::string_view name) {
    constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz0123456789_";
    if (name.empty() || name.size() > longest_name ||
        name.find_first_not_of(letters) != std::string_view::npos) {
      return std::nullopt;
    }
    return Part{name};
  }

  [[nodiscard]] constexpr std::string_view name() const { return name_.data(); }
  auto operator<=>(const Part&) const = default;

 private:
  static constexpr std::size_t longest_name = 31;
  std::array<char, longest_name + 1> name_{};
};

inline constexpr Part Part::wheel{"wheel"}, Part::left{"left"}, Part::keys{"keys"},
    Part::connection{"connection"};

}  // namespace detent::wear
