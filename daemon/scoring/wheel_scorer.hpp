#pragma once

#include <map>
#include <span>

#include "input/event.hpp"
#include "scoring/intention.hpp"
#include "scoring/wheel_result.hpp"

namespace detent::scoring {

// Takes a wheel's events one at a time, and gives the wheel test's result. Outside the guided
// test, which is short, it needs constant memory.
class WheelScorer {
 public:
  // A browser adds up ticks that come quickly, so its zero and multiple deltas are no anomalies. It
  // may also scale them, so unless they are fine each is one event, whatever its size.
  enum class Source : std::uint8_t { device, browser, browser_fine };
  // While the test is not final, stages that are still to come do not make it incomplete.
  explicit WheelScorer(Source source = Source::device, bool is_final = true,
                       int stages = guided_stages)
      : source_{source}, is_final_{is_final}, stages_asked_{stages} {}

  void begin_stage(int stage, double ms);

  void on_event(const input::Event& event);

  // `delta` is as delivered, and `travel` the same at 120 a notch. A delta that no wheel can
  // make is ignored.
  void on_wheel(double ms, double delta, std::int32_t travel);
  void on_sideways(double delta);

  // None if the wheel never turned a whole notch, or if most of its deltas were impossible. Call it
  // once.
  [[nodiscard]] std::optional<WheelResult> finish(std::optional<DeltaMode> mode = {},
                                                  bool mode_changed = false);

 private:
  void add_tick(const wear::Tick& tick);
  void end_spell();
  void count_unclear_runs();
  void end_stages();
  void count_reversal(std::span<const WheelTick> stroke, std::size_t first);
  void count_notches(std::span<const WheelTick> ticks);
  void count_strokes(std::span<const WheelTick> ticks);
  void count_stroke(std::span<const WheelTick> stroke);
  [[nodiscard]] bool count_irregularities(std::span<const WheelTick> stroke);
  void classify_wheel();

  [[nodiscard]] bool merges_ticks() const { return source_ != Source::device; }

  Source source_;
  bool is_final_;
  int stages_asked_;
  WheelReadouts seen_;
  wear::TickMaker tick_maker_;
  std::vector<wear::Tick> made_;  // by the latest report
  std::vector<WheelTick> spell_;  // the ticks since the last long pause, outside any stage
  std::vector<Stage> stages_;
  std::optional<double> first_ms_;
  std::deque<input::MonotonicTime> last_second_;
  // The way that the hand is taken to go, and for how many ticks. The first run is never unclear.
  std::optional<bool> means_up_;
  std::int64_t ticks_that_way_ = 0;
  bool was_reversed_ = false;
  std::int64_t deltas_ = 0;
  std::int64_t impossible_deltas_ = 0;
  std::int64_t fine_deltas_ = 0;
  std::int64_t steps_ = 0;  // between neighbours in a stroke
  std::int64_t smooth_steps_ = 0;
  std::map<int, std::int64_t> magnitudes_;  // in tenths of a notch
};

std::optional<WheelResult> score_wheel_samples(std::span<const Sample> samples,
                                               bool is_final = true, int stages = guided_stages);

}  // namespace detent::scoring
