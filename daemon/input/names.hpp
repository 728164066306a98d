#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

// An enum's public names, as the API, the database and recordings spell them. An enum opts in by
// declaring `constexpr auto names_of(TheEnum)` beside itself, listing the names in its order.
namespace detent {

template <class... Text>
constexpr std::array<std::string_view, sizeof...(Text)> names(Text... text) {
  return {text...};
}

template <class Enum>
concept Named = requires(Enum value) { names_of(value); };

template <Named Enum>
constexpr std::string_view name_of(Enum value) {
  return names_of(value).at(static_cast<std::size_t>(value));
}

template <Named Enum>
constexpr std::optional<Enum> from_name(std::string_view name) {
  constexpr auto all = names_of(Enum{});
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (all[i] == name) return static_cast<Enum>(i);
  }
  return std::nullopt;
}

}  // namespace detent
