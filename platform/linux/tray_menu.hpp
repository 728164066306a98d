#pragma once

#include <systemd/sd-bus.h>

#include <functional>
#include <vector>

#include "platform/tray.hpp"

namespace detent::platform {

// A flat menu, served as com.canonical.dbusmenu. It belongs to the bus's thread.
class DbusMenu {
 public:
  static constexpr const char* path = "/MenuBar";

  explicit DbusMenu(std::function<void(int)> on_chosen) : on_chosen_{std::move(on_chosen)} {}

  void serve(sd_bus* bus);
  // `bus` may be null.
  void set_items(sd_bus* bus, const std::vector<MenuItem>& items);
  void choose_first() const;

 private:
  struct Methods;

  std::function<void(int)> on_chosen_;
  std::vector<MenuItem> items_;  // with the ids that they are served under, from `first_id_` on
  std::vector<int> given_ids_;   // for each of them
  int first_id_ = 1;
  std::uint32_t revision_ = 1;
};

}  // namespace detent::platform
