#include "wear/key_shapes.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "wear/contact.hpp"

namespace detent::wear {
namespace {

using namespace std::chrono_literals;

// A hand that doubles a letter on purpose, or presses a chord, often takes up to this long.
constexpr input::Duration longest_doubled_letter = 250ms;
constexpr input::Duration longest_chord = 30ms;

constexpr input::Duration time_to_stick = 1min;
constexpr input::Duration time_to_stick_in_game = 8min;
// Typing goes on beside a letter whose release was lost, and seldom beside one that is stuck.
constexpr input::Duration time_to_stick_in_typing = 4min;
constexpr int keys_that_show_typing = 20;

// W, A, S, D, Z, V, Tab, Space, Caps Lock and the arrows.
bool is_held_in_games(input::KeyCode key) {
  constexpr auto held =
      std::to_array<input::KeyCode>({17, 30, 31, 32, 44, 47, 15, 57, 58, 103, 105, 106, 108});
  return is_modifier(key) || std::ranges::find(held, key) != held.end();
}

// From Q to Slash, without Enter.
bool is_letter(input::KeyCode key) { return key >= 16 && key <= 53 && key != 28; }

// Up to Delete, without Print Screen. Knobs, switches and the keys that choose a script send blips,
// or stay down, by design.
bool is_ordinary_key(input::KeyCode key) { return key <= 111 && key != 99 && key != 85; }

}  // namespace

std::optional<input::MonotonicTime> KeyShapes::RecentKey::stuck_at() const {
  if (press.up || is_stuck) return std::nullopt;
  if (is_held_in_games(key)) return press.down + time_to_stick_in_game;
  if (!is_ordinary_key(key)) return std::nullopt;
  const bool is_amid_typing = is_letter(key) && keys_beside >= keys_that_show_typing;
  return press.down + (is_amid_typing ? time_to_stick_in_typing : time_to_stick);
}

std::optional<input::MonotonicTime> KeyShapes::deadline() const {
  std::optional<input::MonotonicTime> first;
  for (const RecentKey& one : recent_) {
    if (const auto at = one.stuck_at()) first = std::min(*at, first.value_or(*at));
  }
  return first;
}

void KeyShapes::on_time(input::MonotonicTime now, DetectorSink& sink) {
  if (recent_.empty() || now - recent_.front().press.down < time_to_stick) return;
  for (RecentKey& one : recent_) {
    const auto at = one.stuck_at();
    if (!at || now < *at) continue;
    one.is_stuck = true;
    evidence.on_shape({.at = *at, .reason = Reason::never_released, .key = one.key},
                      Likeness::plain, sink);
  }
}

void KeyShapes::forget_released() {
  std::erase_if(recent_, [](const RecentKey& one) { return one.press.up && one.partner == 0; });
}

void KeyShapes::on_gap() {
  recent_.clear();
  lone_.reset();
}

KeyShapes::RecentKey* KeyShapes::find(input::KeyCode key) {
  for (RecentKey& one : recent_) {
    if (one.key == key) return &one;
  }
  return nullptr;
}

void KeyShapes::on_key(const input::Keystroke& keystroke, Known known, DetectorSink& sink) {
  on_time(keystroke.at, sink);
  if (keystroke.is_down) {
    on_down(keystroke, sink);
  } else if (RecentKey* released = find(keystroke.key);
             released != nullptr && !released->press.up) {
    released->press.up = keystroke.at;
    look_for_echo(*released, known, sink);
    look_for_break(*released, known, sink);
    look_for_pair(*released, sink);
    look_for_blip(*released, sink);
    evidence.on_chance(Reason::never_released, sink, keystroke.key);
  }
  active_at_ = keystroke.at;
}

void KeyShapes::on_down(const input::Keystroke& keystroke, DetectorSink& sink) {
  evidence.on_use(1);
  RecentKey pressed{.key = keystroke.key,
                    .press = {keystroke.at},
                    .is_doubled = !recent_.empty() && recent_.back().key == keystroke.key,
                    .is_after_quiet = keystroke.at - active_at_ >= quiet_around_blip};
  if (lone_) {
    evidence.on_shape(*lone_, pressed.is_after_quiet ? Likeness::plain : Likeness::near_miss, sink);
    lone_.reset();
  }
  std::erase_if(recent_, [&](RecentKey& one) {
    if (one.partner == pressed.key) one.partner = 0;
    if (one.key == pressed.key) {
      if (one.press.up) pressed.earlier = one.press;
      return true;
    }
    if (!one.press.up) one.keys_beside = std::min(one.keys_beside + 1, keys_that_show_typing);
    return one.press.up && one.partner == 0 &&
           keystroke.at - *one.press.up > longest_doubled_letter;
  });
  if (RecentKey* before = recent_.empty() ? nullptr : &recent_.back();
      before != nullptr && keystroke.at - before->press.down <= longest_chord) {
    // A key keeps the partner that is closer to it.
    RecentKey* rival = find(before->partner);
    if (rival == nullptr ||
        keystroke.at - before->press.down < before->press.down - rival->press.down) {
      if (rival != nullptr) rival->partner = 0;
      before->partner = pressed.key;
      pressed.partner = before->key;
    }
  }
  recent_.push_back(pressed);
}

// A chance is a press.
void KeyShapes::look_for_echo(const RecentKey& released, Known known, DetectorSink& sink) {
  evidence.on_chance(Reason::late_echo, sink, released.key);
  if (!released.earlier) return;
  const PressPair pair = pair_of(*released.earlier, released.press);
  if (pair.gap > longest_doubled_letter || pair.gap <= longest_echo_gap) return;
  const bool is_quick = is_quick_double(pair);
  const bool is_late = is_late_echo(pair, known.usual_press);
  if (!is_late && !released.is_doubled) return;
  const bool is_counted = is_echo(pair, known.usual_press) || (is_quick && known.chatters);
  const Likeness otherwise = is_quick && !known.is_hammered ? Likeness::faint : Likeness::near_miss;
  evidence.on_shape({.at = released.press.down,
                     .reason = Reason::late_echo,
                     .window = pair.gap,
                     .key = released.key,
                     .count = is_counted ? 0 : 1},
                    is_late ? Likeness::plain : otherwise, sink);
}

// A chance is a press. No finger lets go so briefly, but a late link explains each single time.
// A remapper's own presses are closer together still.
void KeyShapes::look_for_break(const RecentKey& released, Known known, DetectorSink& sink) {
  evidence.on_chance(Reason::hidden_bounce, sink, released.key);
  if (!released.earlier || known.chatters) return;
  const input::Duration gap = pair_of(*released.earlier, released.press).gap;
  if (gap < 500us || gap > one_instant) return;
  evidence.on_shape({.at = released.press.down,
                     .reason = Reason::hidden_bounce,
                     .window = gap,
                     .key = released.key},
                    Likeness::plain, sink);
}

// A chance is a press. Two keys are compared once both are up.
void KeyShapes::look_for_pair(RecentKey& released, DetectorSink& sink) {
  evidence.on_chance(Reason::together, sink, released.key);
  RecentKey* partner = released.partner != 0 ? find(released.partner) : nullptr;
  if (partner == nullptr || !partner->press.up) return;
  released.partner = partner->partner = 0;

  const RecentKey* first = std::min(&released, partner);
  const RecentKey* second = std::max(&released, partner);
  const input::Duration apart = second->press.down - first->press.down;
  // A scanner types blips, and AltGr brings Ctrl with it on Windows.
  if (is_blip(std::max(first->press.length(), second->press.length())) ||
      (is_modifier(first->key) && is_modifier(second->key))) {
    return;
  }
  if (is_blip(first->press.length()) || (apart == 0ms && is_modifier(second->key)))
    std::swap(first, second);
  const bool is_plain =
      left_together(first->press, second->press) || is_blip(second->press.length());
  const Likeness if_together = is_plain ? Likeness::plain : Likeness::faint;
  evidence.on_shape({.at = second->press.down,
                     .reason = Reason::together,
                     .window = apart,
                     .key = first->key,
                     .other_key = second->key},
                    came_together(first->press, second->press) ? if_together : Likeness::near_miss,
                    sink);
}

// A chance is a press. A key that has one job when tapped and another when held sends a blip for
// every tap, and mostly amid typing.
void KeyShapes::look_for_blip(const RecentKey& released, DetectorSink& sink) {
  evidence.on_chance(Reason::lone_keystroke, sink, released.key);
  if (!is_blip(released.press.length()) || !is_ordinary_key(released.key)) return;
  const Fault blip{.at = released.press.down,
                   .reason = Reason::lone_keystroke,
                   .window = released.press.length(),
                   .key = released.key};
  if (released.is_after_quiet && active_at_ == released.press.down) {
    lone_ = blip;
  } else {
    evidence.on_shape(blip, Likeness::near_miss, sink);
  }
}

}  // namespace detent::wear
