#pragma once

#include <map>
#include <span>

#include "service/history/records.hpp"
#include "service/history/retention_clock.hpp"
#include "service/runtime/gated_loop.hpp"
#include "service/runtime/live_feed.hpp"

namespace detent::service {

// Gathers everything that is to be stored, and hands it to the writer within a minute. Everyday use
// is then safe from a crash, but the database may only get it with the next flush, or after another
// hour of use. With nothing to store, no timer is running.
class Journal {
 public:
  using Done = std::function<void(const store::CommitError&)>;

  Journal(GatedLoop& loop, const std::filesystem::path& database, const LiveFeed& feed,
          const std::function<void()>& restore_folder);

  void add_events(DeviceId device, std::span<const input::Event> events);
  void add_counts(DeviceId device, wear::Part part, input::UtcTime at, const wear::Counts& counts);
  void set_judge(DeviceId device, wear::Part part, const wear::JudgeMemory& memory);

  void note_seen(const Device& device) {
    add_detail([device](store::Database& db) { store::save_device(db, device); });
  }

  // Of each of these, only the latest is stored.
  void note_repair(DeviceId device, const Repair& repair);
  void note_progress(const Note& fix);
  void note_progress(const KeptFinding& kept);
  void note_battery(DeviceId device, const BatteryDay& level);
  void note_battery(DeviceId device, const std::vector<BatteryFaults>& faults);
  void note_resting_places(DeviceId device, const std::vector<wear::RestingPlace>& places);
  // Events and faults may be dropped while the disk cannot be written.
  void add_fault(DeviceId device, wear::Part part, const wear::Fault& fault, std::int64_t counted);

  // These are stored after all that was added before, once the loop has finished its present work.
  void save(const Device& device) { add_now(store::save_device, device); }
  void save(const Alert& alert) { add_now(store::save_alert, alert); }
  void save(DeviceId device, const Repair& repair) {
    add_now(store::save_repair, device, repair);
    note_decision(device, store::repair_subject);
  }
  // The owner has just decided this. See store/decisions.hpp.
  void note_decision(DeviceId device, const std::string& subject) {
    add_now(store::add_decision, device, store::Decision{subject, loop_.utc_now()});
  }
  void save_exclusions(const std::vector<input::Identity>& all) {
    add_now(store::save_exclusions, all);
  }
  void attach_evidence(const Alert& alert) { add_now(store::attach_evidence, alert); }
  void add(const Note& note) { add_now(store::save_note, note); }
  void add(const WholeResult& result) { add_now(store::add_result, result); }
  void delete_note(const Note& note) {
    add_now(store::delete_note, note.id);
    note_decision(note.device, store::subject_of(note));
  }
  void delete_device(DeviceId device) { add_now(store::delete_device, device); }
  void delete_result(const TestResult& result) {
    add_now(store::delete_result, result.id);
    add_now(store::note_deleted, result, loop_.utc_now());
  }
  void save_setting(const char* name, auto value) {
    add_now([name, value](store::Database& db) { store::save_setting(db, name, value); });
  }
  // After this, nothing that was ever deleted is left in the database's files.
  void delete_results_and_scrub();

  // A stamp names the data folder as it is now; a copy or a restored backup has another. If `found`
  // is not the stamp that was stored last, the devices count on under new sources.
  void replace_stamp(const std::string& found, const std::string& next);

  [[nodiscard]] GatedLoop& loop() const { return loop_; }

  // What has expired is being deleted.
  Channel<> pruning;
  // The database's file was deleted or replaced, and has been written again.
  Channel<> rescued;

  [[nodiscard]] const std::filesystem::path& database() const { return database_; }
  [[nodiscard]] bool has_urgent_changes() const { return at_once_->is_running(); }

  // Makes all that was added safe from a crash, as cheaply as it can. A timer does this each
  // minute. `on_writer` runs on the writer's thread.
  void end_minute(Done on_writer = {});
  // `done` runs through the gate, once everything added so far is stored or has failed to be.
  void flush(Done done = {});
  // As `flush`, for when the daemon stops: it also tries to write what is held back after a
  // failure.
  void flush_all(Done done);
  [[nodiscard]] store::CommitError flush_and_wait();

  [[nodiscard]] const store::Retention& retention() const { return retention_; }
  // The present time for the purpose of deleting old history. See `RetentionClock`.
  [[nodiscard]] input::UtcTime retention_now() { return clock_.read(loop_.utc_now(), loop_.now()); }
  void set_retention(const store::Retention& retention);

  // Why the latest commit failed, until one succeeds.
  [[nodiscard]] const store::CommitError& error() const { return error_; }

 private:
  using Work = std::function<void(store::Database&)>;

  Journal(GatedLoop& loop, store::Database db, const LiveFeed& feed,
          const std::function<void()>& restore_folder);
  void add_detail(Work work);
  void keep_latest(const std::string& row, auto write, const auto&... values) {
    latest_[row] = [=](store::Database& db) { write(db, values...); };
    commit_within_a_minute();
  }
  void commit_within_a_minute();
  void add_now(Work work);
  // Has `write(db, values...)` called, with copies of the values.
  void add_now(auto write, const auto& first, const auto&... more) {
    add_now([=](store::Database& db) { write(db, first, more...); });
  }
  void submit(Done on_writer);
  Done noting_the_outcome(Done on_writer);
  void gather_changes();
  void gather_events(DeviceId device, const std::vector<input::Event>& events);
  void on_committed(const store::CommitError& error);

  GatedLoop& loop_;
  const LiveFeed& feed_;
  std::filesystem::path database_;
  store::Retention retention_;
  RetentionClock clock_;
  input::MonotonicTime prune_at_ = input::MonotonicTime::min();
  store::CommitError error_;

  std::map<DeviceId, std::vector<input::Event>> events_;
  std::map<store::CountsKey, wear::Counts> counts_;
  std::map<std::pair<DeviceId, wear::Part>, wear::JudgeMemory> judges_;
  std::map<std::string, Work> latest_;  // by the row that each writes
  std::vector<store::Change> changes_;

  std::unique_ptr<Timer> within_a_minute_;
  std::unique_ptr<Timer> at_once_;
  store::Writer writer_;
};

}  // namespace detent::service
