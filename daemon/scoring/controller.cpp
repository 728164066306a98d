#include "scoring/controller.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "input/text.hpp"
#include "scoring/statistics.hpp"

namespace detent::scoring {
namespace {

namespace control = input::control;
using input::ControlCode;

constexpr std::pair<ControlCode, ControlCode> left_pair{control::x, control::y};
constexpr std::pair<ControlCode, ControlCode> rotation_pair{control::rx, control::ry};
constexpr std::pair<ControlCode, ControlCode> depth_pair{control::z, control::rz};
constexpr std::pair<ControlCode, ControlCode> pedal_pair{control::brake, control::gas};

constexpr std::array axis_names{"X",          "Y",          "Z",        "X rotation",
                                "Y rotation", "Z rotation", "Throttle", "Rudder",
                                "Wheel",      "Gas",        "Brake"};

constexpr std::array pad_button_names{"A or Cross",
                                      "B or Circle",
                                      "C",
                                      "Third face button",
                                      "Fourth face button",
                                      "Z",
                                      "Left bumper",
                                      "Right bumper",
                                      "Left trigger's switch",
                                      "Right trigger's switch",
                                      "Back or Select",
                                      "Start",
                                      "Home",
                                      "Left stick's click",
                                      "Right stick's click"};

// The system may keep it to itself, so its silence does not show that it is dead.
constexpr int home_button = control::first_pad_button + 12;

bool is_switch_of_trigger(int code, bool has_triggers) {
  const int on_pad = code - control::first_pad_button;
  return has_triggers && (on_pad == 8 || on_pad == 9);
}

// Many controllers declare these without having them.
bool may_be_missing(int code, bool has_triggers) {
  const int on_pad = code - control::first_pad_button;
  return on_pad == 2 || on_pad == 5 || is_switch_of_trigger(code, has_triggers);
}

bool has_any_word(const std::string& name, std::initializer_list<const char*> words) {
  const std::string lower = input::lower_case(name);
  return std::ranges::any_of(
      words, [&lower](const char* word) { return lower.find(word) != std::string::npos; });
}

bool is_named_as_wheel_or_flight_stick(const std::string& name) {
  return has_any_word(
      name, {"wheel", "racing", "driving force", "pedal", "flight", "hotas", "throttle", "yoke",
             "rudder", "extreme 3d", "t.16000", "vkb", "virpil"});
}

// A browser gives a Joy-Con's one stick the first two axes, whichever side it is for.
bool is_joy_con(const std::string& name) { return has_any_word(name, {"joy-con"}); }

}  // namespace

std::string name_of_button(int code) {
  constexpr std::array ways{"up", "down", "left", "right"};
  const auto on_pad = static_cast<std::size_t>(code - control::first_pad_button);
  const auto way = static_cast<std::size_t>(code - control::dpad_up);
  if (on_pad < pad_button_names.size()) return pad_button_names.at(on_pad);
  if (way < ways.size()) return fmt::format("D-pad {}", ways.at(way));
  constexpr int first_extra_button = 0x2c0;
  return fmt::format("Button {}", code >= first_extra_button
                                      ? code - first_extra_button + 17
                                      : code - control::first_joystick_button + 1);
}

void ControllerScorer::FollowedAxis::on_change(input::MonotonicTime at, std::int32_t raw) {
  const double range = static_cast<double>(declared.most) - declared.least;
  reported = std::clamp((static_cast<double>(raw) - declared.least) / range, 0.0, 1.0);
  jumps.on_move({at, {*reported}}, [this](const Move& move) { move_to(move); });
}

void ControllerScorer::FollowedAxis::finish(input::MonotonicTime end) {
  jumps.finish([this](const Move& move) { move_to(move); });
  wait_until(end);
}

void ControllerScorer::FollowedAxis::wait_until(input::MonotonicTime at) {
  constexpr std::chrono::milliseconds shortest_stay{200};
  if (value)
    ms_at_percent.at(static_cast<std::size_t>(std::lround(100 * *value))) +=
        input::to_ms(at - since);
  since = at;
  for (const std::size_t i : {0U, 1U}) {
    End& end = ends.at(i);
    if (!end.there_since || at - *end.there_since < shortest_stay) continue;
    end.has_stayed = true;
    end.has_come_back = ends.at(1 - i).was_reached;
  }
}

void ControllerScorer::FollowedAxis::move_to(const Move& move) {
  wait_until(move.at);
  value = move.place.x;
  seen.set(static_cast<std::size_t>(std::lround(255 * *value)));
  least = std::min(least, *value);
  most = std::max(most, *value);
  for (const std::size_t i : {0U, 1U}) {
    End& end = ends.at(i);
    if (std::round(100 * (i == 0 ? *value : 1 - *value)) > highest_trigger_rest) {
      end.there_since.reset();
    } else if (!end.there_since) {
      end.there_since = move.at;
      end.was_reached = true;
    }
  }
}

// Where it has been for the longest.
double ControllerScorer::FollowedAxis::rest() const {
  return static_cast<double>(std::ranges::max_element(ms_at_percent) - ms_at_percent.begin());
}

ControllerScorer::ControllerScorer(input::Controls declared, input::MonotonicTime start,
                                   bool is_guided)
    : declared_{std::move(declared)},
      is_guided_{is_guided},
      buttons_{false, is_guided ? Asked::single_presses : Asked::nothing} {
  for (const input::Axis& axis : declared_.axes) {
    if (axis.code >= control::hat_x) {
      for (const int side : {0, 1})
        declared_.buttons.push_back(control::dpad_up + side +
                                    (axis.code == control::hat_x ? 2 : 0));
    } else if (axis.most > axis.least && axis.code < axis_names.size()) {
      axes_[axis.code] = {.declared = axis};
      if (axis.value) on_change({start, axis.code, *axis.value});
    }
  }
  for (const Pair& pair : {left_pair, rotation_pair, depth_pair}) {
    if (has(pair)) sticks_[pair];
  }
  move_sticks();
}

bool ControllerScorer::has(Pair pair) const {
  return axes_.contains(pair.first) && axes_.contains(pair.second);
}

void ControllerScorer::on_change(const input::ControlChange& change) {
  if (moved_at_ != change.at) move_sticks();
  if (!input::is_axis(change.code)) {
    buttons_.on_change(change.at, change.code, change.value != 0);
  } else if (change.code >= control::hat_x) {
    on_hat(change);
  } else if (const auto axis = axes_.find(change.code); axis != axes_.end()) {
    axis->second.on_change(change.at, change.value);
    moved_at_ = change.at;
  }
}

// The two axes of one report move the stick together.
void ControllerScorer::move_sticks() {
  const auto at = std::exchange(moved_at_, {});
  for (auto& [pair, stick] : sticks_) {
    const auto across = axes_.at(pair.first).reported;
    const auto down = axes_.at(pair.second).reported;
    if (at && (across || down))
      stick.on_move({*at, {2 * across.value_or(0.5) - 1, 2 * down.value_or(0.5) - 1}});
  }
}

void ControllerScorer::on_hat(const input::ControlChange& change) {
  const int first = control::dpad_up + (change.code == control::hat_x ? 2 : 0);
  buttons_.on_change(change.at, first, change.value < 0);
  buttons_.on_change(change.at, first + 1, change.value > 0);
}

bool ControllerScorer::rests_at_end(ControlCode code) const {
  const FollowedAxis& axis = axes_.at(code);
  return axis.value && std::abs(axis.rest() - 50) >= 35;
}

std::optional<ControllerScorer::Pair> ControllerScorer::right_stick() const {
  const auto is_triggers = [this](Pair pair) {
    return rests_at_end(pair.first) && rests_at_end(pair.second);
  };
  for (const Pair& pair : {rotation_pair, depth_pair}) {
    if (has(pair) && !is_triggers(pair)) return pair;
  }
  // A pad has one pair of triggers. If two pairs rest at their ends, one is a stick that is stuck
  // in a corner. Triggers rest at the bottom of a range that seldom goes below zero.
  if (std::ranges::count(declared_.buttons, control::first_pad_button) == 0) return std::nullopt;
  if (!has(rotation_pair) || !has(depth_pair)) {
    const Pair only = has(rotation_pair) ? rotation_pair : depth_pair;
    return has(only) && has(pedal_pair) ? std::optional{only} : std::nullopt;
  }
  return std::ranges::max({rotation_pair, depth_pair}, {}, [this](Pair pair) {
    const FollowedAxis& across = axes_.at(pair.first);
    return std::pair{across.declared.least < 0, across.rest() + axes_.at(pair.second).rest()};
  });
}

bool ControllerScorer::is_gamepad() const {
  if (sticks_.empty() || is_named_as_wheel_or_flight_stick(declared_.name)) return false;
  if (is_joy_con(declared_.name) ||
      std::ranges::count(declared_.buttons, control::first_pad_button) > 0)
    return true;
  if (!has(left_pair)) return false;
  const bool is_y_a_pedal =
      rests_at_end(control::y) && std::abs(axes_.at(control::y).rest() - 50) >= 49;
  const bool has_lever = axes_.contains(control::throttle) || axes_.contains(control::rudder) ||
                         axes_.contains(control::wheel) || is_y_a_pedal;
  const bool is_joystick =
      std::ranges::count(declared_.buttons, control::first_joystick_button) > 0;
  return !has_lever && (right_stick() || !is_joystick);
}

// A pedal, and some triggers, rest at the top of their range.
AxisResult ControllerScorer::result_for(ControlCode code, std::string name) const {
  const FollowedAxis& axis = axes_.at(code);
  const bool is_inverted = axis.rest() >= full_pull && axis.least < 0.5;
  const auto shown = [is_inverted](double percent) {
    return is_inverted ? 100 - percent : percent;
  };
  AxisResult result{.name = std::move(name),
                    .now = shown(100 * axis.value.value_or(0)),
                    .rest = shown(axis.rest()),
                    .furthest = to_tenth(shown(100 * (is_inverted ? axis.least : axis.most))),
                    .steps = static_cast<int>(axis.seen.count()),
                    .jumps = axis.jumps.jumps()};
  const FollowedAxis::End& start = axis.ends.at(is_inverted ? 1 : 0);
  result.was_at_start = start.has_stayed;
  result.comes_back = result.furthest >= full_pull ? start.has_come_back : start.has_stayed;
  // A finger may have lain on it for longer than it was left alone.
  if (result.was_at_start && result.rest > highest_trigger_rest) {
    const auto first = axis.ms_at_percent.begin();
    result.rest = static_cast<double>(
        std::max_element(first, first + std::lround(highest_trigger_rest) + 1) - first);
  }
  result.is_pulled_fully = result.furthest >= full_pull && result.rest < full_pull;
  return result;
}

std::vector<ButtonResult> ControllerScorer::finish_buttons(const Said& said, bool has_triggers) {
  // That none of many buttons answers is a lost connection, and says nothing of the buttons.
  const bool is_cut_off = buttons_.presses() == 0 && declared_.buttons.size() > 4;
  std::set<int> codes = buttons_.pressed();
  codes.insert(declared_.buttons.begin(), declared_.buttons.end());
  std::vector<ButtonResult> buttons;
  for (const int code : codes) {
    ButtonResult one = buttons_.result_for(code, name_of_button(code));
    // It is no contact, but flickers while a slow finger holds the trigger at its threshold.
    if (is_switch_of_trigger(code, has_triggers)) one.chatters = one.doubts = 0;
    // A player may be holding it when the recording ends.
    if (!is_guided_ && one.answer == Answer::stuck) one.answer = Answer::answered;
    if (one.answer == Answer::none) {
      if (said.absent.contains(code) || may_be_missing(code, has_triggers)) {
        one.answer = Answer::absent;
      } else if (said.gave_up.contains(ControllerStage::buttons) && !is_cut_off &&
                 code != home_button) {
        one.answer = Answer::dead;
      }
    }
    buttons.push_back(one);
  }
  return buttons;
}

std::vector<StickResult> ControllerScorer::finish_sticks(input::MonotonicTime end,
                                                         const Said& said) {
  using enum ReachTracker::Asked;
  ReachTracker::Asked range = is_guided_ ? to_turn : nothing;
  if (said.gave_up.contains(ControllerStage::rim)) range = and_it_goes_no_further;
  const auto right = right_stick();
  const bool is_right_half =
      !right && is_joy_con(declared_.name) && has_any_word(declared_.name, {"(r)", "right"});
  std::vector<StickResult> sticks;
  if (has(left_pair)) {
    const wear::Part part{is_right_half ? "right_stick" : "left_stick"};
    sticks.push_back(sticks_.at(left_pair).finish(part, end, range));
  }
  if (right) sticks.push_back(sticks_.at(*right).finish(wear::Part{"right_stick"}, end, range));
  return sticks;
}

ControllerResult ControllerScorer::finish(input::MonotonicTime end, const Said& said) {
  move_sticks();
  buttons_.finish(end);
  for (auto& [code, axis] : axes_) axis.finish(end);
  ControllerResult result{.is_guided = is_guided_, .activity = buttons_.presses()};
  if (!is_gamepad()) {
    for (const auto& [code, axis] : axes_) {
      result.other_axes.push_back(result_for(code, axis_names.at(code)));
      if (axis.most - axis.least > 0.6) ++result.activity;
    }
    result.buttons = finish_buttons(said, false);
    return result;
  }

  const auto right = right_stick();
  result.sticks = finish_sticks(end, said);
  for (const StickResult& stick : result.sticks)
    result.activity +=
        std::ranges::count_if(stick.reach.sides, [](double reach) { return reach > 80; });

  for (const Pair& pair : {pedal_pair, depth_pair, rotation_pair}) {
    if (!has(pair) || pair == right || !result.triggers.empty()) continue;
    result.triggers = {result_for(pair.first, "Left trigger"),
                       result_for(pair.second, "Right trigger")};
  }
  for (AxisResult& trigger : result.triggers) {
    trigger.is_tested = trigger.is_pulled_fully || said.gave_up.contains(ControllerStage::triggers);
    const bool may_be_held = trigger.is_pulled_fully && trigger.was_at_start && !trigger.comes_back;
    if (trigger.is_tested && !may_be_held)
      trigger.is_sound = trigger.is_pulled_fully && trigger.rest <= highest_trigger_rest;
    if (trigger.jumps > 0) trigger.is_sound = false;
    if (trigger.is_pulled_fully) ++result.activity;
  }
  result.buttons = finish_buttons(said, !result.triggers.empty());
  return result;
}

}  // namespace detent::scoring
