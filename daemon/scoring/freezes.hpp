#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "input/report.hpp"

namespace detent::scoring {

struct Freeze {
  input::MonotonicTime began;
  input::Duration length{};
  bool may_be_lift = false;  // a hand that lifts the mouse and lands it at full speed does the same
};

struct Freezes {
  static constexpr std::size_t most_listed = 100;

  void add(const Freeze& freeze);

  // One freeze that no hand makes shows that the others are freezes too.
  [[nodiscard]] bool may_all_be_lifts() const { return possible_lifts == count; }

  std::int64_t count = 0;
  std::int64_t possible_lifts = 0;
  input::Duration longest{};
  std::vector<Freeze> first;
};

// Finds the gaps in a pointer's reports that the hand did not make, in constant memory. A hand
// slows down before it rests or turns round, and gathers speed afterwards:
//
//   freeze   ▇▇▇▇▇      ▇▇▇▇▇
//   rest     ▇▅▃▂▁      ▁▂▃▅▇
//   lift     ▇▇▇▇▇      ▁▂▃▅▇
class FreezeFinder {
 public:
  // A freeze is returned once enough has been seen of what follows it.
  [[nodiscard]] std::optional<Freeze> on_report(const input::Report& report);
  // Decides with what has been seen so far.
  [[nodiscard]] std::optional<Freeze> finish();

 private:
  struct Suspect {
    Freeze gap;
    double speed_before = 0;
  };

  std::deque<input::Report> run_;  // the latest reports, with no gap between them
  std::optional<Suspect> suspect_;
};

}  // namespace detent::scoring
