#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "wear/parts.hpp"

namespace detent::wear {

// A mouse's own software can drop a press that comes within a debounce time of a release.
struct FilterWindow {
  input::Duration window{};
  std::int64_t glitches_caught = 0;
  std::int64_t reversals_swallowed = 0;
};

struct FilterAdvice {
  std::int64_t glitches = 0;
  std::int64_t reversals = 0;  // quick second presses that the hand made
  std::vector<FilterWindow> windows;
  std::optional<input::Duration> recommended;
};

// Replays a button's own events to see what each window would have done.
class FilterAdviser final : private DetectorSink {
 public:
  explicit FilterAdviser(Part button);

  void on_events(std::span<const input::Event> events);
  [[nodiscard]] FilterAdvice finish();

 private:
  void on_use(input::MonotonicTime /*at*/, std::int32_t /*count*/, bool /*up*/) override {}
  void on_fault(const Fault& fault) override;
  void on_second_press(input::Duration gap) override;

  std::unique_ptr<Detector> detector_;
  FilterAdvice advice_;
};

}  // namespace detent::wear
