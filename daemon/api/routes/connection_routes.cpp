#include <nlohmann/json.hpp>

#include "api/body.hpp"
#include "api/routes/routes.hpp"
#include "api/views/views.hpp"
#include "service/devices/batteries.hpp"
#include "service/watch/stutter_watch.hpp"

namespace detent::api {
namespace {

using service::StutterWatch;

Json watch_view(const StutterWatch& watcher, const StutterWatch::Watch& watch) {
  Json devices = Json::array();
  for (const auto& [device, count] : watch.counts) {
    devices.push_back({{"device_id", device},
                       {"freezes", count.freezes},
                       {"longest_freeze_ms",
                        count.freezes > 0 ? view(input::to_ms(count.longest_freeze)) : Json{}},
                       {"drop_outs", count.drop_outs},
                       {"moved_seconds", view(input::to_ms(count.moved_for) / 1000)}});
  }
  return {{"began_at", view(watch.began_at)},
          {"minutes", watch.length.count()},
          {"summary", watcher.summary_of(watch)},
          {"devices", devices}};
}

Response show_watches(StutterWatch& watcher, const Call& /*call*/) {
  const auto& running = watcher.running();
  return json_response({{"running", running ? watch_view(watcher, *running) : Json{}},
                        {"finished", list_of(watcher.finished(), with(watch_view, watcher))}});
}

Response start_watch(StutterWatch& watcher, const Call& call) {
  const Body body{call.body, {"minutes", "device_id"}};
  std::optional<service::DeviceId> subject;
  if (body.has("device_id")) subject = body.id("device_id");
  watcher.start(subject, std::chrono::minutes{body.integer("minutes", 1, 60)});
  return show_watches(watcher, call);
}

Response stop_watch(StutterWatch& watcher, const Call& call) {
  watcher.stop();
  return show_watches(watcher, call);
}

Response list_battery_levels(service::Batteries& batteries, const Call& call) {
  Json list = Json::array();
  for (const auto& [day, percent, last] : batteries.days(call.ids[0]))
    list.push_back({{"day", view(day)}, {"percent", percent}});
  return json_response(list);
}

}  // namespace

Routes connection_routes(StutterWatch& watch, service::Batteries& batteries) {
  return {
      {"GET", "/stutter-watch", with(show_watches, watch)},
      {"POST", "/stutter-watch", with(start_watch, watch)},
      {"DELETE", "/stutter-watch", with(stop_watch, watch)},
      {"GET", "/devices/{id}/battery", with(list_battery_levels, batteries), reads_history},
  };
}

}  // namespace detent::api
