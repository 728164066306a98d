#include "store/staging.hpp"

#include <utility>

#include "store/open.hpp"

namespace detent::store {
namespace {

// The file may give a source's counts before its id. They are stored under this empty id, which is
// changed once the real one has been read.
constexpr const char* source_not_read_yet = "";

}  // namespace

Database open_for_staging(const std::filesystem::path& path) {
  Database db = open_database(path);
  db.run_script(R"(
    PRAGMA foreign_keys = OFF;
    PRAGMA secure_delete = OFF;
    PRAGMA synchronous = OFF;
    PRAGMA journal_mode = OFF;
    CREATE INDEX results_by_device ON test_results (device_id))");
  return db;
}

Staging::Staging(Database& db) : db_{db} { db_.run("SAVEPOINT staging"); }

bool Staging::add(const SlotCounts& row) {
  return add_share(db_, device_, source_not_read_yet, row);
}

bool Staging::add(const SourceHistory& source) {
  if (db_.value<bool>("SELECT 1 FROM sources WHERE device_id = ? AND source = ?", device_,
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
  save_note(db_, note);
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
  // It has counted nothing itself.
  db_.run("DELETE FROM sources WHERE device_id = ? AND is_own", device_);
  for (const auto& [part, memory] : history.judges) save_judge(db_, device_, part, memory);
  save_repair(db_, device_, history.repair);
  alerts_.clear();
  ++device_;
  return is_new;
}

// A result may come before its device in the file. So the file's device id is stored as a negative
// number, and `finish` changes it to the id that the device was given here.
bool Staging::add(WholeResult whole) {
  TestResult& result = whole.result;
  result.id = ++results_;
  if (result.device) result.device = -*result.device;
  add_result(db_, whole);
  return true;
}

bool Staging::add(const BatteryDay& level) {
  save_battery_day(db_, device_, level, false);
  return true;
}

bool Staging::add(const wear::RestingPlace& place) {
  add_resting_place(db_, device_, place);
  return true;
}

std::optional<std::int64_t> Staging::finish(bool is_old) {
  for (const auto& [theirs, ours] : devices_)
    db_.run("UPDATE test_results SET device_id = ? WHERE device_id = ?", ours, -theirs);
  if (const std::string_view step = migrations()[3].content; is_old)
    db_.run_script(std::string{step.substr(step.find("-- Old rows are converted from here on."))});
  db_.run("RELEASE staging");
  return db_.value<std::optional<std::int64_t>>(
      "SELECT min(id) - 1 FROM test_results WHERE device_id < 0");
}

}  // namespace detent::store
