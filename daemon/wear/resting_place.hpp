#pragma once

#include "input/time.hpp"
#include "wear/part.hpp"

namespace detent::wear {

// Where a stick or a trigger rested on one day, as shares of its travel. A trigger has only an x.
struct RestingPlace {
  Part part;
  input::LocalDay day;
  double x = 0;
  double y = 0;
};

}  // namespace detent::wear
