#pragma once

#include <map>
#include <utility>
#include <vector>

#include "wear/contact.hpp"
#include "wear/key_shapes.hpp"

namespace detent::wear {

// Finds keys that type twice. Any finger slips now and then, so a key is judged against its own
// presses, and those are counted only from its first suspicious press on. The detector remembers a
// keystroke for no longer than the same key could echo it.
class KeyDetector final : public Detector {
 public:
  [[nodiscard]] bool needs(input::EventType type) const override {
    return type == input::EventType::gap;
  }
  void on_event(const input::Event& event, DetectorSink& sink) override;
  void on_key(const input::Keystroke& keystroke, DetectorSink& sink) override;
  void settle(DetectorSink& sink) override;
  void on_time(input::MonotonicTime now, DetectorSink& sink) override {
    shapes_.on_time(now, sink);
  }
  [[nodiscard]] std::optional<input::MonotonicTime> deadline() const override {
    return shapes_.deadline();
  }
  [[nodiscard]] std::vector<Cause> doubts() const override { return shapes_.evidence.doubts(); }
  [[nodiscard]] DetectorState state() const override;
  void restore(const DetectorState& state) override;

 private:
  class KeyFaultFilter;

  enum class Standing : std::uint8_t {
    suspected,   // nothing is reported yet
    echoing,     // it has echoed twice, so its echoes are reported
    chattering,  // its own evidence is enough for an alert, however seldom it is pressed
  };

  // Faults add to the evidence and the key's presses drain it. At zero the key is forgotten.
  struct SuspectedKey {
    Standing standing = Standing::suspected;
    double echo_evidence = 0;
    double double_evidence = 0;  // from every quick double press, echoes included
    int unreported_faults = 0;
  };

  void on_press(input::KeyCode key);
  [[nodiscard]] bool is_chattering(input::KeyCode key) const;
  void weigh(Fault fault, DetectorSink& sink);
  [[nodiscard]] std::optional<Reason> excuse_for(const Fault& fault);
  void settle_where(const auto& is_due, DetectorSink& sink);
  [[nodiscard]] Contact& contact_for(input::KeyCode key);
  [[nodiscard]] PressHabits& hand_for(input::KeyCode key);

  // The first few are those of the keys that are down, or were a moment ago. The rest are idle, and
  // wait to be used again.
  std::vector<std::pair<input::KeyCode, Contact>> contacts_;
  std::size_t busy_contacts_ = 0;
  PressHabits typing_;
  PressHabits hammering_;  // apart, so that a run of Backspaces does not excuse the other keys
  std::optional<input::MonotonicTime> rapid_trigger_at_;  // the latest sign of one
  std::map<input::KeyCode, SuspectedKey> suspects_;
  KeyShapes shapes_;
};

}  // namespace detent::wear
