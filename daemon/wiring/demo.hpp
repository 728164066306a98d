#pragma once

#include <deque>

#include "recordings/dice.hpp"
#include "wiring/services.hpp"

namespace detent::wiring {

// Simulated devices in place of real ones: a year of use at once, and then live scrolling. It only
// makes events; every count, score and alert comes from the real analysis.
class Demo final : public platform::InputSource {
 public:
  explicit Demo(Services& services);

  // A system in which the office mouse is always moving, at 8,000 Hz.
  static service::Environment environment(const service::EventLoop& loop);

 private:
  void live_through_year();
  void live_through_day(int days_ago, input::MonotonicTime morning);
  void drop_out(input::MonotonicTime at);
  void test_controller(int days_ago, input::MonotonicTime start);
  void play_next();

  Services& services_;
  recordings::Dice dice_{2};
  recordings::Dice chatter_dice_{5};
  recordings::Dice cable_dice_{6};
  int spells_played_ = 0;
  std::deque<input::Event> upcoming_;
  std::unique_ptr<service::Timer> timer_;
};

}  // namespace detent::wiring
