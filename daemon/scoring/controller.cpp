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

// Many controllers declare these without having them, and the system may keep Home to itself.
bool may_be_missing(int code, bool has_triggers) {
  const int on_pad = code - control::first_pad_button;
  return on_pad == 2 || on_pad == 5 || on_pad == 12 ||
         (has_triggers && (on_pad == 8 || on_pad == 9));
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

void ControllerScorer::FollowedAxis::wait_until(input::MonotonicTime at) {
  if (value)
    ms_at_percent.at(static_cast<std::size_t>(std::lround(100 * *value))) +=
        input::to_ms(at - since);
  since = at;
}

// A jump is no pull, so it does not count for how far the axis goes.
void ControllerScorer::FollowedAxis::follow_leap(input::MonotonicTime at, double next) {
  constexpr std::chrono::milliseconds longest_jump{12};
  constexpr double shortest_leap = 0.15;
  if (leap && at - leap->at > longest_jump) leap.reset();
  if (leap && at > leap->at && std::abs(next - leap->from) < shortest_leap / 3) {
    ++jumps;
    least = leap->least;
    most = leap->most;
    leap.reset();
  } else if (!leap && value && std::abs(next - *value) >= shortest_leap) {
    leap = Leap{at, *value, least, most};
  }
}

void ControllerScorer::FollowedAxis::move_to(input::MonotonicTime at, std::int32_t raw) {
  wait_until(at);
  const double range = static_cast<double>(declared.most) - declared.least;
  const double next = std::clamp((static_cast<double>(raw) - declared.least) / range, 0.0, 1.0);
  follow_leap(at, next);
  value = next;
  seen.set(static_cast<std::size_t>(std::lround(255 * *value)));
  least = std::min(least, *value);
  most = std::max(most, *value);
}

// Where it has been for the longest.
double ControllerScorer::FollowedAxis::rest() const {
  return static_cast<double>(std::ranges::max_element(ms_at_percent) - ms_at_percent.begin());
}

ControllerScorer::ControllerScorer(input::Controls declared, input::MonotonicTime start)
    : declared_{std::move(declared)} {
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
    axis->second.move_to(change.at, change.value);
    moved_at_ = change.at;
  }
}

// The two axes of one report move the stick together.
void ControllerScorer::move_sticks() {
  const auto at = std::exchange(moved_at_, {});
  for (auto& [pair, stick] : sticks_) {
    const auto across = axes_.at(pair.first).value;
    const auto down = axes_.at(pair.second).value;
    if (at && (across || down))
      stick.on_move(*at, {2 * across.value_or(0.5) - 1, 2 * down.value_or(0.5) - 1});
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
                    .jumps = axis.jumps};
  constexpr double shortest_return_ms = 200;
  double ms_at_start = 0;
  for (std::size_t percent = 0; percent < axis.ms_at_percent.size(); ++percent) {
    if (shown(static_cast<double>(percent)) <= highest_trigger_rest)
      ms_at_start += axis.ms_at_percent.at(percent);
  }
  result.comes_back = ms_at_start >= shortest_return_ms;
  result.is_pulled_fully = result.furthest >= full_pull && result.rest < full_pull;
  return result;
}

std::vector<ButtonResult> ControllerScorer::finish_buttons(const Said& said, bool has_triggers) {
  // That none of many buttons answers is a lost connection, and says nothing of the buttons.
  const bool is_cut_off = buttons_.presses() == 0 && declared_.buttons.size() > 4;
  std::vector<ButtonResult> buttons;
  for (const int code : std::set<int>{declared_.buttons.begin(), declared_.buttons.end()}) {
    ButtonResult one = buttons_.result_for(code, name_of_button(code));
    if (one.answer == Answer::none) {
      if (said.absent.contains(code) || may_be_missing(code, has_triggers)) {
        one.answer = Answer::absent;
      } else if (said.gave_up.contains(ControllerStage::buttons) && !is_cut_off) {
        one.answer = Answer::dead;
      }
    }
    buttons.push_back(one);
  }
  return buttons;
}

std::vector<StickResult> ControllerScorer::finish_sticks(input::MonotonicTime end,
                                                         const Said& said) {
  using Range = StickTracker::Range;
  Range range = said.is_guided ? Range::once_rim_is_done : Range::unjudged;
  if (said.gave_up.contains(ControllerStage::rim)) range = Range::judged;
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
  for (auto& [code, axis] : axes_) axis.wait_until(end);
  ControllerResult result{.is_guided = said.is_guided, .activity = buttons_.presses()};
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
    result.activity += std::ranges::count_if(stick.reach, [](double reach) { return reach > 80; });

  for (const Pair& pair : {pedal_pair, depth_pair, rotation_pair}) {
    if (!has(pair) || pair == right || !result.triggers.empty()) continue;
    result.triggers = {result_for(pair.first, "Left trigger"),
                       result_for(pair.second, "Right trigger")};
  }
  for (AxisResult& trigger : result.triggers) {
    trigger.is_tested = trigger.is_pulled_fully || said.gave_up.contains(ControllerStage::triggers);
    if (trigger.is_tested)
      trigger.is_sound = trigger.is_pulled_fully && trigger.rest <= highest_trigger_rest;
    if (trigger.jumps > 0) trigger.is_sound = false;
    if (trigger.is_pulled_fully) ++result.activity;
  }
  result.buttons = finish_buttons(said, !result.triggers.empty());
  return result;
}

}  // namespace detent::scoring
