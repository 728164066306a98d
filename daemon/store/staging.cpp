#include "store/staging.hpp"

#include <utility>

#include "store/open.hpp"

namespace detent::store {
namespace {

// The file may give a source's counts before its id. They are stored under this empty id, which is
// changed once the real one has been read.
constexpr const char* source_not_read_yet = "";

}  // namespace

Staging::Staging(const std::filesystem::path& path) : db_{open_database(path)} {
  db_.run_script(R"(
    PRAGMA foreign_keys = OFF;
    PRAGMA secure_delete = OFF;
    PRAGMA synchronous = OFF;
    PRAGMA journal_mode = OFF;
    DROP INDEX one_alert_at_a_time;
    BEGIN)");
}

bool Staging::add(const SlotCounts& row) {
  const Slot& slot = row.first;
  const bool is_new = !db_.value<bool>(
      "SELECT 1 FROM shares WHERE (device_id, source, span, part, period, key) = (?, ?, ?, ?, ?, "
      "?)",
      device_, source_not_read_yet, slot.span, slot.part, slot.period, slot.key);
  save_source_counts(db_, device_, source_not_read_yet, row);
  return is_new;
}

bool Staging::add(const SourceHistory& source) {
  if (db_.value<bool>("SELECT 1 FROM shares WHERE device_id = ? AND source = ?", device_,
                      source.id))
    return false;
  db_.run("UPDATE shares SET source = ? WHERE device_id = ? AND source = ?", source.id, device_,
          source_not_read_yet);
  add_source(db_, device_, source.id);
  return true;
}

AlertId Staging::staged_id(AlertId theirs) {
  return alerts_.try_emplace(theirs, ++last_id_).first->second;
}

bool Staging::add(Alert alert) {
  alert.id = staged_id(alert.id);
  alert.device = device_;
  const bool is_new = !db_.value<bool>("SELECT 1 FROM alerts WHERE id = ?", alert.id);
  save_alert(db_, alert);
  return is_new;
}

bool Staging::add(Note note) {
  note.id = ++last_id_;
  note.device = device_;
  add_note(db_, note);
  return true;
}

bool Staging::add(const Decision& decision) {
  merge_decision(db_, device_, decision);
  return true;
}

bool Staging::add(KeptExhibit kept) {
  if (kept.alert) kept.alert = staged_id(*kept.alert);
  add_exhibit(db_, device_, kept);
  return true;
}

bool Staging::add(DeviceHistory history) {
  const bool is_new = devices_.emplace(std::exchange(history.device.id, device_), device_).second;
  save_device(db_, history.device);
  db_.run("UPDATE devices SET source = '' WHERE id = ?", device_);  // it has counted nothing itself
  for (const auto& [part, memory] : history.judges) save_judge(db_, device_, part, memory);
  save_repair(db_, device_, history.repair);
  alerts_.clear();
  ++device_;
  return is_new;
}

// A result may come before its device in the file. So the file's device id is stored as a negative
// number, and `finish` changes it to the id that the device was given here.
bool Staging::add(ResultWithDetails whole) {
  auto [result, details] = std::move(whole);
  result.id = ++results_;
  if (result.device) result.device = -*result.device;
  add_result(db_, result, details);
  return true;
}

std::optional<std::int64_t> Staging::finish() {
  db_.run("CREATE INDEX results_by_device ON test_results (device_id)");
  for (const auto& [theirs, ours] : devices_)
    db_.run("UPDATE test_results SET device_id = ? WHERE device_id = ?", ours, -theirs);
  db_.run("COMMIT");
  return db_.value<std::optional<std::int64_t>>(
      "SELECT min(id) - 1 FROM test_results WHERE device_id < 0");
}

}  // namespace detent::store
