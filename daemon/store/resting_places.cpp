#include "store/resting_places.hpp"

namespace detent::store {

std::vector<wear::RestingPlace> load_resting_places(Database& db, DeviceId device) {
  std::vector<wear::RestingPlace> places;
  Rows rows = db.query(
      "SELECT part, day, x, y FROM resting_places WHERE device_id = ? ORDER BY day, part", device);
  while (rows.next()) {
    auto& [part, day, x, y] = places.emplace_back();
    rows.read(part, day, x, y);
  }
  return places;
}

void add_resting_place(Database& db, DeviceId device, const wear::RestingPlace& place) {
  db.run("INSERT OR IGNORE INTO resting_places VALUES (?, ?, ?, ?, ?)", device, place.part,
         place.day, place.x, place.y);
}

void save_resting_places(Database& db, DeviceId device,
                         const std::vector<wear::RestingPlace>& all) {
  db.run("DELETE FROM resting_places WHERE device_id = ?", device);
  for (const wear::RestingPlace& place : all) add_resting_place(db, device, place);
}

}  // namespace detent::store
