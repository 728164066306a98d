#include "store/events.hpp"

#include "store/packing.hpp"

namespace detent::store {

void add_events(Database& db, DeviceId device, input::UtcTime at, const Blob& packed) {
  db.run("INSERT INTO events (device_id, at, packed) VALUES (?, ?, ?)", device, at, packed);
}

void replay_events(Database& db, DeviceId device, EventsFrom from,
                   const std::function<void(std::span<const input::Event>)>& take) {
  auto previous = input::MonotonicTime::min();
  Rows rows = db.query(
      "SELECT at, packed FROM events WHERE device_id = ? AND at >= ? AND id >= ? ORDER BY id",
      device, from.time, from.row);
  while (rows.next()) {
    const auto start = rows.take<input::MonotonicTime>();
    std::vector<input::Event> events = unpack(rows.take<Blob>(), start);
    if (events.empty()) continue;
    if (start < previous) events.insert(events.begin(), {start, input::EventType::gap});
    previous = events.back().at;
    take(events);
  }
}

EventsFrom start_of_recent_use(Database& db, DeviceId device, input::UtcTime now) {
  constexpr std::int64_t most_bytes = 110'000;
  EventsFrom from{now - std::chrono::days{7}};
  Rows rows = db.query(
      "SELECT id, length(packed) FROM events WHERE device_id = ? AND at >= ? ORDER BY id DESC",
      device, from.time);
  for (std::int64_t bytes = 0; bytes < most_bytes && rows.next();) {
    from.row = rows.take<std::int64_t>();
    bytes += rows.take<std::int64_t>();
  }
  return from;
}

}  // namespace detent::store
