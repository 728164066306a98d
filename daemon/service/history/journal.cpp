#include "service/history/journal.hpp"

#include <spdlog/spdlog.h>

#include <future>
#include <utility>

#include "store/events.hpp"
#include "store/open.hpp"
#include "store/packing.hpp"
#include "wear/parts.hpp"

namespace detent::service {
namespace {

constexpr std::chrono::milliseconds commit_delay{59'800};
constexpr std::size_t most_events_a_row = 4096;

}  // namespace

Journal::Journal(GatedLoop& loop, const std::filesystem::path& database, const LiveFeed& feed,
                 const std::function<void()>& restore_folder)
    : Journal{loop, store::open_database(database), feed, restore_folder} {}

Journal::Journal(GatedLoop& loop, store::Database db, const LiveFeed& feed,
                 const std::function<void()>& restore_folder)
    : loop_{loop},
      feed_{feed},
      database_{db.path()},
      retention_{store::load_retention(db)},
      clock_{db, loop.utc_now(), loop.now()},
      within_a_minute_{loop.make_timer([this] { end_minute(); })},
      at_once_{loop.make_timer([this] { flush(); })},
      writer_{std::move(db),
              {restore_folder, [this] { loop_.post([this] { rescued.publish(); }); }}} {
  at_once_->start({});  // the first commit deletes what has expired
}

void Journal::add_events(DeviceId device, std::span<const input::Event> events) {
  std::vector<input::Event>& held = events_[device];
  for (const input::Event& event : events) {
    if (event.type != input::EventType::motion) held.push_back(event);
  }
  if (held.size() >= most_events_a_row) {
    gather_events(device, std::exchange(held, {}));
    at_once_->start({});
  }
  commit_within_a_minute();
}

void Journal::add_counts(DeviceId device, wear::Part part, input::UtcTime at,
                         const wear::Counts& counts) {
  counts_[{device, part, std::chrono::floor<std::chrono::hours>(at), loop_.day_of(at)}] += counts;
  commit_within_a_minute();
}

void Journal::set_judge(DeviceId device, wear::Part part, const wear::JudgeMemory& memory) {
  judges_[{device, part}] = memory;
  commit_within_a_minute();
}

void Journal::commit_within_a_minute() { within_a_minute_->start(commit_delay); }

void Journal::note_repair(DeviceId device, const Repair& repair) {
  keep_latest(fmt::format("repair {}", device), store::save_repair, device, repair);
}

void Journal::note_progress(const Note& fix) {
  keep_latest(fmt::format("note {}", fix.id), store::save_note, fix);
}

void Journal::note_progress(const KeptFinding& kept) {
  const wear::Finding& found = kept.finding;
  keep_latest(fmt::format("finding {} {} {}", found.result, found.part.name(), found.fault.name()),
              store::save_finding, kept);
}

void Journal::note_battery(DeviceId device, const BatteryDay& level) {
  keep_latest(fmt::format("battery {} {}", device, level.day.time_since_epoch().count()),
              store::save_battery_day, device, level, true);
}

void Journal::note_battery(DeviceId device, const std::vector<BatteryFaults>& faults) {
  keep_latest(fmt::format("battery faults {}", device), store::save_battery_faults, device, faults);
}

void Journal::note_resting_places(DeviceId device, const std::vector<wear::RestingPlace>& places) {
  keep_latest(fmt::format("rests {}", device), store::save_resting_places, device, places);
}

void Journal::add_fault(DeviceId device, wear::Part part, const wear::Fault& fault,
                        std::int64_t counted) {
  const input::UtcTime at = loop_.to_utc(fault.at);
  const input::LocalDay day = loop_.day_of(at);
  if (counted > 0) {
    add_detail([=, cause = fault.cause()](store::Database& db) {
      store::add_faults(db, device, part, day, cause, {.faults = counted});
    });
  } else if (fault.needs_owners_word) {
    add_detail([=, kind = fault.kind, doubts = fault.count](store::Database& db) {
      store::add_faults(db, device, part, day, {kind}, {.doubts = doubts});
    });
  }
  if (wear::spec_of(part).shape == wear::Shape::keys) return;
  add_detail([=](store::Database& db) {
    store::add_evidence(db, device, part, at, counted > 0 ? std::optional{day} : std::nullopt,
                        fault);
  });
}

void Journal::add_detail(Work work) {
  changes_.push_back({.apply = std::move(work), .is_expendable = true});
  commit_within_a_minute();
}

void Journal::add_now(Work work) {
  gather_changes();
  changes_.push_back({.apply = std::move(work)});
  at_once_->start({});
}

void Journal::delete_results_and_scrub() {
  add_now(store::delete_all_results);
  changes_.back().scrubs = true;
}

void Journal::set_retention(const store::Retention& retention) {
  retention_ = retention;
  prune_at_ = input::MonotonicTime::min();
  add_now(store::save_retention, retention);
}

void Journal::gather_events(DeviceId device, const std::vector<input::Event>& events) {
  if (events.empty()) return;
  add_detail([device, at = loop_.to_utc(events.front().at), packed = store::pack(events)](
                 store::Database& db) { store::add_events(db, device, at, packed); });
}

void Journal::gather_changes() {
  for (const auto& [device, events] : std::exchange(events_, {})) gather_events(device, events);
  for (auto& [row, work] : std::exchange(latest_, {}))
    changes_.push_back({.apply = std::move(work)});
  if (counts_.empty() && judges_.empty()) return;
  changes_.push_back({.apply = [counts = std::exchange(counts_, {}),
                                judges = std::exchange(judges_, {})](store::Database& db) {
    for (const auto& [key, added] : counts) store::add_counts(db, key, added);
    for (const auto& [key, memory] : judges) store::save_judge(db, key.first, key.second, memory);
  }});
}

void Journal::replace_stamp(const std::string& found, const std::string& next) {
  add_now([=](store::Database& db) {
    const auto stored = store::load_setting<std::string>(db, "stamp", "");
    if (found.empty() || found != stored) store::renew_sources(db);
    store::save_setting(db, "stamp", next);
  });
}

void Journal::end_minute(Done on_writer) {
  if (error_ || has_urgent_changes() || loop_.now() >= prune_at_)
    return submit(std::move(on_writer));
  gather_changes();
  within_a_minute_->cancel();
  writer_.submit_cheaply(std::exchange(changes_, {}), noting_the_outcome(std::move(on_writer)));
}

void Journal::flush(Done done) {
  loop_.when_open([this, then = std::move(done)] {
    submit([this, then](const store::CommitError& error) {
      if (then) loop_.post([then, error] { then(error); });
    });
  });
}

store::CommitError Journal::flush_and_wait() {
  gather_changes();
  const auto committed = std::make_shared<std::promise<store::CommitError>>();
  submit([committed](const store::CommitError& error) { committed->set_value(error); });
  return committed->get_future().get();
}

void Journal::flush_all(Done done) {
  gather_changes();
  flush(std::move(done));
}

// While writing fails, the counts stay here, where they add up in place and take no more room.
void Journal::submit(Done on_writer) {
  if (!error_) gather_changes();
  if (!error_ && loop_.now() >= prune_at_) {
    prune_at_ = loop_.now() + std::chrono::hours{1};
    const input::UtcTime now = retention_now();
    loop_.post([this] { pruning.publish(); });
    changes_.push_back(
        {.apply = [retention = retention_, now, clock = clock_](store::Database& db) {
          clock.save(db);
          store::prune(db, retention, now);
        }});
  }
  within_a_minute_->cancel();
  at_once_->cancel();
  writer_.submit(std::exchange(changes_, {}), noting_the_outcome(std::move(on_writer)));
}

Journal::Done Journal::noting_the_outcome(Done on_writer) {
  return [this, then = std::move(on_writer)](const store::CommitError& error) {
    loop_.post([this, error] { on_committed(error); });
    if (then) then(error);
  };
}

void Journal::on_committed(const store::CommitError& error) {
  if (error) commit_within_a_minute();
  if (std::exchange(error_, error) == error) return;
  if (error) spdlog::error("Cannot write the database: {}. Detent will keep trying.", *error);
  if (!error) at_once_->start({});  // for what was held back
  feed_.changes.publish(Subject::storage);
}

}  // namespace detent::service
