#pragma once

#include <map>

#include "wear/contact.hpp"

namespace detent::wear {

// Finds keys that type twice. A rapid-trigger key lets a finger make gaps as short as a worn
// contact's, so only an echo counts, and only from a key that has echoed before. It remembers a
// keystroke for no longer than the same key could echo it.
class KeyDetector final : public Detector {
 public:
  void on_event(const input::Event& event, Findings& findings) override;
  void on_key(const input::Keystroke& keystroke, Findings& findings) override;
  void settle(Findings& findings) override;

 private:
  class Sieve;

  struct Suspect {
    std::int64_t last_press = 0;
    std::optional<Fault> first;  // held back until there is a second
  };

  void weigh(input::KeyCode key, Fault fault, Findings& findings);
  void settle_where(const auto& is_due, Findings& findings);

  std::map<input::KeyCode, Contact> contacts_;
  Clicking habit_;
  Clicking trigger_;  // its burst is the latest sign of a rapid trigger
  std::int64_t presses_ = 0;
  std::map<input::KeyCode, Suspect> suspects_;
};

}  // namespace detent::wear
