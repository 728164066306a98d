#include "service/services.hpp"

#include "store/open.hpp"

namespace detent::service {

Services::Services(EventLoop& event_loop, const std::filesystem::path& database,
                   platform::Notifier* notifier, std::string program)
    : loop{event_loop},
      reader{store::open_database(database)},
      journal{loop, store::open_database(database), feed},
      registry{reader, journal, feed, std::move(program)},
      alerts{reader, loop, journal, registry, feed, notifier},
      monitoring{reader, loop, journal, registry, alerts, feed},
      upkeep{reader, journal, registry, alerts, monitoring, feed} {}

void Services::finish(Journal::Done done) {
  monitoring.settle();
  journal.flush(std::move(done));
}

}  // namespace detent::service
