#pragma once

#include <optional>
#include <vector>

#include "wear/detector.hpp"
#include "wear/multi_click.hpp"
#include "wear/press_habits.hpp"

// A worn contact opens for an instant and closes again. Times are held / let go / held, in ms:
//
//   echo           ╱▔▔▔▔╲╱╲___    90/8/15      chatter: one press is far too short for this hand
//   split press    ╱▔╲_╱▔╲____    36/32/32     chatter: two presses in the time of one
//   broken hold    ▔▔▔▔▔╲╱▔▔▔▔    900/45/900   chatter: nobody lets go of a drag so briefly
//   quick double   ╱▔▔╲╱▔▔╲___    60/15/55     chatter only on a key, and one that often does it
//   double click   ╱▔▔▔╲╱▔▔▔╲_    110/15/107   no chatter: both presses are whole
//   burst          ╱╲╱╲╱╲╱╲╱╲_                 no chatter: butterfly or drag clicking
//   by design      ╱▔▔▔╲╱╲╱╲__    72/12/12/... no chatter: see multi_click.hpp
//   long break     ▔▔▔╲____╱▔▔    900/150/900  a hand can do that: see shapes.hpp
namespace detent::wear {

// Recorded hands hold the first click of a double click for up to 440 ms.
inline constexpr input::Duration shortest_drag = std::chrono::milliseconds{500};
// A bounce of 22 ms reads as 24 at 125 Hz.
inline constexpr input::Duration longest_echo_gap = std::chrono::milliseconds{26};

[[nodiscard]] bool is_echo(const PressPair& pair, input::Duration usual_press);
[[nodiscard]] bool is_broken_hold(const PressPair& pair);
[[nodiscard]] bool is_quick_double(const PressPair& pair);

// One switch or key. It gathers presses that follow each other closely into a train, and weighs the
// gaps once the train is over. It reports presses as uses, and at most one fault a click.
class Contact {
 public:
  // Without a button, it is a key.
  explicit Contact(std::optional<input::EventType> button = {}) : button_{button} {}

  void on_change(input::MonotonicTime at, bool is_down, PressHabits& hand, DetectorSink& sink);
  // A press that is still held counts as a long one.
  void settle(PressHabits& hand, DetectorSink& sink);
  // For when events are missing. What has been learnt of the button stays.
  void forget_presses();
  [[nodiscard]] MultiClick& multi_click() { return multi_click_; }
  [[nodiscard]] const MultiClick& multi_click() const { return multi_click_; }
  [[nodiscard]] bool is_held() const { return phase_ == Phase::held; }
  // Whether no press that is still to come can join the train.
  [[nodiscard]] bool is_at_rest(input::MonotonicTime now) const;

 private:
  enum class Phase : std::uint8_t { idle, held, awaiting_next_press };

  [[nodiscard]] PressPair pair_ending_at(std::size_t second) const;
  void look_for_burst(PressHabits& hand) const;
  void weigh_train(PressHabits& hand, DetectorSink& sink);
  [[nodiscard]] std::size_t end_of_click(std::size_t first) const;
  [[nodiscard]] bool has_double_count(std::size_t first, std::size_t end,
                                      const PressHabits& hand) const;
  [[nodiscard]] bool is_by_design(std::size_t first, std::size_t end, DetectorSink& sink);
  [[nodiscard]] Evidence evidence_for(std::size_t second) const;

  std::optional<input::EventType> button_;
  Phase phase_ = Phase::idle;
  std::vector<Press> train_;
  MultiClick multi_click_;  // only of a button
};

}  // namespace detent::wear
