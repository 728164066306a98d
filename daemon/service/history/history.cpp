#include "service/history/history.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <ostream>
#include <utility>

#include "recordings/detent_csv.hpp"
#include "service/runtime/refusal.hpp"
#include "store/events.hpp"
#include "store/open.hpp"
#include "wear/parts.hpp"

namespace detent::service {
namespace {

// Gives a recording's rows their times, which count from its first event.
struct RowClock {
  std::string rows_of(const auto& events) {
    std::string rows;
    for (input::Event event : events) {
      // Where the wall clock stepped back, the recording goes on from where it was.
      origin = std::min(origin.value_or(input::Duration::max()), event.at - latest);
      latest = event.at -= *origin;
      recordings::append_csv_row(rows, event);
    }
    return rows;
  }

  std::optional<input::Duration> origin;
  input::MonotonicTime latest;
};

}  // namespace

History::History(const std::filesystem::path& database, const EventLoop& loop)
    : path_{database}, db_{store::open_database(database)}, loop_{loop} {
  load_ids();
}

void History::reopen() {
  const store::Database old = std::exchange(db_, store::open_database(path_));
}

// A fix's note counts the uses after it exactly, but only until the next fix, and only the first
// 10,000. The daily counts go on, but leave out the day of the fix. Either can only be too low, so
// the larger is taken.
std::int64_t History::uses_since(const Note& fix) {
  std::int64_t by_notes = 0;
  for (const Note& note : notes(fix.device)) {
    if (note.part == fix.part && note.is_fix() && note.at >= fix.at) by_notes += note.after.uses;
  }
  std::int64_t by_days = 0;
  const input::LocalDay next_day = loop_.day_of(fix.at) + std::chrono::days{1};
  for (const auto& [day, counts] : daily_counts(fix.device, fix.part, next_day))
    by_days += counts.all.uses;
  return std::max(by_notes, by_days);
}

EventsFrom History::start_of_recent_use(DeviceId device) {
  return store::start_of_recent_use(db_, device, loop_.utc_now());
}

void History::replay_events(DeviceId device, EventsFrom from,
                            const std::function<void(std::span<const input::Event>)>& take) {
  store::replay_events(db_, device, from, take);
}

void History::load_ids() {
  for (const char* table : {"devices", "alerts", "notes", "test_results"})
    last_ids_[table] = db_.last_id(table);
}

Archive History::archive() {
  Archive archive = store::archive_of(db_);
  archive.exported_at = input::format_time(loop_.utc_now());
  return archive;
}

void History::write_recording(DeviceId device, std::ostream& text) {
  const std::vector<Device> all = devices();
  const auto found = std::ranges::find(all, device, &Device::id);
  if (found == all.end()) throw NotFound{fmt::format("There is no device {}.", device)};
  // A receiver that is taken for a keyboard may serve a mouse too.
  const bool has_pointed = std::ranges::any_of(judges(device), [](const auto& judge) {
    const wear::Shape shape = wear::spec_of(judge.first).shape;
    return (shape == wear::Shape::wheel || shape == wear::Shape::button) &&
           judge.second.lifetime.uses > 0;
  });
  if (found->description.kind == input::DeviceKind::keyboard && !has_pointed) {
    throw Conflict{fmt::format(
        "\"{}\" is a keyboard. Keys are never stored, so they are never exported.", found->name())};
  }

  const auto write_heading = [&](std::optional<input::UtcTime> start) {
    text << recordings::csv_heading(found->name(), start);
  };
  RowClock clock;
  store::replay_events(db_, device, {}, [&](std::span<const input::Event> events) {
    if (!clock.origin) write_heading(input::UtcTime{events.front().at.time_since_epoch()});
    text << clock.rows_of(events);
  });
  if (!clock.origin) write_heading({});
}

std::string History::latest_rows(DeviceId device, std::size_t most) {
  std::deque<input::Event> latest;
  store::replay_events(db_, device, {}, [&](std::span<const input::Event> events) {
    latest.insert(latest.end(), events.begin(), events.end());
    if (latest.size() > most)
      latest.erase(latest.begin(), latest.end() - static_cast<std::ptrdiff_t>(most));
  });
  const bool has_only_gaps =
      std::ranges::count(latest, input::EventType::gap, &input::Event::type) == std::ssize(latest);
  return has_only_gaps ? "" : RowClock{}.rows_of(latest);
}

}  // namespace detent::service
