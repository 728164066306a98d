#include "api/views/views.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "wear/rate.hpp"

namespace detent::api {

Json view(input::UtcTime time) { return input::format_time(time); }
Json view(input::LocalDay day) { return input::format_day(day); }
Json view(wear::Part part) { return part.name(); }
Json view(wear::FaultKind kind) { return kind.is_given() ? Json(kind.name()) : Json{}; }
Json view(std::string_view text) { return text; }
Json object_with_room_for(std::size_t fields) {
  Json object = Json::object();
  object.get_ref<Json::object_t&>().reserve(fields);
  return object;
}

Json view(double number) { return std::round(number * 1000) / 1000; }
Json view(int number) { return number; }
Json view(std::int64_t number) { return number; }

Json view(wear::Tally tally) {
  Json json = object_with_room_for(3);
  json["uses"] = tally.uses;
  json["faults"] = tally.faults;
  Json& likely = json["rate"];
  if (tally.uses > 0) {
    const wear::Rate rate = wear::rate_of(tally);
    likely = object_with_room_for(3);
    likely["value"] = view(rate.value);
    likely["low"] = view(rate.low);
    likely["high"] = view(rate.high);
  }
  return json;
}

Json view(const wear::FaultSpec* fault) {
  if (fault == nullptr) return {};
  return {{"kind", view(fault->fault)}, {"guide", fault->guide}, {"test", fault->test}};
}

Json view(const wear::Verdict& verdict) {
  return {{"headline", verdict.headline},
          {"meaning", verdict.meaning},
          {"advice", verdict.advice},
          {"relief", verdict.relief},
          {"fault", view(verdict.fault)}};
}

Json view(const wear::Finding& found) {
  return {{"part", view(found.part)},
          {"fault", view(found.fault)},
          {"state", view(found.state)},
          {"score", found.score},
          {"names", wear::names_in(found.controls)},
          {"detail", found.detail},
          {"dead_zone", view(found.dead_zone)},
          {"origin", view(found.origin)}};
}

Json view(const input::Identity& identity) {
  return {{"model", identity.model}, {"serial", identity.serial}, {"port", identity.port}};
}

Json view(const input::Role& role) {
  return {{"kind", view(role.kind)}, {"access", view(role.access)}, {"nodes", role.nodes}};
}

Json view(const wear::Health& health, const wear::Verdict& verdict) {
  Json findings = Json::array();
  for (const wear::Finding& found : health.findings) {
    Json& one = findings.emplace_back(view(found));
    one["sentence"] =
        wear::verdict_for(wear::with_findings({.part = found.part}, {&found, 1})).sentence;
    if (found.result != 0) one.update({{"result_id", found.result}, {"at", view(found.at)}});
  }
  Json kinds = Json::array();
  for (const wear::FaultInUse& fault : health.faults_in_use) kinds.push_back(view(fault.kind));
  return {{"part", view(health.part)},
          {"state", view(health.state)},
          {"score", view(health.score)},
          {"uses", health.lifetime.uses},
          {"faults", health.lifetime.faults},
          {"kinds", kinds},
          {"recent_rate", view(health.rate)},
          {"symptom", verdict.symptom},
          {"verdict", view(verdict)},
          {"question", view(health.question)},
          {"asks_about", view(wear::spec_of(health.part, health.asks_about.kind))},
          {"note", health.note},
          {"findings", findings}};
}

Json view(const service::Problem& problem) {
  return {{"cause", view(problem.cause)},
          {"message", problem.message},
          {"command", view(problem.command)}};
}

Json view(const wear::Evidence& evidence) {
  Json events = Json::array();
  for (std::size_t i = 0; i < evidence.events.size(); ++i) {
    const input::Event& event = evidence.events[i];
    events.push_back(
        {{"ms", input::to_ms(event.at - evidence.events.front().at)},
         {"value", event.value},
         {"fault", i >= evidence.first_false && i < evidence.first_false + evidence.false_count}});
  }
  return events;
}

Json view(const service::Exhibit& exhibit) {
  return {
      {"at", view(exhibit.at)}, {"fault", view(exhibit.fault)}, {"events", view(exhibit.evidence)}};
}

}  // namespace detent::api
