#pragma once

#include <array>
#include <map>
#include <span>

#include "input/event.hpp"
#include "trials/wheel_result.hpp"
#include "wear/notch_counter.hpp"

namespace detent::trials {

// Takes a wheel's events one at a time, in constant memory, and gives the wheel test's result.
class WheelTest {
 public:
  // A browser adds up ticks that come quickly, so its zero and multiple deltas are no anomalies. It
  // may also scale them, so unless they are fine each is one event, whatever its size.
  enum class Source : std::uint8_t { device, browser, browser_fine };
  explicit WheelTest(Source source = Source::device) : source_{source} {}

  // In a guided stage the intended direction is that of most of the stage's travel.
  void begin_stage(int stage);

  void on_event(const input::Event& event);

  // `delta` is as delivered, and `travel` the same at 120 a notch.
  void on_wheel(double ms, double delta, std::int32_t travel);
  void on_sideways(double delta);

  // None if the wheel never turned a whole notch. Call it once.
  [[nodiscard]] std::optional<WheelResult> finish(std::optional<DeltaMode> mode = {},
                                                  bool mode_changed = false);

 private:
  void fold();
  void mark_against_stage();
  void count_stroke(std::span<const WheelTick> stroke);
  [[nodiscard]] bool count_irregularities(std::span<const WheelTick> stroke);
  void classify_wheel();

  [[nodiscard]] bool merges_ticks() const { return source_ != Source::device; }

  Source source_;
  WheelReadouts seen_;
  wear::NotchCounter notches_;
  std::vector<WheelTick> held_;  // the present spell or stage
  std::optional<int> stage_;
  std::array<int, 2> stages_as_asked_and_not_{};
  std::optional<double> first_ms_;
  std::deque<double> last_second_;
  std::int64_t deltas_ = 0;
  std::int64_t fine_deltas_ = 0;
  std::int64_t steps_ = 0;  // between neighbours in a stroke
  std::int64_t smooth_steps_ = 0;
  std::map<int, std::int64_t> magnitudes_;  // in tenths of a notch
};

std::optional<WheelResult> score_wheel_samples(std::span<const Sample> samples);

}  // namespace detent::trials
