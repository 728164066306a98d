#include <nlohmann/json.hpp>

#include "api/body.hpp"
#include "api/routes/routes.hpp"
#include "api/views/views.hpp"
#include "input/text.hpp"
#include "service/desktop/overview.hpp"
#include "service/watch/device_actions.hpp"

namespace detent::api {
namespace {

using service::DeviceActions;
using service::Overview;

// Where the verdict is withheld, what was known stays in `last_known`.
Json health_view(const Overview& overview, const service::DeviceStatus& device,
                 const wear::Health& known) {
  const service::CaptureStatus& status = device.heard;
  const wear::Health shown = service::as_shown(known, status);
  const bool is_withheld = shown.state != known.state && known.state == wear::State::healthy;
  Json json = view(shown, overview.verdicts().of(device.device.id, shown));
  if (shown.state != known.state && status.is_wheel_silent()) {
    json["verdict"]["meaning"] = "Detent cannot read this wheel.";
  }
  json["repaired"] = overview.verdicts().relief().is_repaired(device.device.id, known.part);
  json["last_known"] =
      is_withheld ? Json{{"state", view(known.state)}, {"score", view(known.score)}} : Json{};
  return json;
}

Json device_view(const Overview& overview, const service::DeviceStatus& status) {
  const service::Device& device = status.device;
  const Json health =
      list_of(status.health, [&](const auto& part) { return health_view(overview, status, part); });
  Json battery;
  if (status.battery)
    battery = {{"percent", status.battery->percent}, {"rough", status.battery->is_rough}};
  return {{"id", device.id},
          {"name", device.name()},
          {"kind", view(device.description.kind)},
          {"roles", view(status.roles)},
          {"unused", status.is_unused},
          {"capture", view(status.heard.capture)},
          {"health", health},
          {"problem", view(status.heard.problem)},
          {"remapping", view(status.heard.remapping)},
          {"maker", device.description.maker},
          {"product", device.description.name},
          {"identities", view(device.identities)},
          {"virtual", device.description.is_virtual},
          {"simulated", device.is_simulated()},
          {"muted", device.muted},
          {"ignored", device.ignored},
          {"retired", device.retired},
          {"first_seen", view(device.first_seen)},
          {"last_seen", view(device.last_seen)},
          {"purchased_on", view(device.purchased_on)},
          {"warranty_months", view(device.warranty_months)},
          {"warranty_ends_on", view(device.warranty_end())},
          {"rated_presses", view(device.rated_presses)},
          {"polling_hz", view(device.polling_hz)},
          {"connected_by", view(status.connected_by)},
          {"battery", battery},
          {"overflows", status.overflows},
          {"repair", view(status.repair)}};
}

Response list_devices(Overview& overview, const Call& /*call*/) {
  return json_response(list_of(overview.devices(), with(device_view, overview)));
}

Response show_device(Overview& overview, const Call& call) {
  return json_response(device_view(overview, overview.device(call.ids[0])));
}

Response edit_device(Overview& overview, DeviceActions& actions, const Call& call) {
  service::Device device = actions.get(call.ids[0]);
  const Body body{call.body,
                  {"name", "muted", "ignored", "purchased_on", "warranty_months", "rated_presses"}};
  body.update("name", device.nickname,
              [&](auto field) { return input::printable(body.text(field, 100)); });
  if (device.nickname == "" || device.nickname == device.description.name) device.nickname.reset();
  if (body.has("muted")) device.muted = body.boolean("muted");
  if (body.has("ignored")) device.ignored = body.boolean("ignored");
  body.update("purchased_on", device.purchased_on, [&](auto field) {
    const input::LocalDay day = body.day(field);
    if (day > actions.clock().today()) {
      throw BadRequest{"\"purchased_on\" must not be in the future."};
    }
    if (day < input::LocalDay{std::chrono::year{1990} / 1 / 1}) {
      throw BadRequest{"\"purchased_on\" must not be before 1990."};
    }
    return day;
  });
  body.update("warranty_months", device.warranty_months,
              [&](auto field) { return body.integer(field, 1, 240); });
  body.update("rated_presses", device.rated_presses,
              [&](auto field) { return body.integer(field, 1, 1'000'000'000); });
  actions.edit(device);
  return show_device(overview, call);
}

service::Transfer::Finished showing_device(Overview& overview, const Call& call,
                                           const Respond& respond) {
  return responding<bool>(respond,
                          [&overview, call](bool /*done*/) { return show_device(overview, call); });
}

void merge_device(Overview& overview, DeviceActions& actions, const Call& call,
                  const Respond& respond) {
  const Body body{call.body, {"from"}};
  actions.merge(body.id("from"), call.ids[0], showing_device(overview, call, respond));
}

Response preview_merge(DeviceActions& actions, const Call& call) {
  const auto [device, state] = actions.preview_merge(call.ids[1], call.ids[0]);
  return json_response({{"name", device.name()},
                        {"state", view(state)},
                        {"muted", device.muted},
                        {"ignored", device.ignored},
                        {"warranty_ends_on", view(device.warranty_end())}});
}

void restore_device(Overview& overview, DeviceActions& actions, const Call& call,
                    const Respond& respond) {
  const Body body{call.body, {"merge"}};
  actions.restore(call.ids[0], body.boolean("merge"), showing_device(overview, call, respond));
}

Response replace_device(Overview& overview, DeviceActions& actions, const Call& call) {
  const service::DeviceId fresh = actions.replace(call.ids[0]);
  return json_response(device_view(overview, overview.device(fresh)), 201);
}

Response forget_device(DeviceActions& actions, const Call& call) {
  actions.forget(call.ids[0]);
  return {.status = 204};
}

}  // namespace

Routes device_routes(Overview& overview, DeviceActions& actions) {
  return {
      {"GET", "/devices", with(list_devices, overview)},
      {"GET", "/devices/{id}", with(show_device, overview)},
      {"PATCH", "/devices/{id}", with(edit_device, overview, actions)},
      {"DELETE", "/devices/{id}", with(forget_device, actions)},
      {.method = "POST",
       .pattern = "/devices/{id}/merge",
       .handle_later = with(merge_device, overview, actions)},
      {"GET", "/devices/{id}/merge/{id}", with(preview_merge, actions), reads_history},
      {.method = "POST",
       .pattern = "/devices/{id}/restore",
       .handle_later = with(restore_device, overview, actions)},
      {"POST", "/devices/{id}/replace", with(replace_device, overview, actions)},
  };
}

}  // namespace detent::api
