#include "wiring/services.hpp"

namespace detent::wiring {

Services::Services(service::EventLoop& event_loop, const std::filesystem::path& database,
                   service::Environment system)
    : loop{event_loop}, environment{std::move(system)}, history{database, loop} {
  journal.rescued.listen([this] { history.reopen(); });
}

api::Routes Services::routes() {
  api::Routes all;
  for (const api::Routes& group :
       {api::status_routes(overview, alerts), api::part_routes(), api::settings_routes(preferences),
        api::stored_routes(history, device_actions), api::device_routes(overview, device_actions),
        api::history_routes(history, facts), api::note_routes(device_actions),
        api::alert_routes(alerts, verdicts), api::repair_routes(repairs, permits),
        api::hands_off_routes(hands_off_watch), api::connection_routes(stutter_watch, batteries),
        api::hands_on_routes(session, results, verdicts),
        api::checkup_routes(results, device_actions, verdicts),
        api::transfer_routes(transfer, background), api::bug_report_routes(transfer, overview)}) {
    all.insert(all.end(), group.begin(), group.end());
  }
  return all;
}

void Services::finish(service::Journal::Done done) {
  monitoring.settle();
  repairs.collect();
  registry.note_seen(loop.utc_now());
  journal.flush_all(std::move(done));
}

}  // namespace detent::wiring
