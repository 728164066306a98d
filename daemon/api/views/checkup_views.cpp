#include "api/views/checkup_views.hpp"

#include <nlohmann/json.hpp>

#include "api/views/views.hpp"
#include "scoring/controller_lines.hpp"

namespace detent::api {
namespace {

Json place_view(scoring::Point place) { return Json::array({view(place.x), view(place.y)}); }

Json button_view(const scoring::ButtonResult& one) {
  return {{"code", one.code},
          {"name", one.name},
          {"answer", view(one.answer)},
          {"down", one.is_down},
          {"chatters", one.chatters}};
}

Json axis_view(const scoring::AxisResult& axis) {
  return {{"name", axis.name},
          {"now", view(axis.now)},
          {"rest", view(axis.rest)},
          {"furthest", view(axis.furthest)},
          {"steps", axis.steps},
          {"jumps", axis.jumps},
          {"pulled_fully", axis.is_pulled_fully},
          {"sound", axis.is_sound ? Json(*axis.is_sound) : Json{}}};
}

// An export may nest only so deep, so the rests' coordinates are in two lists.
Json stick_view(const scoring::StickResult& stick) {
  const auto number = [](double value) { return view(value); };
  return {{"part", view(stick.part)},
          {"state", view(stick.state)},
          {"score", view(stick.score)},
          {"advice", stick.advice},
          {"now", place_view(stick.now)},
          {"releases", stick.releases.uses},
          {"rests_x", list_of(stick.rests, [](auto place) { return view(place.x); })},
          {"rests_y", list_of(stick.rests, [](auto place) { return view(place.y); })},
          {"offset", view(stick.offset)},
          {"worst_offset", view(stick.worst_offset)},
          {"spread", view(stick.spread)},
          {"jitter", view(stick.jitter)},
          {"dead_zone", stick.dead_zone},
          {"reach", list_of(stick.reach.sides, number)},
          {"rim", list_of(stick.reach.rim, number)},
          {"rim_progress", view(stick.reach.progress)},
          {"circularity_error", view(stick.reach.circularity_error)},
          {"square_gate", stick.reach.has_square_gate},
          {"snapback", view(stick.snapback)},
          {"jumps", stick.jumps}};
}

}  // namespace

Json shape_of(const scoring::ButtonsResult& result) {
  return {{"reading", "buttons"},        {"buttons", list_of(result.buttons, button_view)},
          {"expected", result.expected}, {"answered", result.answered},
          {"held", result.held},         {"most_held", result.most_held}};
}

Json shape_of(const scoring::CpiResult& result) {
  return {{"reading", "cpi"},
          {"cpi", result.cpi},
          {"counts", result.counts},
          {"millimetres", view(result.millimetres)},
          {"slides", view(result.slides)},
          {"set_cpi", view(result.set_cpi)}};
}

Json shape_of(const scoring::RolloverResult& result) {
  return {{"reading", "rollover"}, {"held", result.held}, {"most_held", result.most_held}};
}

Json shape_of(const scoring::ControllerResult& result) {
  const scoring::ControllerSummary summary = scoring::summary_of(result);
  return {{"reading", "controller"},
          {"state", view(summary.state)},
          {"score", view(summary.score)},
          {"complete", summary.is_complete},
          {"sticks", list_of(result.sticks, stick_view)},
          {"triggers", list_of(result.triggers, axis_view)},
          {"other_axes", list_of(result.other_axes, axis_view)},
          {"buttons", list_of(result.buttons, button_view)}};
}

Json line_view(const scoring::Line& line) {
  return {{"line", line.name},
          {"label", scoring::label_of(line)},
          {"mark", view(line.mark)},
          {"detail", line.detail},
          {"absent", line.is_absent}};
}

}  // namespace detent::api
