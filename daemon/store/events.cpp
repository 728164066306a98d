#include "store/events.hpp"

#include "store/packing.hpp"

namespace detent::store {

void add_events(Database& db, DeviceId device, input::UtcTime at, const Blob& packed) {
  db.run("INSERT INTO events (device_id, at, packed) VALUES (?, ?, ?)", device, at, packed);
}

void replay_events(Database& db, DeviceId device, input::UtcTime since,
                   const std::function<void(std::span<const input::Event>)>& take) {
  auto previous = input::MonotonicTime::min();
  Rows rows = db.query("SELECT at, packed FROM events WHERE device_id = ? AND at >= ? ORDER BY id",
                       device, since);
  while (rows.next()) {
    const auto start = rows.take<input::MonotonicTime>();
    std::vector<input::Event> events = unpack(rows.take<Blob>(), start);
    if (events.empty()) continue;
    if (start < previous) events.insert(events.begin(), {start, input::EventType::gap});
    previous = events.back().at;
    take(events);
  }
}

input::UtcTime start_of_recent_use(Database& db, DeviceId device, input::UtcTime now) {
  constexpr std::int64_t most_bytes = 220'000;
  const input::UtcTime week_ago = now - std::chrono::days{7};
  Rows rows = db.query(
      "SELECT at, length(packed) FROM events WHERE device_id = ? AND at >= ? ORDER BY id DESC",
      device, week_ago);
  for (std::int64_t bytes = 0; rows.next();) {
    const auto at = rows.take<input::UtcTime>();
    bytes += rows.take<std::int64_t>();
    if (bytes >= most_bytes) return at;
  }
  return week_ago;
}

}  // namespace detent::store
