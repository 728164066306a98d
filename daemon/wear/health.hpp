#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "input/names.hpp"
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

// What a hands-on test found of one part, with high confidence.
struct Finding {
  Part part;
  State state{};
  Tally tally;
  std::optional<int> score;  // of a stick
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

  // By Detent's verdict, or by its owner's word.
  [[nodiscard]] bool needs_fixing() const {
    return is_faulty(state) || question == Question::confirmed;
  }
};

}  // namespace detent::wear
