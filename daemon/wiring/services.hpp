#pragma once

#include <filesystem>

#include "api/routes/routes.hpp"
#include "api/views/result_views.hpp"
#include "service/desktop/overview.hpp"
#include "service/desktop/reminders.hpp"
#include "service/devices/connection_watch.hpp"
#include "service/devices/permits.hpp"
#include "service/hands_on/results.hpp"
#include "service/history/storage_watch.hpp"
#include "service/history/transfer.hpp"
#include "service/watch/device_actions.hpp"
#include "service/watch/hands_off_watch.hpp"
#include "service/watch/questions.hpp"
#include "service/watch/rate_sampler.hpp"
#include "service/watch/reconciler.hpp"
#include "service/watch/rest_watch.hpp"
#include "service/watch/stutter_watch.hpp"

namespace detent::wiring {

// Builds the services in order and keeps them alive. Each takes only the others that it needs. All
// of them belong to the loop's thread, and the loop must not run once they are gone.
struct Services {
  Services(service::EventLoop& event_loop, const std::filesystem::path& database,
           service::Environment system);

  // Each group of routes gets the one or two services that it needs.
  api::Routes routes();

  // Decides on the last ticks, then stores everything.
  void finish(service::Journal::Done done);

  service::GatedLoop loop;
  service::Environment environment;
  service::LiveFeed feed;
  service::KeyChannel keystrokes;
  service::History history;
  service::Journal journal{loop, history.path(), feed, environment.restore_folder};
  service::BackgroundWork background{loop.ungated()};
  service::Transfer transfer{loop, history, journal, background, feed, environment};
  service::Registry registry{history, loop, journal, feed, environment.permit};
  service::Alerts alerts{history, loop, journal, registry, feed, environment};
  service::Monitoring monitoring{history, loop, journal, registry, feed, keystrokes};
  service::Facts facts{history, loop, journal, registry, monitoring, feed};
  service::Preferences preferences{history,    journal, registry,
                                   monitoring, feed,    environment.autostart};
  service::Questions questions{loop, registry, facts, feed, environment};
  service::ConnectionWatch connections{loop, registry, feed};
  service::Batteries batteries{history, loop, journal, registry, feed, environment};
  service::Permits permits{loop, registry, feed, environment};
  service::Repairs repairs{history, loop, journal, registry, facts, feed, environment};
  service::Relief relief{loop, registry, repairs, feed, environment};
  service::Verdicts verdicts{loop, registry, facts, alerts, batteries, relief};
  service::Reconciler reconciler{history, loop, registry, monitoring, facts, alerts, repairs, feed};
  service::Overview overview{loop,    journal,   registry,    monitoring, verdicts,
                             repairs, batteries, preferences, environment};
  service::Reminders reminders{history, loop, journal, overview, preferences, feed};
  service::DeviceActions device_actions{history, loop,       journal, transfer, registry,
                                        alerts,  monitoring, facts,   feed,     environment};
  service::RateSampler rate_sampler{
      loop, registry, feed, environment.may_sample_rates ? environment.open_reports : nullptr};
  service::StutterWatch stutter_watch{loop, registry, feed, environment};
  service::RestWatch rest_watch{history,   loop, journal,     registry,         facts,
                                batteries, feed, environment, api::rest_details};
  service::HandsOffWatch hands_off_watch{
      history, loop, registry,   monitoring,  facts,
      alerts,  feed, keystrokes, environment, api::watch_details};
  service::Session session{loop, registry, feed, keystrokes, environment};
  service::Results results{history, loop, registry, facts};
  service::StorageWatch storage_watch{loop, journal, background, environment};
};

}  // namespace detent::wiring
