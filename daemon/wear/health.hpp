#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "input/names.hpp"
#include "input/time.hpp"
#include "wear/part.hpp"

namespace detent::wear {

// From `learning` to `failing`, a greater value is a worse state.
enum class State : std::uint8_t { not_applicable, learning, healthy, noisy, worn, failing };
constexpr auto names_of(State /*tag*/) {
  return names("not_applicable", "learning", "healthy", "noisy", "worn", "failing");
}

constexpr bool is_faulty(State state) { return state >= State::noisy; }

// Uses are notches or presses. Tallies add up; rates and scores are derived from them.
struct Tally {
  std::int64_t uses = 0;
  std::int64_t faults = 0;

  Tally& operator+=(const Tally& other) {
    uses += other.uses;
    faults += other.faults;
    return *this;
  }
  bool operator==(const Tally&) const = default;
};

// The one row of additive counts that hours and days are kept in.
struct Counts {
  Tally all;
  Tally up;  // the share while scrolling up, or right

  Counts& operator+=(const Counts& other) {
    all += other.all;
    up += other.up;
    return *this;
  }
  bool operator==(const Counts&) const = default;
};

// What a hands-on test measured of one part, surely enough to move its judge.
struct TestedWear {
  Part part;
  State state{};
  Tally tally;
  std::optional<int> score;  // of a stick
};

// What is wrong with a part. `faults.cpp` has the words and the guide for each.
enum class FaultKind : std::uint8_t {
  jumps,
  counts_twice,
  dead,
  one_way,
  stuck,
  drifts,
  falls_short,
  drops_out
};
constexpr auto names_of(FaultKind /*tag*/) {
  return names("jumps", "counts_twice", "dead", "one_way", "stuck", "drifts", "falls_short",
               "drops_out");
}

// What a test or a check-up saw when it looked for one fault in one part.
struct Finding {
  Part part;
  FaultKind fault{};
  State state = State::healthy;  // healthy: the fault is not there. learning: the test cannot tell
  int score = 100;
  std::string names;             // of the keys or buttons that have the fault: "Q, W"
  std::string detail;            // what was measured: "it rests 20% off centre"
  std::optional<int> dead_zone;  // in percent, that hides a stick's drift

  // These are set once it is stored.
  std::int64_t result = 0;
  input::UtcTime at;
  bool is_from_device = false;

  bool operator==(const Finding&) const = default;
};

// Where a part stands whose faults only its owner can tell from their own hand.
enum class Question : std::uint8_t { none, open, confirmed };
constexpr auto names_of(Question /*tag*/) { return names("none", "open", "confirmed"); }

enum class Answer : std::uint8_t { none, no, yes, yes_before_cleaning };

struct Health {
  Part part{};
  State state{};
  std::optional<int> score;
  std::optional<double> rate;  // recent faults per 1,000 uses
  Tally lifetime;
  bool gets_impossible_values = false;  // from its driver
  std::string note;                     // see Detector::note
  Question question = Question::none;   // always none for a faulty part
  std::vector<Finding> findings;  // the faults that tests found and that still stand, worst first
  State state_in_use{};           // what `state` would be without those

  // By Detent's verdict, or by its owner's word.
  [[nodiscard]] bool needs_fixing() const {
    return is_faulty(state) || question == Question::confirmed;
  }

  // Repair drops false ticks and clicks, and can do nothing for a part that is dead or stuck.
  [[nodiscard]] bool repair_can_help() const {
    for (const Finding& found : findings) {
      if (found.fault == FaultKind::jumps || found.fault == FaultKind::counts_twice) return true;
    }
    return findings.empty() ? needs_fixing() : is_faulty(state_in_use);
  }
};

}  // namespace detent::wear
