#pragma once

#include <cstdint>

#include "input/names.hpp"

namespace detent::scoring {

enum class SampleType : std::uint8_t {
  wheel,   // value: the delta as delivered, positive up
  stage,   // value: the guided stage that begins
  move,    // value: how many pixels, on its faster axis
  key,     // a key went down
  change,  // a controller's state differs from the frame before
  press,   // the primary button went down; in a chatter test, the button or key in `value`
  release,
  touch,
  end,      // the clicking area locked; value: the step of the page's clock, in milliseconds.
            // In a check-up, the step has waited long enough
  shown,    // the frame that showed the signal
  declare,  // value: the code of a key, button or axis that is there; x: an axis's least position.
            // Along a ruler, the CPI that the mouse is set to
  absent,   // value: the code of a key or button that the user says is not there
  axis,     // value: the axis; x: its position, up to 1
  give_up,  // the user says that what has not answered is there; value: the controller test's stage
  distance,  // value: the millimetres along the ruler
};
constexpr auto names_of(SampleType /*tag*/) {
  return names("wheel", "stage", "move", "key", "change", "press", "release", "touch", "end",
               "shown", "declare", "absent", "axis", "give_up", "distance");
}

enum class DeltaMode : std::uint8_t { pixels, lines, pages };
constexpr auto names_of(DeltaMode /*tag*/) { return names("pixels", "lines", "pages"); }

// Something that a page saw, on the page's own clock.
struct Sample {
  SampleType type{};
  double ms = 0;
  double value = 0;
  double x = 0;  // a wheel's sideways delta, or as above
  DeltaMode mode{};
};

}  // namespace detent::scoring
