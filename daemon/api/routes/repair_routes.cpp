#include <nlohmann/json.hpp>

#include "api/body.hpp"
#include "api/routes/routes.hpp"
#include "api/views/views.hpp"
#include "service/watch/repairs.hpp"

namespace detent::api {

Json view(const service::RepairStatus& status) {
  const auto part_view = [](const service::RepairStatus::Part& one) {
    const bool is_button = one.part != wear::Part::wheel;
    return Json{{"part", view(one.part)},
                {"filtered", one.tuning.is_on},
                {"dropped", one.dropped},
                {"click_hold_ms", is_button ? Json(one.tuning.click_hold_ms) : Json{}},
                {"drag_hold_ms", is_button ? Json(one.tuning.drag_hold_ms) : Json{}}};
  };
  const auto node_view = [](const service::RepairStatus::Node& one) {
    return Json{{"node", one.path},
                {"state", view(one.state)},
                {"raised_priority", one.has_priority},
                {"interruptions", one.interruptions}};
  };
  const auto& left = status.confirm_within;
  return {{"on", status.state != service::RepairState::off},
          {"state", view(status.state)},
          {"text", service::words_for(status)},
          {"since", view(status.since)},
          {"strength", view(status.strength)},
          {"parts", list_of(status.parts, part_view)},
          {"nodes", list_of(status.nodes, node_view)},
          {"confirm_within_s", left ? Json(std::max(0.0, input::to_ms(*left) / 1000)) : Json{}},
          {"not_confirmed", status.was_not_confirmed},
          {"problem", view(status.problem)}};
}

namespace {

using service::Repairs;

Response preview_repair(Repairs& repairs, const Call& call) {
  const auto strength = choose<repair::Strength>("strength", call.parameter("strength", "normal"));
  const repair::Trial trial = repairs.preview(call.ids[0], strength);
  Json parts = Json::array();
  for (const input::EventType type : repair::covered) {
    if (!trial.plan[type].is_on) continue;
    const repair::Effect& effect = trial.effects[type];
    parts.push_back({{"part", view(repair::part_for(type))},
                     {"events", effect.events},
                     {"false_events", effect.false_events},
                     {"false_removed", effect.false_removed},
                     {"true_lost", effect.true_lost},
                     {"delayed", effect.delayed},
                     {"longest_delay_ms", input::to_ms(effect.longest_delay)}});
  }
  return json_response(
      {{"parts", parts}, {"warning", repairs.warning()}, {"problem", view(repairs.obstacle())}});
}

Body repair_change_in(const Call& call) { return {call.body, {"on", "strength", "confirm"}}; }

bool turns_repair_off(const Call& call) {
  bool is_off = false;
  std::ignore = refusal_from([&] { is_off = !repair_change_in(call).boolean("on"); });
  return is_off;
}

Response switch_repair(Repairs& repairs, const Call& call) {
  const Body body = repair_change_in(call);
  Repairs::Wish wish{.needs_confirming = body.has("confirm") && body.boolean("confirm")};
  if (body.has("strength")) wish.strength = body.choice<repair::Strength>("strength");
  body.boolean("on") ? repairs.turn_on(call.ids[0], wish) : repairs.turn_off(call.ids[0]);
  return json_response(view(repairs.status(call.ids[0])));
}

Response keep_repair(Repairs& repairs, const Call& call) {
  repairs.keep(call.ids[0]);
  return json_response(view(repairs.status(call.ids[0])));
}

}  // namespace

Routes repair_routes(Repairs& repairs) {
  return {
      {"GET", "/devices/{id}/repair/preview", with(preview_repair, repairs), reads_history},
      {.method = "PATCH",
       .pattern = "/devices/{id}/repair",
       .handle = with(switch_repair, repairs),
       .reads_history = true,
       .is_urgent = turns_repair_off},
      {"POST", "/devices/{id}/repair/keep", with(keep_repair, repairs)},
  };
}

}  // namespace detent::api
