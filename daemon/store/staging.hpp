#pragma once

#include "store/archive.hpp"

namespace detent::store {

// A database that is quick to write, and worthless after a failure.
Database open_for_staging(const std::filesystem::path& path);

// Fills a throwaway database with an export as it is read, so that all of it is checked before any
// is imported. What belongs to a source or a device comes before that source or device itself.
class Staging {
 public:
  // `db` must be empty, and must not check foreign keys.
  explicit Staging(Database& db);

  // Those that return something return false for an entry that came before.
  [[nodiscard]] bool add(const SlotCounts& row);
  [[nodiscard]] bool add(const SourceHistory& source);
  [[nodiscard]] bool add(Alert alert);
  [[nodiscard]] bool add(Note note);
  [[nodiscard]] bool add(const Decision& decision);
  [[nodiscard]] bool add(KeptExhibit kept);
  [[nodiscard]] bool add(DeviceHistory history);
  [[nodiscard]] bool add(WholeResult whole);
  [[nodiscard]] bool add(const BatteryDay& level);
  [[nodiscard]] bool add(const wear::RestingPlace& place);

  [[nodiscard]] bool device_has_source() { return !sources_of(db_, device_).empty(); }

  // Returns the place of a result whose device is not in the export, if there is one. An
  // export from before version 3 `is_old`, and is converted as the databases of that time are.
  [[nodiscard]] std::optional<std::int64_t> finish(bool is_old);

 private:
  AlertId staged_id(AlertId theirs);

  Database& db_;
  DeviceId device_ = 1;                   // the one that is being read
  std::map<DeviceId, DeviceId> devices_;  // ours by theirs, like the next
  std::map<AlertId, AlertId> alerts_;
  std::int64_t last_id_ = 0;
  std::int64_t results_ = 0;
};

}  // namespace detent::store
