#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "api/body.hpp"
#include "api/routes/routes.hpp"
#include "api/views/views.hpp"
#include "service/devices/permits.hpp"
#include "service/watch/repairs.hpp"

namespace detent::api {

Json view(const service::RepairStatus& status) {
  const auto part_view = [](const service::RepairStatus::Part& one) {
    const bool is_button = one.sender != sender_of(input::EventType::wheel);
    return Json{
        {"part", view(repair::part_for(one.sender))},
        {"name", repair::label_of(one.sender)},
        {"strength", view(one.tuning.strength)},
        {"click_hold_by_hand", one.is_click_hold_by_hand},
        {"drag_hold_by_hand", one.is_drag_hold_by_hand},
        {"filtered", one.tuning.is_in_use()},
        {"switched_off", one.tuning.is_switched_off},
        {"quiet", one.is_quiet},
        {"rules", list_of(one.rules, [](wear::FaultKind kind) { return Json(kind.name()); })},
        {"dropped_today", one.dropped_today},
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
          {"paused", status.is_paused},
          {"not_confirmed", status.was_not_confirmed},
          {"problem", view(status.problem)}};
}

namespace {

using service::Repairs;

Response preview_repair(Repairs& repairs, const Call& call) {
  const auto strength = choose<repair::Strength>("strength", call.parameter("strength", "normal"));
  const wear::Part part = wear::Part::named(call.parameter("part", "wheel")).value_or(wear::Part{});
  if (part != wear::Part::keys && !repair::sender_for(part))
    throw BadRequest{R"("part" must be wheel, left, right, middle, back, forward or keys.)"};
  const repair::Trial trial = repairs.preview(call.ids[0], part, strength);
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
  return json_response({{"parts", parts},
                        {"warning", repairs.warning(call.ids[0])},
                        {"problem", view(repairs.obstacle())}});
}

Body repair_change_in(const Call& call) {
  return {call.body,
          {"on", "strength", "confirm", "parts", "keys", "filtered", "switched_off",
           "click_hold_ms", "drag_hold_ms"}};
}

bool turns_repair_off(const Call& call) {
  bool is_off = false;
  std::ignore = refusal_from([&] { is_off = !repair_change_in(call).boolean("on"); });
  return is_off;
}

std::vector<std::string> names_in(const Body& body, std::string_view field) {
  if (!body.has(field)) return {};
  const Json& list = body.get(field);
  if (!list.is_array() || list.size() > input::key_codes ||
      !std::ranges::all_of(list, &Json::is_string))
    throw BadRequest{fmt::format(R"("{}" must be a list of names.)", field)};
  return list;
}

std::optional<int> hold_in(const Body& body, std::string_view field) {
  if (!body.has(field)) return std::nullopt;
  if (body.is_null(field)) return 0;
  return static_cast<int>(body.integer(field, 1, repair::Tuning::longest_hold_by_hand_ms));
}

service::RepairWish wish_in(const Body& body) try {
  service::RepairWish wish{
      .needs_confirming = body.has("confirm") && body.boolean("confirm"),
      .parts = repair::senders_named(names_in(body, "parts"), names_in(body, "keys")),
      .is_filtered = !body.has("filtered") || body.boolean("filtered"),
      .click_hold_ms = hold_in(body, "click_hold_ms"),
      .drag_hold_ms = hold_in(body, "drag_hold_ms")};
  if (body.has("strength")) wish.strength = body.choice<repair::Strength>("strength");
  if (body.has("switched_off")) wish.is_switched_off = body.boolean("switched_off");
  const bool is_tuned = wish.click_hold_ms || wish.drag_hold_ms || !wish.is_filtered;
  if (wish.is_switched_off && (is_tuned || wish.strength))
    throw BadRequest{R"("switched_off" goes with no other change. Send that separately.)"};
  if (wish.parts.empty() && (is_tuned || wish.is_switched_off))
    throw BadRequest{"Name the parts or keys that this is for."};
  return wish;
} catch (const std::invalid_argument& unknown) {
  throw BadRequest{fmt::format("This cannot be repaired: {}.", unknown.what())};
}

Response switch_repair(Repairs& repairs, const Call& call) {
  const Body body = repair_change_in(call);
  const service::RepairWish wish = wish_in(body);
  body.boolean("on") ? repairs.turn_on(call.ids[0], wish) : repairs.turn_off(call.ids[0]);
  return json_response(view(repairs.status(call.ids[0])));
}

Response keep_repair(Repairs& repairs, const Call& call) {
  repairs.keep(call.ids[0]);
  return json_response(view(repairs.status(call.ids[0])));
}

Response pause_repair(Repairs& repairs, const Call& call) {
  repairs.set_paused(Body{call.body, {"paused"}}.boolean("paused"));
  return {.status = 204};
}

input::DeviceKind role_in(const Call& call) {
  return choose<input::DeviceKind>("role", call.parameter("role", "mouse"));
}

Response show_permission(service::Permits& permits, const Call& call) {
  const auto lack = permits.lack_of(call.ids[0], role_in(call));
  return json_response({{"needed", lack.has_value()},
                        {"consents", lack ? Json(lack->consents) : Json::array()},
                        {"command", lack ? Json(lack->command) : Json{}},
                        {"dialog", lack && lack->has_dialog}});
}

void ask_permission(service::Permits& permits, const Call& call, const Respond& respond) {
  permits.ask(call.ids[0], role_in(call), [respond](const std::optional<std::string>& failure) {
    respond(failure ? problem(409, *failure) : Response{.status = 204});
  });
}

}  // namespace

Routes repair_routes(Repairs& repairs, service::Permits& permits) {
  return {
      {"GET", "/devices/{id}/repair/preview", with(preview_repair, repairs), reads_history},
      {.method = "PATCH",
       .pattern = "/devices/{id}/repair",
       .handle = with(switch_repair, repairs),
       .reads_history = true,
       .is_urgent = turns_repair_off},
      {"POST", "/devices/{id}/repair/keep", with(keep_repair, repairs)},
      {"PATCH", "/repair", with(pause_repair, repairs)},
      {"GET", "/devices/{id}/permission", with(show_permission, permits)},
      {.method = "POST",
       .pattern = "/devices/{id}/permission",
       .handle_later = with(ask_permission, permits)},
  };
}

}  // namespace detent::api
