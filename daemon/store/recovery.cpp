#include "store/recovery.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <fstream>

#include "input/device.hpp"
#include "store/alerts.hpp"
#include "store/notes.hpp"
#include "store/open.hpp"
#include "store/results.hpp"
#include "store/source_counts.hpp"
#include "wear/parts.hpp"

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

template <Named Enum>
void keep_known(Database& db, const char* column, std::initializer_list<const char*> tables) {
  for (const char* table : tables) {
    db.run_script(fmt::format("DELETE FROM {} WHERE {} NOT IN ('{}')", table, column,
                              fmt::join(names_of(Enum{}), "', '")));
  }
}

// History whose device was lost gets a nameless one, which the user can merge with the real one.
void adopt_orphans(Database& db) {
  for (const std::string& table :
       list_of(db.query(R"(SELECT DISTINCT "table" FROM pragma_foreign_key_check)"))) {
    db.run_script(fmt::format(R"(
      DELETE FROM {0} WHERE device_id NOT BETWEEN 1 AND 1e9;
      INSERT OR IGNORE INTO devices (id, product, maker, kind, has_wheel, is_virtual, first_seen, last_seen, muted, retired, ignored, source)
      SELECT id, 'Recovered device', '', iif(is_keyboard, 'keyboard', 'mouse'), NOT is_keyboard, 0, now, now, 0, 0, 0, lower(hex(randomblob(8)))
      FROM (SELECT DISTINCT device_id AS id, unixepoch() * 1000000 AS now,
              device_id IN (SELECT device_id FROM judges WHERE part = 'keys') AS is_keyboard
            FROM {0} WHERE device_id IS NOT NULL))",
                              table));
  }
  db.run_script(
      "INSERT INTO identities (device_id, model, serial, port) SELECT id, '', '', '' FROM devices "
      "WHERE id NOT IN (SELECT device_id "
      "FROM identities)");
}

void mend(Database& db) {
  keep_known<input::DeviceKind>(db, "kind", {"devices"});
  for (const char* table : {"judges", "hourly_counts", "daily_counts", "shares", "alerts",
                            "evidence", "notes", "repairs"}) {
    // A part that this release does not know is kept. Only what cannot be a name is damage.
    for (const std::string& part :
         list_of(db.query(fmt::format("SELECT DISTINCT part FROM {}", table)))) {
      if (!wear::Part::named(part))
        db.run(fmt::format("DELETE FROM {} WHERE part = ?", table), part);
    }
  }
  keep_known<wear::State>(db, "state", {"judges", "alerts"});
  keep_known<wear::State>(db, "notified_state", {"alerts"});
  keep_known<AlertStatus>(db, "status", {"alerts"});
  keep_known<Closure>(db, "closed_because", {"alerts"});
  keep_known<NoteKind>(db, "kind", {"notes"});
  keep_known<Span>(db, "span", {"shares"});
  keep_known<Source>(db, "source", {"test_results"});
  db.run_script(R"(
    DELETE FROM devices WHERE id NOT BETWEEN 1 AND 1e9;
    DELETE FROM settings WHERE name = 'sensitivity' AND value NOT IN ('low', 'normal', 'high');
    DELETE FROM test_results WHERE NOT json_valid(details);
    UPDATE evidence SET alert_id = NULL WHERE alert_id NOT IN (SELECT id FROM alerts);
    INSERT OR IGNORE INTO judges (device_id, part, state, uses, faults, recent_uses, recent_faults,
        doubtful_faults, recoveries, noisy_evidence, noisy_uses, noisy_faults, worn_evidence,
        worn_uses, worn_faults, failing_evidence, failing_uses, failing_faults)
      SELECT device_id, part, 'learning', sum(uses), sum(faults), 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0
      FROM daily_counts GROUP BY device_id, part;
  )");
  adopt_orphans(db);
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
    db.transaction([&db] { mend(db); });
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
