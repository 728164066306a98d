#pragma once

#include "wear/open_name.hpp"

namespace detent::wear {

// A part of a device that can wear. `parts.cpp` has a row for each part that this release knows.
struct Part : OpenName<Part> {
  static const Part wheel, left, keys, connection;

  constexpr Part() : OpenName{"wheel"} {}
  constexpr explicit Part(std::string_view name) : OpenName{name} {}
};

inline constexpr Part Part::wheel{"wheel"}, Part::left{"left"}, Part::keys{"keys"},
    Part::connection{"connection"};

}  // namespace detent::wear
