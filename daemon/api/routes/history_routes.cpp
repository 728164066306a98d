#include <nlohmann/json.hpp>

#include "api/body.hpp"
#include "api/routes/routes.hpp"
#include "api/views/views.hpp"
#include "service/watch/facts.hpp"
#include "wear/faults.hpp"
#include "wear/parts.hpp"
#include "wear/rate.hpp"
#include "wear/verdict.hpp"

namespace detent::api {
namespace {

using service::DeviceId;
using service::Facts;
using service::History;
using wear::Part;

// Throws NotFound.
DeviceId device_in(Facts& facts, const Call& call) {
  std::ignore = facts.health_of(call.ids[0], Part::wheel);
  return call.ids[0];
}

Part part_in(const Call& call) { return choose_part(call.parameter("part", "wheel")); }

Json period_view(const service::Period& period) {
  const auto* hour = std::get_if<input::UtcHour>(&period);
  return hour != nullptr ? view(input::UtcTime{*hour}) : view(std::get<input::LocalDay>(period));
}

Json point_view(const service::TrendPoint& point, Part part, bool is_judged) {
  const wear::Counts& counts = point.counts;
  const auto pool = is_judged ? point.pool : std::nullopt;
  Json json = object_with_room_for(9);
  json["start"] = period_view(point.start);
  json["uses"] = counts.all.uses;
  json["faults"] = counts.all.faults;
  json["uses_up"] = counts.up.uses;
  json["faults_up"] = counts.up.faults;
  json["pool"] = view(pool);
  json["score"] = pool ? view(wear::score_for(part, wear::rate_of(*pool).value)) : Json{};
  for (const auto& [kind, count] : point.kinds) {
    if (count.faults > 0) json["kinds"][std::string{kind.name()}] = count.faults;
    if (count.doubts > 0) json["doubts"][std::string{kind.name()}] = count.doubts;
  }
  return json;
}

Json mark_view(const service::Mark& mark) {
  const wear::Health found = wear::with_findings(
      {.part = mark.faults.empty() ? Part{} : mark.faults.front().part}, mark.faults);
  return {{"kind", mark.kind},
          {"id", mark.id},
          {"at", view(mark.at)},
          {"score", view(mark.score)},
          {"offset", view(mark.offset)},
          {"sentence", found.findings.empty() ? "" : wear::verdict_for(found).sentence}};
}

Json outlook_view(const wear::Outlook& outlook) {
  Json failing;
  if (outlook.failing) {
    failing = {{"earliest", view(outlook.failing->earliest)},
               {"latest", view(outlook.failing->latest)}};
  }
  return {{"direction", view(outlook.direction)},
          {"failing", failing},
          {"days", outlook.days},
          {"fixed_on", view(outlook.fixed_on)},
          {"before_fix", view(outlook.before_fix)},
          {"last_used_on", view(outlook.last_used_on)}};
}

Response show_trend(History& history, Facts& facts, const Call& call) {
  const DeviceId device = device_in(facts, call);
  const Part part = part_in(call);
  const auto range = choose<service::Range>("range", call.parameter("range", "month"));
  const service::Trend trend = history.trend(device, part, range);
  const wear::Health health = facts.health_of(device, part);
  const wear::State state = health.state;
  const bool is_judged = health.state_in_use != wear::State::not_applicable;

  wear::Outlook outlook;
  if (is_judged) outlook = history.outlook(device, part);
  if (state == wear::State::failing) outlook.failing.reset();

  Json points = Json::array();
  for (const service::TrendPoint& point : trend.points) {
    points.push_back(point_view(point, part, is_judged));
  }
  Json kinds = Json::array();
  for (const wear::FaultKind kind : trend.kinds) kinds.push_back(view(kind));
  const auto& [all, up] = trend.total;
  Json answer{{"step", view(trend.step)},
              {"first", period_view(trend.first)},
              {"last", period_view(trend.last)},
              {"total", view(all)},
              {"up", view(up)},
              {"down", view(wear::Tally{all.uses - up.uses, all.faults - up.faults})},
              {"kinds", kinds},
              {"marks", list_of(trend.marks, mark_view)},
              {"outlook", outlook_view(outlook)}};
  // The long list comes last, so that it is not copied when the object grows.
  answer["points"] = std::move(points);
  return json_response(answer);
}

Response show_worst(History& history, Facts& facts, const Call& call) {
  constexpr int count = 8;
  const auto device = device_in(facts, call);
  const Part part = part_in(call);
  const std::string fault{call.parameter("fault", "")};
  if (fault.empty()) return json_response(view(history.worst_evidence(device, part, count)));

  std::vector<std::string_view> kinds;
  for (const wear::FaultSpec* row : wear::faults_of(part)) kinds.push_back(row->fault.name());
  const wear::FaultKind kind{kinds[choose("fault", fault, kinds)]};
  return json_response(view(history.latest_evidence(device, part, kind, count)));
}

Response show_filter(History& history, Facts& facts, const Call& call) {
  const wear::FilterAdvice advice = history.filter_advice(device_in(facts, call), part_in(call));
  Json windows = Json::array();
  for (const wear::FilterWindow& filter : advice.windows) {
    windows.push_back({{"ms", input::to_ms(filter.window)},
                       {"glitches_caught", filter.glitches_caught},
                       {"reversals_swallowed", filter.reversals_swallowed},
                       {"recommended", filter.window == advice.recommended}});
  }
  return json_response(
      {{"glitches", advice.glitches}, {"reversals", advice.reversals}, {"windows", windows}});
}

Response list_keys(History& history, Facts& facts, const Call& call) {
  Json list = Json::array();
  for (const service::KeyHistory& key : history.keys(device_in(facts, call))) {
    list.push_back(
        {{"code", key.key},
         {"name", input::key_name(key.key)},
         {"faults", key.faults},
         {"first_day", view(key.first_day)},
         {"last_day", view(key.last_day)},
         {"fault", view(key.fault)},
         {"other_name", key.other_key != 0 ? view(input::key_name(key.other_key)) : Json{}}});
  }
  return json_response(list);
}

}  // namespace

Routes history_routes(History& history, Facts& facts) {
  return {
      {"GET", "/devices/{id}/trend", with(show_trend, history, facts), reads_history},
      {"GET", "/devices/{id}/evidence", with(show_worst, history, facts), reads_history},
      {"GET", "/devices/{id}/filter", with(show_filter, history, facts), reads_history},
      {"GET", "/devices/{id}/keys", with(list_keys, history, facts), reads_history},
  };
}

}  // namespace detent::api
