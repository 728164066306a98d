#pragma once

#include "service/history/records.hpp"
#include "service/history/trends.hpp"
#include "service/runtime/live_feed.hpp"
#include "store/settings.hpp"

namespace detent::service {

// Reads what is stored. What the journal still holds is not there yet. One thread at a time may use
// it, so work off the loop opens its own. Any method can throw StoreError.
class History {
 public:
  History(const std::filesystem::path& database, const EventLoop& loop);
  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  // After the file at that path has been replaced.
  void reopen();

  std::vector<Device> devices() { return store::load_devices(db_); }
  std::vector<input::Identity> exclusions() { return store::load_exclusions(db_); }
  wear::JudgeMemories judges(DeviceId device) { return store::load_judges(db_, device); }
  std::vector<Alert> alerts() { return store::load_alerts(db_); }
  std::vector<Note> notes(DeviceId device) { return store::load_notes(db_, device); }
  std::map<DeviceId, Repair> repairs() { return store::load_repairs(db_); }
  EventsFrom start_of_recent_use(DeviceId device);
  void replay_events(DeviceId device, EventsFrom from,
                     const std::function<void(std::span<const input::Event>)>& take);
  // How much a part has been used since it was fixed.
  std::int64_t uses_since(const Note& fix);
  std::vector<KeyHistory> keys(DeviceId device) { return store::faulty_keys(db_, device); }
  std::vector<Exhibit> evidence(const Alert& alert) { return store::alert_evidence(db_, alert); }
  std::vector<Exhibit> latest_evidence(DeviceId device, wear::Part part, wear::FaultKind fault,
                                       int count) {
    return store::latest_evidence(db_, device, part, fault, count);
  }
  std::vector<Exhibit> worst_evidence(DeviceId device, wear::Part part, int count) {
    return store::worst_evidence(db_, device, part, count);
  }
  auto daily_counts(DeviceId device, wear::Part part, input::LocalDay since = {}) {
    return store::daily_counts(db_, device, part, since);
  }
  auto setting(std::string_view name, auto otherwise) {
    return store::load_setting(db_, name, otherwise);
  }

  std::vector<TestResult> results(const ResultFilter& filter) {
    return store::load_results(db_, filter);
  }
  WholeResult whole(const TestResult& result) { return store::whole_result(db_, result); }
  std::vector<KeptFinding> findings(DeviceId device) {
    return store::findings_on_device(db_, device);
  }
  std::vector<BatteryDay> battery_days(DeviceId device, input::LocalDay since = {}) {
    return store::load_battery_days(db_, device, since);
  }
  auto battery_faults(DeviceId device) { return store::load_battery_faults(db_, device); }
  auto resting_places(DeviceId device) { return store::load_resting_places(db_, device); }
  Trend trend(DeviceId device, wear::Part part, Range range) {
    return trend_of(db_, loop_, device, part, range);
  }
  wear::Outlook outlook(DeviceId device, wear::Part part) {
    return outlook_of(db_, loop_, device, part);
  }
  wear::FilterAdvice filter_advice(DeviceId device, wear::Part part) {
    return filter_advice_for(db_, loop_, device, part);
  }

  MergePreview preview_merge(DeviceId from, DeviceId into) {
    return store::preview_merge(db_, from, into);
  }

  std::vector<TableSize> inventory() { return store::take_inventory(db_); }
  auto count_expired(const Retention& retention) {
    return store::count_expired(db_, retention, loop_.utc_now());
  }
  std::int64_t size_in_bytes() { return store::size_in_bytes(db_); }
  Archive archive();
  // The device's stored wheel and button events, as a Detent recording. Throws NotFound.
  void write_recording(DeviceId device, std::ostream& text);
  // The rows of such a recording, with no heading, for at most that many of the latest events.
  std::string latest_rows(DeviceId device, std::size_t most);

  // For a row that is about to go to the journal. No id is ever used twice.
  std::int64_t new_id(const std::string& table) { return ++last_ids_.at(table); }

  // Before `Transfer` rewrites the history, services pass their pending counts to the journal.
  // After it, they reload their records. Where a channel has a time, it is the present.
  Channel<> before_merge;
  Channel<input::UtcTime> after_merge;
  Channel<input::UtcTime> before_export;

 private:
  friend class Transfer;
  void load_ids();

  std::filesystem::path path_;
  store::Database db_;
  const EventLoop& loop_;
  std::map<std::string, std::int64_t> last_ids_;
};

}  // namespace detent::service
