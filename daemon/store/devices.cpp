#include "store/devices.hpp"
#include "store/judge_text.hpp"

#include <fmt/format.h>

namespace detent::store {
namespace {

constexpr std::string_view device_columns = R"(
  id, product, maker, kind, has_wheel, is_virtual, nickname, first_seen, last_seen, muted, retired,
  purchased_on, warranty_months, polling_hz, ignored, rated_presses)";
constexpr std::string_view judge_columns = R"(
  part, state, uses, faults, recent_uses, recent_faults, doubtful_faults, recoveries,
  noisy_evidence, noisy_uses, noisy_faults, worn_evidence, worn_uses, worn_faults,
  failing_evidence, failing_uses, failing_faults, detector_state, kinds)";

// A judge's row has only the use that was counted here. See source_counts.hpp.
wear::Tally shared_lifetime(Database& db, DeviceId device, wear::Part part) {
  wear::Tally shared;
  Rows row = db.query(
      "SELECT total(uses), total(faults) FROM shares "
      "WHERE device_id = ? AND span = 'lifetime' AND part = ?",
      device, part);
  if (row.next()) row.read(shared.uses, shared.faults);
  return shared;
}

}  // namespace

std::optional<input::LocalDay> Device::warranty_end() const {
  if (!purchased_on || !warranty_months) return std::nullopt;
  const auto end =
      std::chrono::year_month_day{*purchased_on} + std::chrono::months{*warranty_months};
  if (end.ok()) return input::LocalDay{end};
  return input::LocalDay{end.year() / end.month() / std::chrono::last};
}

std::vector<Device> load_devices(Database& db) {
  std::vector<Device> devices;
  Rows rows = db.query(fmt::format("SELECT {} FROM devices ORDER BY id", device_columns));
  while (rows.next()) {
    Device& device = devices.emplace_back();
    input::Description& about = device.description;
    rows.read(device.id, about.name, about.maker, about.kind, about.has_wheel, about.is_virtual,
              device.nickname, device.first_seen, device.last_seen, device.muted, device.retired,
              device.purchased_on, device.warranty_months, device.polling_hz, device.ignored,
              device.rated_presses);
    Rows identities = db.query(
        "SELECT model, serial, port FROM identities WHERE device_id = ? ORDER BY rowid", device.id);
    while (identities.next()) {
      input::Identity& identity = device.identities.emplace_back();
      identities.read(identity.model, identity.serial, identity.port);
    }
  }
  return devices;
}

void save_device(Database& db, const Device& device) {
  const input::Description& about = device.description;
  db.run(fmt::format(R"(
    INSERT INTO devices ({}, source)
    VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, lower(hex(randomblob(8))))
    ON CONFLICT DO UPDATE SET product = ?2, maker = ?3, kind = ?4, has_wheel = ?5, is_virtual = ?6,
      nickname = ?7, first_seen = ?8, last_seen = ?9, muted = ?10, retired = ?11,
      purchased_on = ?12, warranty_months = ?13, polling_hz = ?14, ignored = ?15,
      rated_presses = ?16)",
                     device_columns),
         device.id, about.name, about.maker, about.kind, about.has_wheel, about.is_virtual,
         device.nickname, device.first_seen, device.last_seen, device.muted, device.retired,
         device.purchased_on, device.warranty_months, device.polling_hz, device.ignored,
         device.rated_presses);
  db.run("INSERT OR IGNORE INTO sources SELECT id, source, 1 FROM devices WHERE id = ?", device.id);
  db.run("DELETE FROM identities WHERE device_id = ?", device.id);
  for (const input::Identity& identity : device.identities) {
    db.run("INSERT INTO identities (device_id, model, serial, port) VALUES (?, ?, ?, ?)", device.id,
           identity.model, identity.serial, identity.port);
  }
}

void delete_device(Database& db, DeviceId device) {
  db.run("DELETE FROM devices WHERE id = ?", device);
}

std::vector<input::Identity> load_exclusions(Database& db) {
  std::vector<input::Identity> all;
  for (Rows rows = db.query("SELECT model, serial, port FROM exclusions"); rows.next();) {
    input::Identity& identity = all.emplace_back();
    rows.read(identity.model, identity.serial, identity.port);
  }
  return all;
}

void save_exclusions(Database& db, const std::vector<input::Identity>& exclusions) {
  db.run("DELETE FROM exclusions");
  for (const auto& [model, serial, port] : exclusions)
    db.run(insert_into("exclusions", "model, serial, port"), model, serial, port);
}

wear::JudgeMemories load_judges(Database& db, DeviceId device) {
  wear::JudgeMemories memories;
  Rows rows =
      db.query(fmt::format("SELECT {} FROM judges WHERE device_id = ?", judge_columns), device);
  while (rows.next()) {
    wear::JudgeMemory& memory = memories[rows.take<wear::Part>()];
    rows.read(memory.state, memory.lifetime.uses, memory.lifetime.faults, memory.recent_uses,
              memory.recent_faults, memory.doubtful_faults, memory.recoveries);
    for (wear::Crossing& crossing : memory.crossings) {
      rows.read(crossing.evidence, crossing.since_zero.uses, crossing.since_zero.faults);
    }
    rows.read(memory.detector_state);
    unpack_kinds(rows.take<std::string>(), memory);
  }
  Rows shared = db.query(
      "SELECT DISTINCT part FROM shares WHERE device_id = ? AND span = 'lifetime'", device);
  while (shared.next()) memories.try_emplace(shared.take<wear::Part>());
  for (auto& [part, memory] : memories) memory.lifetime += shared_lifetime(db, device, part);
  return memories;
}

void save_judge(Database& db, DeviceId device, wear::Part part, const wear::JudgeMemory& memory) {
  const auto& [noisy, worn, failing] = memory.crossings;
  const wear::Tally own = excess(memory.lifetime, shared_lifetime(db, device, part));
  db.run(insert_into("judges", fmt::format("device_id, {}", judge_columns), "REPLACE"), device,
         part, memory.state, own.uses, own.faults, memory.recent_uses, memory.recent_faults,
         memory.doubtful_faults, memory.recoveries, noisy.evidence, noisy.since_zero.uses,
         noisy.since_zero.faults, worn.evidence, worn.since_zero.uses, worn.since_zero.faults,
         failing.evidence, failing.since_zero.uses, failing.since_zero.faults,
         memory.detector_state, pack_kinds(memory));
}

}  // namespace detent::store
