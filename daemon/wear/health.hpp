#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "input/names.hpp"
#include "input/time.hpp"
#include "wear/fault_kind.hpp"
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

// By how much one tally exceeds another.
constexpr Tally excess(Tally tally, Tally over) {
  return {std::max<std::int64_t>(0, tally.uses - over.uses),
          std::max<std::int64_t>(0, tally.faults - over.faults)};
}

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

// A key or a controller's button. Its code is Linux's, or that of the controller's layout.
struct Control {
  int code = 0;
  std::string name;

  bool operator==(const Control&) const = default;
};
using Controls = std::vector<Control>;

// Where a fault showed.
enum class Origin : std::uint8_t {
  use,
  test,
  long_test,  // on the device, and with so many faults that no short clean test can undo it
  resting,    // a stick or a trigger, over several days
  watch       // with the owner's hands off
};
constexpr auto names_of(Origin /*tag*/) {
  return names("use", "test", "long_test", "resting", "watch");
}

// What a test, a check-up or a watch saw when it looked for one fault in one part.
struct Finding {
  Part part;
  FaultKind fault;
  // healthy: the fault is not there. Below that: it cannot tell, and has only a measurement.
  State state = State::healthy;
  int score = 100;
  Controls controls;             // those that have the fault
  std::string detail;            // what was measured: "it rests 20% off centre"
  std::optional<int> dead_zone;  // in percent, that hides a stick's drift
  std::optional<double> offset;  // in percent, of a stick at rest
  Tally measured;                // the test's own uses and faults, where it counted them
  Origin origin = Origin::test;
  // These are set once it is stored.
  std::int64_t result = 0;
  input::UtcTime at;
  bool is_from_device = false;

  bool operator==(const Finding&) const = default;
};

// A kind of fault that everyday use shows or hints at.
struct FaultInUse {
  FaultKind kind;
  double share = 1;             // of the part's recent faults
  Controls keys;                // the worst few
  bool is_on_all_keys = false;  // a little, and on none much more than on the others

  bool operator==(const FaultInUse&) const = default;
};

// Where a part stands whose faults only its owner can tell from their own hand.
enum class Question : std::uint8_t { none, open, confirmed };
constexpr auto names_of(Question /*tag*/) { return names("none", "open", "confirmed"); }

struct Health {
  Part part{};
  State state{};
  State state_in_use{};  // what `state` would be without the findings
  std::optional<int> score;
  std::optional<double> rate;  // recent faults per 1,000 uses
  Tally lifetime;
  bool gets_impossible_values = false;  // from its driver
  bool is_judged = false;               // in everyday use, on this device
  std::string note;                     // see Detector::note
  // Of a faulty part, the commonest first. If it is empty, they are of the part's usual kind.
  std::vector<FaultInUse> faults_in_use;
  std::vector<FaultInUse> doubts;      // what may be a fault or may be the hand
  Question question = Question::none;  // always none for a faulty part
  FaultInUse asks_about;               // what the question, or the owner's yes, is about
  std::vector<Finding> findings;  // the faults that tests found and that still stand, worst first

  // By Detent's verdict, or by its owner's word.
  [[nodiscard]] bool needs_fixing() const {
    return is_faulty(state) || question == Question::confirmed;
  }
};

}  // namespace detent::wear
