#pragma once

#include "store/devices.hpp"

// Applies the rules of merge.hpp and take_back.hpp to stored histories, within the caller's
// transaction on `db`. docs/reference/recordings.md gives the rules.
namespace detent::store {

struct Imported {
  // What was new.
  std::int64_t devices = 0;
  std::int64_t days = 0;  // of one part of one device
  std::int64_t alerts = 0;
  std::int64_t notes = 0;
  std::int64_t results = 0;

  std::int64_t updated = 0;  // names, choices, verdicts and alerts that were here, and deletions

  // What was left out.
  std::map<std::string_view, std::int64_t> expired;  // by the name of the setting
  std::int64_t deleted_since = 0;                    // notes and results
  std::int64_t repairs_left_off = 0;
};

// `theirs` is a staged export or a backup.
Imported import_history(Database& db, Database& theirs, bool takes_repairs);

// Gives one entry's history to another, and deletes it. Alerts, notes and results keep their ids.
// What the owner had entered for it and cannot be kept goes into a note.
void merge_entries(Database& db, DeviceId from, DeviceId into, input::UtcTime now);

// The device and its judges as that would leave them.
struct MergePreview {
  Device device;
  wear::JudgeMemories judges;
};
MergePreview preview_merge(Database& db, DeviceId from, DeviceId into);

}  // namespace detent::store
