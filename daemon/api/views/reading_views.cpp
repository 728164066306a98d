#include "api/views/reading_views.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "api/views/checkup_views.hpp"
#include "api/views/views.hpp"
#include "wear/parts.hpp"

namespace detent::api {
namespace {

Json trace_view(const std::deque<scoring::WheelTick>& trace) {
  Json ticks = Json::array();
  for (const scoring::WheelTick& tick : trace) {
    ticks.push_back({{"ms", view(input::to_ms(tick.at - trace.front().at))},
                     {"notches", tick.notches},
                     {"reversed", tick.is_reversed}});
  }
  return ticks;
}

Json shape_of(const scoring::WheelResult& result) {
  const scoring::WheelReadouts& seen = result.readouts;
  const scoring::ScoreComponents& parts = result.parts;
  const auto events = static_cast<double>(seen.events);
  return {{"reading", "wheel"},
          {"events", seen.events},
          {"notches", static_cast<std::int64_t>(seen.notches)},
          {"type", view(seen.type)},
          {"reverse_spikes", seen.reverse_spikes},
          {"score", result.has_grade ? Json(result.score) : Json{}},
          {"grade", result.has_grade ? Json(result.grade) : Json{}},
          {"confidence", view(result.confidence)},
          {"state", view(result.state)},
          {"advice", result.advice},
          {"warnings", view(result.warnings)},
          {"parts",
           {{"direction", view(parts.direction)},
            {"spike_freedom", view(parts.spike_freedom)},
            {"consistency", view(parts.consistency)},
            {"anomalies", view(parts.anomalies)},
            {"sample", view(parts.sample)}}},
          {"seconds", view(seen.seconds)},
          {"peak_rate", seen.peak_rate},
          {"average_rate", view(events / std::max(1.0, seen.seconds))},
          {"deltas",
           {{"last", view(seen.last_delta)},
            {"largest", view(seen.largest_delta)},
            {"smallest", view(seen.smallest_delta)},
            {"average", view(seen.average_delta)}}},
          {"notches_up", static_cast<std::int64_t>(seen.notches_up)},
          {"delta_mode", view(seen.mode)},
          {"scroll_x", view(seen.scroll_x)},
          {"scroll_y", view(seen.scroll_y)},
          {"reversed_events", seen.reversed_events},
          {"reversed_runs", seen.reversed_runs},
          {"reversed_edges", seen.reversed_edges},
          {"dropped", seen.dropped},
          {"doubled", seen.doubled},
          {"outsized", seen.outsized},
          {"sideways", seen.sideways},
          {"stroke_consistency", view(result.stroke_consistency)},
          {"notch_coverage", view(seen.notch_coverage)},
          {"counted", seen.counted},
          {"natural_scrolling", seen.is_natural},
          {"trace", trace_view(seen.trace)}};
}

// Only figures, since a reading is stored.
Json tracking_view(const scoring::Tracking& tracking) {
  const auto count = [&tracking](scoring::SlipKind kind) {
    return std::ranges::count(tracking.slips, kind, &scoring::Slip::kind);
  };
  return {{"top_speed", tracking.top ? view(tracking.top->speed) : Json{}},
          {"lost_track", count(scoring::SlipKind::lost_track)},
          {"jumps", count(scoring::SlipKind::jump)}};
}

std::string tracking_in(const Json& reading) {
  const Json tracking = reading.value("tracking", Json{});
  if (tracking.is_null() || tracking["top_speed"].is_null()) return "";
  const auto times = [&tracking](const char* field) {
    return wear::counted(tracking[field].get<std::int64_t>(), {"time", "times"});
  };
  return fmt::format(". The sensor tracked up to {:.1f} counts a ms, lost track {} and jumped {}",
                     tracking["top_speed"].get<double>(), times("lost_track"), times("jumps"));
}

Json shape_of(const scoring::PollingResult& result) {
  Json intervals;
  if (const auto& spread = result.spread) {
    intervals = {{"jitter", view(spread->jitter)},   {"p1", view(spread->p1)},
                 {"median", view(spread->median)},   {"p99", view(spread->p99)},
                 {"longest", view(spread->longest)}, {"bin_width", spread->bin_width},
                 {"histogram", spread->histogram}};
  }
  const scoring::Freezes freezes = result.freezes.value_or(scoring::Freezes{});
  const auto end_of = [&result](const scoring::Freeze& one) {
    return view(input::to_ms(one.began + one.length - result.began));
  };
  const auto length_of = [](const scoring::Freeze& one) { return view(input::to_ms(one.length)); };
  return {{"reading", "polling"},
          {"nominal_hz", view(result.nominal_hz)},
          {"measured_hz", view(result.measured_hz)},
          {"verdict", view(result.verdict)},
          {"reports", result.reports},
          {"missed", result.missed},
          {"lost", result.lost},
          {"freezes", result.freezes ? Json(freezes.count) : Json{}},
          {"longest_freeze_ms", freezes.count > 0 ? view(input::to_ms(freezes.longest)) : Json{}},
          {"freeze_ends_ms", list_of(freezes.first, end_of)},
          {"freeze_lengths_ms", list_of(freezes.first, length_of)},
          {"tracking", result.tracking ? tracking_view(*result.tracking) : Json{}},
          {"intervals", intervals}};
}

Json shape_of(const scoring::BrowserRate& rate) {
  return {{"reading", "browser_rate"},
          {"hz", view(rate.hz)},
          {"lower_bound", rate.is_lower_bound},
          {"too_slow", rate.is_too_slow},
          {"events", rate.events}};
}

Json shape_of(const scoring::TypingResult& result) {
  return {{"reading", "typing"},
          {"nominal_hz", view(result.nominal_hz)},
          {"presses", result.presses},
          {"peak_hz", view(result.peak_hz)},
          {"sustained_hz", view(result.sustained_hz)}};
}

Json shape_of(const scoring::ClickResult& result) {
  Json unverified = Json::array();
  for (const scoring::Doubt doubt : result.doubts) {
    unverified.push_back({{"reason", view(doubt)}, {"message", explain(doubt)}});
  }
  const scoring::Standing& standing = result.standing;
  return {{"reading", "clicks"},
          {"clicks", result.times.size()},
          {"seconds", result.seconds},
          {"cps", result.cps},
          {"cpm", 60 * result.cps},
          {"nominal_cps", result.cps},
          {"touch", result.is_touch},
          {"standing",
           {{"rank", standing.rank},
            {"title", standing.title},
            {"progress", view(standing.progress)},
            {"next_title", view(standing.next_title)},
            {"next_cps", view(standing.next_cps)}}},
          {"unverified", unverified},
          {"chatter", result.chatter},
          {"times", view(result.times)}};
}

Json shape_of(const scoring::ChatterResult& result) {
  Json contacts = Json::array();
  for (const scoring::ContactResult& one : result.contacts) {
    contacts.push_back({{"code", one.code},
                        {"name", one.name},
                        {"presses", view(one.presses)},
                        {"chatters", one.chatters},
                        {"broken_holds", one.broken_holds}});
  }
  return {{"reading", "chatter"},
          {"keys", result.is_keys},
          {"presses", result.presses},
          {"chatters", result.chatters},
          {"score", result.has_verdict() ? Json(result.score) : Json{}},
          {"state", view(result.state)},
          {"longest_hold_ms", view(input::to_ms(result.longest_hold))},
          {"debounce_ms", view(result.debounce_ms)},
          {"advice", result.advice},
          {"note", result.note},
          {"contacts", contacts}};
}

Json shape_of(const scoring::ReactionResult& result) {
  return {{"reading", "reaction"},     {"mean", view(result.mean)}, {"median", view(result.median)},
          {"best", view(result.best)}, {"early", result.early},     {"times", view(result.times)}};
}

}  // namespace

Json reading_view(const std::optional<scoring::Reading>& reading) {
  if (!reading) return {};
  return std::visit([](const auto& result) { return shape_of(result); }, *reading);
}

Json motion_view(std::span<const input::Report> reports, const scoring::PollingResult& polling) {
  if (!polling.tracking) return {};
  Json us = Json::array();
  Json x = Json::array();
  Json y = Json::array();
  for (const input::Report& report : reports) {
    if (report.kind == input::ReportKind::lost) continue;
    us.push_back((report.at - polling.began).count());
    x.push_back(report.x);
    y.push_back(report.y);
  }
  const auto& [speeds, top, slips] = *polling.tracking;
  const auto slip_view = [](const scoring::Slip& slip) -> Json {
    return {{"kind", view(slip.kind)},
            {"begin_ms", view(slip.begin_ms)},
            {"end_ms", view(slip.end_ms)}};
  };
  return {{"report_us", std::move(us)},
          {"x", std::move(x)},
          {"y", std::move(y)},
          {"speed_ms", list_of(speeds, [](const auto& one) { return view(one.ms); })},
          {"speeds", list_of(speeds, [](const auto& one) { return view(one.speed); })},
          {"top_ms", top ? view(top->ms) : Json{}},
          {"slips", list_of(slips, slip_view)}};
}

std::string figure_in(const Json& reading) {
  const Json& nominal = reading["nominal_hz"];
  if (reading["reading"] == "typing") {
    const std::string presses = reading["presses"].dump();
    return nominal.is_null() ? fmt::format("not enough evidence in {} presses", presses)
                             : fmt::format("{} Hz, from {} presses", nominal.dump(), presses);
  }
  // A daemon of the last release may still be running, and counts no freezes.
  const Json count = reading.value("freezes", Json{});
  std::string freezes;
  if (count.is_number() && count != 0) {
    freezes = fmt::format(", {}, the longest {:.0f} ms",
                          wear::counted(count.get<std::int64_t>(), {"freeze", "freezes"}),
                          reading["longest_freeze_ms"].get<double>());
  }
  const std::string tracking = tracking_in(reading);
  if (reading["verdict"] == "too_few") return "too few reports; keep moving" + freezes + tracking;
  if (reading["verdict"] == "too_slow")
    return "too slow to fill every report; move faster" + freezes + tracking;
  return fmt::format("{:.1f} Hz ({}), jitter {:.3f} ms, {} missed, {} lost{}{}",
                     reading["measured_hz"].get<double>(),
                     nominal.is_null() ? "no standard rate" : "nominal " + nominal.dump(),
                     reading["intervals"]["jitter"].get<double>(), reading["missed"].dump(),
                     reading["lost"].dump(), count == 0 ? ", no freezes" : freezes, tracking);
}

}  // namespace detent::api
