#include "store/recovery.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <fstream>

#include "input/device.hpp"
#include "store/alerts.hpp"
#include "store/devices.hpp"
#include "store/notes.hpp"
#include "store/open.hpp"
#include "store/results.hpp"
#include "store/source_counts.hpp"

namespace detent::store {
namespace {

namespace fs = std::filesystem;

fs::path with(fs::path path, const char* ending) { return path += ending; }

void remove_with_logs(const fs::path& path) {
  for (const char* ending : {"", "-wal", "-shm"}) fs::remove(with(path, ending));
}

void copy_with_log(const fs::path& from, const fs::path& to) {
  remove_with_logs(to);
  fs::copy_file(from, to);
  if (fs::exists(with(from, "-wal"))) fs::copy_file(with(from, "-wal"), with(to, "-wal"));
}

std::vector<std::string> list_of(Rows rows) {
  std::vector<std::string> list;
  while (rows.next()) list.push_back(rows.take<std::string>());
  return list;
}

// Runs a statement that deletes what is damaged, and notes the loss if there was one.
void discard(Database& db, const std::string& table, std::string_view condition,
             std::vector<Gap>& gaps) {
  db.run_script(fmt::format("DELETE FROM {} WHERE {}", table, condition));
  if (db.value<bool>("SELECT changes()")) gaps.push_back({table});
}

template <Named Enum>
std::string is_unknown(const char* column) {
  return fmt::format("{} NOT IN ('{}')", column, fmt::join(names_of(Enum{}), "', '"));
}

// History whose device was lost gets a nameless one, which the user can merge with the real one.
void adopt_orphans(Database& db) {
  for (const std::string& table :
       list_of(db.query(R"(SELECT DISTINCT "table" FROM pragma_foreign_key_check)"))) {
    if (table == "findings") continue;
    db.run_script(fmt::format(R"(
      DELETE FROM {0} WHERE device_id NOT BETWEEN 1 AND 1e9;
      INSERT OR IGNORE INTO devices (id, product, maker, kind, has_wheel, is_virtual, first_seen, last_seen, muted, retired, ignored, source)
      SELECT id, '{1}', '', iif(is_keyboard, 'keyboard', 'mouse'), NOT is_keyboard, 0, now, now, 0, 0, 0, lower(hex(randomblob(8)))
      FROM (SELECT DISTINCT device_id AS id, unixepoch() * 1000000 AS now,
              device_id IN (SELECT device_id FROM judges WHERE part = 'keys') AS is_keyboard
            FROM {0} WHERE device_id IS NOT NULL))",
                              table, recovered_device));
  }
  db.run_script(
      "INSERT INTO identities (device_id, model, serial, port) SELECT id, '', '', '' FROM devices "
      "WHERE id NOT IN (SELECT device_id "
      "FROM identities)");
}

void discard_damaged_rows(Database& db, std::vector<Gap>& gaps) {
  // A part that this release does not know is kept. Only what cannot be a name is damage.
  for (const std::string& table : list_of(db.query(R"(
         SELECT tables.name FROM sqlite_schema AS tables, pragma_table_info(tables.name) AS columns
         WHERE tables.type = 'table' AND columns.name = 'part')")))
    discard(db, table,
            "part GLOB '*[^a-z0-9_]*' OR length(CAST(part AS BLOB)) NOT BETWEEN 1 AND 31 OR "
            "instr(part, char(0))",
            gaps);
  const std::initializer_list<std::pair<const char*, std::string>> damaged{
      {"devices", is_unknown<input::DeviceKind>("kind") + " OR id NOT BETWEEN 1 AND 1e9"},
      {"judges", is_unknown<wear::State>("state")},
      {"alerts", is_unknown<wear::State>("state")},
      {"alerts", is_unknown<wear::State>("notified_state")},
      {"alerts", is_unknown<wear::State>("answered_state")},
      {"alerts", is_unknown<AlertStatus>("status")},
      {"alerts", is_unknown<AlertStatus>("answer")},
      {"alerts", is_unknown<Closure>("closed_because")},
      {"alerts", is_unknown<wear::Origin>("origin")},
      {"notes", is_unknown<NoteKind>("kind")},
      {"notes", is_unknown<wear::State>("state")},
      {"shares", is_unknown<Span>("span")},
      {"test_results", is_unknown<Source>("source") + " OR NOT json_valid(details)"},
      {"findings", is_unknown<wear::State>("state")},
      {"findings", is_unknown<wear::Origin>("origin")},
      {"findings", "result_id NOT IN (SELECT id FROM test_results)"},
      {"settings", "name = 'sensitivity' AND " + is_unknown<wear::Sensitivity>("value")}};
  for (const auto& [table, condition] : damaged) discard(db, table, condition, gaps);
}

// Makes again what was lost and follows from other rows.
void rebuild_lost_rows(Database& db) {
  db.run_script(R"(
    UPDATE evidence SET alert_id = NULL WHERE alert_id NOT IN (SELECT id FROM alerts);
    INSERT OR IGNORE INTO judges (device_id, part, state, uses, faults, recent_uses, recent_faults,
        doubtful_faults, recoveries, noisy_evidence, noisy_uses, noisy_faults, worn_evidence,
        worn_uses, worn_faults, failing_evidence, failing_uses, failing_faults)
      SELECT device_id, part, 'learning', sum(uses), sum(faults), 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0
      FROM daily_counts GROUP BY device_id, part;
  )");
  adopt_orphans(db);
  db.run_script(R"(
    UPDATE devices SET source = sources.source FROM sources WHERE device_id = id AND is_own;
    INSERT OR IGNORE INTO sources SELECT id, source, 1 FROM devices;
    INSERT OR IGNORE INTO sources SELECT device_id, source, 0 FROM shares;
  )");
}

}  // namespace

bool is_damaged(const fs::path& database) try {
  Database db{database};
  db.run_script("PRAGMA cache_size = -64");
  return db.value<std::string>("PRAGMA integrity_check(1)") != "ok";
} catch (const StoreError& error) {
  return error.cause() == StoreError::Cause::damage;
}

// This works on copies. Only its last step touches the database itself.
Recovery recover(const fs::path& database, input::UtcTime now) {
  Recovery recovery{name_beside(database, "damaged", now)};
  const fs::path source = with(database, ".salvage");
  const fs::path sound = with(database, ".recovered");
  copy_with_log(database, source);
  remove_with_logs(sound);
  std::ofstream{sound}.close();
  fs::permissions(sound, fs::status(database).permissions());

  recovery.salvaged = salvage(source, sound);
  {
    // This comes before the migrations, one of which drops the counts that have no device.
    Database db{sound};
    db.transaction([&db] { adopt_orphans(db); });
  }
  {
    Database db = open_database(sound);
    db.run_script("PRAGMA foreign_keys = OFF");
    db.transaction([&] {
      discard_damaged_rows(db, recovery.salvaged.gaps);
      rebuild_lost_rows(db);
    });
  }
  remove_with_logs(source);
  for (std::size_t format = 1; format < migrations().size(); ++format)
    fs::remove(with(sound, fmt::format(".format-{}", format).c_str()));

  copy_with_log(database, recovery.set_aside);
  for (const char* ending : {"-wal", "-shm"}) fs::remove(with(database, ending));
  fs::rename(sound, database);
  return recovery;
}

}  // namespace detent::store
