#include "scoring/control_acts.hpp"

#include <algorithm>
#include <cmath>

#include "wear/parts.hpp"

namespace detent::scoring {
namespace {

// As shares of an axis's whole range.
constexpr double smallest_act = 0.1;
constexpr double far_out = 0.25;

// Drivers number the axes differently, so where an axis rests tells a trigger from a stick.
std::optional<wear::Part> part_of_axis(input::ControlCode code, double rest) {
  using namespace input::control;
  if (code == x || code == y) return wear::Part{"left_stick"};
  if (code == brake) return wear::Part{"left_trigger"};
  if (code == gas) return wear::Part{"right_trigger"};
  if (code > rz) return std::nullopt;
  if (std::abs(rest - 0.5) < 0.35) return wear::Part{"right_stick"};
  return wear::Part{code == z || code == rx ? "left_trigger" : "right_trigger"};
}

}  // namespace

void ControlActs::on_axis(const input::ControlChange& change, HandsOffScorer& scorer) {
  const auto known = axes_.find(change.code);
  if (known == axes_.end()) return;
  FollowedAxis& axis = known->second;
  const double least = axis.declared.least;
  const double place = (change.value - least) / std::max(1.0, axis.declared.most - least);
  if (!axis.settled) {
    axis.settled = place;
    axis.part = part_of_axis(change.code, place);
  }
  if (!axis.part) return;

  const Actor actor{device_, *axis.part};
  if (std::abs(place - *axis.settled) >= smallest_act) {
    axis.settled = place;
    scorer.on_act(actor, change.at);
  }
  if (!has_sticks_ || wear::spec_of(actor.part).shape != wear::Shape::stick) return;
  axis.is_far_out = std::abs(place - 0.5) > far_out;
  const bool is_down = std::ranges::any_of(axes_, [&actor](const auto& other) {
    return other.second.part == actor.part && other.second.is_far_out;
  });
  is_down ? scorer.on_down(actor, change.at) : scorer.on_up(actor, change.at);
}

void ControlActs::pass_on(const input::ControlStream& stream, input::MonotonicTime now,
                          HandsOffScorer& scorer) {
  // A wheel or a flight stick need not spring back.
  has_sticks_ = std::ranges::count(stream.declared.buttons, input::control::first_pad_button) > 0;
  for (const input::Axis& axis : stream.declared.axes) {
    if (axes_.try_emplace(axis.code, FollowedAxis{axis}).second && axis.value)
      on_axis({now, axis.code, *axis.value}, scorer);
  }
  for (const input::ControlChange& change : stream.changes) {
    if (change.code < input::control::hat_x) {
      on_axis(change, scorer);
      continue;
    }
    const Actor button{device_, wear::Part{"pad_buttons"}, change.code};
    change.value != 0 ? scorer.on_down(button, change.at) : scorer.on_up(button, change.at);
  }
}

}  // namespace detent::scoring
