#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "scoring/asked_presses.hpp"
#include "wear/health.hpp"

namespace detent::scoring {

// A button, by its place among the five from left to forward, or a key, by its code.
struct ContactResult {
  int code = 0;
  std::string name;
  std::optional<std::int64_t> presses;  // never for a key, since that would tell what was typed
  std::int64_t chatters = 0;
  std::int64_t broken_holds = 0;  // among the chatters
  std::int64_t long_breaks = 0;   // among the broken holds
  std::int64_t late_echoes = 0;   // among the chatters
  std::int64_t doubts = 0;        // what may be chatter or may be the hand
  wear::Part part{};
  // By this contact alone.
  int score = 100;
  wear::State state{};
};

struct ChatterResult {
  bool is_keys = false;
  std::int64_t presses = 0;
  std::int64_t chatters = 0;
  std::vector<ContactResult>
      contacts;  // the buttons that were pressed, or the keys that are suspected
  std::vector<KeyPair> pairs;
  input::Duration longest_hold{};
  int score = 0;
  wear::State state{};             // learning while a clean test is too short to say
  std::optional<int> debounce_ms;  // that would hide every chatter
  std::string advice;
  std::string note;  // that a button seems to click several times by design

  // Without a verdict the score means nothing.
  [[nodiscard]] bool has_verdict() const {
    return state != wear::State::learning && state != wear::State::not_applicable;
  }
};

// Scores the switch test and the key test. Every chatter counts, from the first one on.
class ChatterScorer {
 public:
  explicit ChatterScorer(bool is_keys) : is_keys_{is_keys}, presses_{is_keys} {}

  void on_change(input::MonotonicTime at, int code, bool is_down);
  // None if nothing was pressed.
  [[nodiscard]] std::optional<ChatterResult> finish() const;

 private:
  bool is_keys_;
  AskedPresses presses_;
  std::map<int, input::MonotonicTime> held_since_;
  input::Duration longest_hold_{};
};

inline constexpr int mouse_buttons = 5;

// A shorter hold cannot show that a button keeps hold of a drag.
inline constexpr std::chrono::seconds shortest_tested_drag{2};

// Of a keyboard on which one key brings another.
inline constexpr int score_with_pair = 65;

// Fewer presses than this cannot show that nothing counts twice.
inline constexpr std::int64_t fewest_clean_presses = 50;

}  // namespace detent::scoring
