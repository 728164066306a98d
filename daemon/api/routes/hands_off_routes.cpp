#include <nlohmann/json.hpp>

#include "api/body.hpp"
#include "api/routes/routes.hpp"
#include "api/views/views.hpp"
#include "service/watch/hands_off_watch.hpp"

namespace detent::api {
namespace {

using service::HandsOffWatch;

Json seen_view(const HandsOffWatch::Seen& seen) {
  return {{"device_id", seen.device},
          {"part", view(seen.part)},
          {"fault", view(seen.fault)},
          {"sure", seen.is_sure},
          {"sentence", seen.sentence}};
}

Response show_hands_off(HandsOffWatch& watcher, const Call& /*call*/) {
  Json json{{"running", nullptr}, {"finished", nullptr}};
  if (const auto& watch = watcher.running())
    json["running"] = {{"began_at", view(watch->began_at)}, {"minutes", watch->length.count()}};
  if (const auto& watch = watcher.finished()) {
    json["finished"] = {{"began_at", view(watch->began_at)},
                        {"minutes", watch->length.count()},
                        {"watched_seconds", view(input::to_ms(watch->watched) / 1000)},
                        {"outcome", view(watch->outcome)},
                        {"summary", watch->summary},
                        {"seen", list_of(watch->seen, seen_view)}};
  }
  return json_response(json);
}

Response start_hands_off(HandsOffWatch& watcher, const Call& call) {
  const Body body{call.body, {"minutes"}};
  watcher.start(std::chrono::minutes{body.integer("minutes", 1, HandsOffWatch::longest.count())});
  return show_hands_off(watcher, call);
}

Response stop_hands_off(HandsOffWatch& watcher, const Call& call) {
  watcher.stop();
  return show_hands_off(watcher, call);
}

}  // namespace

Routes hands_off_routes(HandsOffWatch& watch) {
  return {
      {"GET", "/hands-off-watch", with(show_hands_off, watch)},
      {"POST", "/hands-off-watch", with(start_hands_off, watch)},
      {"DELETE", "/hands-off-watch", with(stop_hands_off, watch)},
  };
}

}  // namespace detent::api
