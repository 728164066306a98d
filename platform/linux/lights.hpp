#pragma once

#include <linux/input.h>

#include <array>
#include <optional>

namespace detent::platform {

// The state of a keyboard's lights, such as Caps Lock. The kernel sets them as the text console has
// them whenever a keyboard appears or a grab ends, so repair has to put them back.
//
// Nothing here allocates or throws, so the guard can use it. A node that has gone is ignored.
class Lights {
 public:
  Lights() = default;
  explicit Lights(int node);

  void set(unsigned code, bool is_lit);
  void write_to(int node) const;

 private:
  std::array<std::optional<bool>, LED_CNT> lit_{};
};

// Ends the grab of an open node, and leaves its lights as they were.
void end_grab(int node);

}  // namespace detent::platform
