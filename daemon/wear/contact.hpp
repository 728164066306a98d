#pragma once

#include <optional>
#include <vector>

#include "wear/detector.hpp"

// A worn contact opens for an instant and closes again:
//
//   echo          ╱▔▔▔▔╲╱╲___     certain: no finger lifts, lands and lifts again this fast
//   broken hold   ▔▔▔▔▔╲╱▔▔▔▔▔    certain: nobody lets go of a drag for a twentieth of a second
//   quick second  ╱▔▔▔╲╱▔▔▔╲__    doubtful: a hand seldom double-clicks this fast
//   double click  ╱▔╲_╱▔╲_____    no chatter
//   burst         ╱╲╱╲╱╲╱╲╱╲__    butterfly or drag clicking, or a rapid trigger: no chatter
//   lost link     ▔▔▔╲____╱▔▔▔    a radio takes longer than that to come back: no chatter
//   clump         ╱▔▔▔▔▔▔╲╱╲__    evenly spaced, so the reports waited in a queue: no chatter
namespace detent::wear {

// What the hand and the link were doing lately.
struct Clicking {
  std::optional<input::MonotonicTime> burst_at;
  int presses_to_distrust_link = 0;

  [[nodiscard]] bool follows_burst(input::MonotonicTime at) const;
};

// One switch or key. It gathers presses that follow each other closely into a train, and weighs the
// gaps once the train is over. It reports presses as uses, and at most one fault a click.
class Contact {
 public:
  // `type` is what the evidence calls its events.
  explicit Contact(input::EventType type = input::EventType::left) : type_{type} {}

  void on_change(input::MonotonicTime at, bool is_down, Clicking& habit, Findings& findings);
  // A press that is still held counts as a long one.
  void settle(Clicking& habit, Findings& findings);
  [[nodiscard]] bool is_held() const { return !train_.empty() && !train_.back().up; }
  // Whether no press that is still to come can join the train.
  [[nodiscard]] bool is_at_rest(input::MonotonicTime now) const;

 private:
  struct Press {
    input::MonotonicTime down;
    std::optional<input::MonotonicTime> up;

    [[nodiscard]] input::Duration length() const {
      return up ? *up - down : input::Duration::max();
    }
  };

  void weigh_train(Clicking& habit, Findings& findings) const;
  [[nodiscard]] Evidence evidence_for(std::size_t second) const;

  input::EventType type_;
  std::vector<Press> train_;
};

}  // namespace detent::wear
