#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "scoring/sample.hpp"
#include "wear/health.hpp"
#include "wear/ticks.hpp"

namespace detent::scoring {

enum class WheelType : std::uint8_t { notched, free_spin, high_resolution };
constexpr auto names_of(WheelType /*tag*/) {
  return names("notched", "free_spin", "high_resolution");
}

enum class Confidence : std::uint8_t { low, medium, high };
constexpr auto names_of(Confidence /*tag*/) { return names("low", "medium", "high"); }

// One for each readout that can look wrong.
enum class WheelWarning : std::uint8_t {
  rate,
  deltas,
  delta_mode,
  scroll_x,
  scroll_y,
  reversals,
  stroke_consistency,
  notch_coverage,
  miscount,
  dead_direction,
  unclear_turns
};
constexpr auto names_of(WheelWarning /*tag*/) {
  return names("rate", "deltas", "delta_mode", "scroll_x", "scroll_y", "reversals",
               "stroke_consistency", "notch_coverage", "miscount", "dead_direction",
               "unclear_turns");
}

// The guided test's stages go down and then up: ordinary, slow, and counted.
inline constexpr int guided_stages = 6;
inline constexpr int first_counted_stage = 4;
inline constexpr int counted_notches = 24;

// A hand miscounts by this many.
inline constexpr int miscount_allowed = 2;

// A tick is outsized from this many times the size of both its neighbours. A browser adds up ticks
// that come quickly, so it needs a wider margin.
inline constexpr int outsized_on_device = 3;
inline constexpr int outsized_in_browser = 6;

struct WheelTick : wear::Tick {
  bool is_reversed = false;
};

// What was seen. On a high-resolution wheel an event is a whole notch.
struct WheelReadouts {
  std::int64_t events = 0;
  double notches = 0;
  double notches_up = 0;
  double notches_reversed = 0;
  double seconds = 0;
  WheelType type{};
  std::int64_t peak_rate = 0;  // events in one second

  // Signed, as delivered.
  double last_delta = 0;
  double largest_delta = 0;
  double smallest_delta = 0;
  double average_delta = 0;
  double scroll_x = 0;
  double scroll_y = 0;
  std::optional<DeltaMode> mode;
  bool mode_changed = false;

  std::int64_t reversed_events = 0;
  std::int64_t reverse_spikes = 0;
  std::int64_t reversed_runs = 0;
  std::int64_t reversed_edges = 0;  // a stroke's first or last tick
  std::int64_t wrong_starts = 0;    // among those, a first tick with the stroke going on after it
  // Spikes, runs and edges that the wheel turned into or out of faster than a finger can.
  std::int64_t quick_reversals = 0;
  std::int64_t wrong_turns =
      0;  // times that it began to go the wrong way, for however many strokes
  std::int64_t dropped = 0;
  std::int64_t doubled = 0;
  std::int64_t repeats = 0;       // among those, a second tick sooner than a finger can make one
  std::int64_t slow_repeats = 0;  // not among those: a jerk of the finger or a late link may do it
  std::int64_t outsized = 0;
  std::int64_t sideways = 0;
  std::int64_t strokes = 0;
  std::int64_t clean_strokes = 0;
  double notch_coverage = 0;  // 0 to 100
  // Outside the guided test: a tick or two against those around them, which a hand could have made.
  std::int64_t unclear_runs = 0;

  // These come from the guided test.
  std::vector<int> counted;  // the notches in each counted stage
  // For each, how many notches are missing, below zero, or too many. Reversed ones are neither.
  std::vector<int> surplus;
  int largest_miscount = 0;  // in notches; reversed ones do not make up for skipped ones
  bool is_natural = false;   // the user went the other way than asked, in both directions
  bool has_dead_direction = false;
  bool is_incomplete = false;  // a stage had no tick

  std::deque<WheelTick> trace;  // the latest ticks
};

// Each from 0 to 100.
struct ScoreComponents {
  double direction = 0;
  double spike_freedom = 0;
  double consistency = 0;
  double anomalies = 0;
  double sample = 0;
};

struct WheelResult {
  WheelReadouts readouts;
  double stroke_consistency = 0;
  std::vector<WheelWarning> warnings;
  ScoreComponents parts;
  bool has_grade = false;  // otherwise the score means nothing either
  int score = 0;
  std::string_view grade;
  Confidence confidence{};
  wear::State state{};
  std::string advice;
};

// Whether more ticks went the wrong way, or did so faster, than a finger that slips accounts for.
bool has_false_reversals(const WheelReadouts& seen);

// Whether more notches came as two ticks than a finger that jerks accounts for.
bool has_false_repeats(const WheelReadouts& seen);

// `readouts` must have an event.
WheelResult score_wheel(WheelReadouts readouts);

std::string_view grade_for(int score);

// The band that a hands-on test's score falls in.
wear::State state_for(int score);

}  // namespace detent::scoring
