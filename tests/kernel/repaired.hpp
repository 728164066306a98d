#pragma once

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/kernel/seat.hpp"

namespace detent::test {

// A daemon, a desktop's seat, and a mouse that can be repaired.
class Repair : public testing::Test {
 protected:
  void plug_in_worn(const Model& model = {}) {
    mouse.emplace(model);
    permit_model("1209:0001");
    permit({"--repair", "--yes"});
    route = "/devices/" + daemon.await(model.name, "live")["id"].dump();
    wear_out(*mouse, daemon);
  }

  void turn_on() {
    const Outcome outcome = run({"detent", "repair", "on"});
    ASSERT_EQ(outcome.status, 0) << outcome.output;
    seat.await_motion(*mouse, true);
  }

  void expect_clean_scrolling() {
    const Seat::Seen before = seat.seen();
    for (int i = 0; i < 3; ++i) mouse->glitch();
    wait_for("the ticks", [&] { return seat.seen().down == before.down + 30; });
    EXPECT_EQ(seat.seen().up, before.up);
  }

  // The mouse is freed in mid-drag, and no button stays down.
  void expect_freed_by(const std::function<void()>& mishap) {
    seat.hold(*mouse, true);
    mishap();
    seat.await_motion(*mouse, false);
    seat.hold(*mouse, false);
  }

  void await_state(const std::string& state) {
    wait_for("repair be " + state, [&] { return daemon.get(route)["repair"]["state"] == state; });
  }

  Daemon daemon;
  Seat seat;
  std::optional<HidDevice> mouse;
  std::string route;
};

}  // namespace detent::test
