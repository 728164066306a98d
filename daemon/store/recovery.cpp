#include "store/recovery.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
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

// None if not even the header can be read.
std::optional<std::size_t> version_of(const fs::path& path) try {
  Database db{path};
  db.run_script("PRAGMA writable_schema = ON");  // which forgives a file that is cut short
  std::ignore = db.value<int>("SELECT count(*) FROM sqlite_schema");
  const auto version = db.value<std::size_t>("PRAGMA user_version");
  return version >= 1 && version <= migrations().size() ? std::optional{version} : std::nullopt;
} catch (const StoreError&) {
  return std::nullopt;
}

// Copies a sound file's header over the damaged one's. The count of pages is set to zero, so that
// SQLite goes by the file's size.
void transplant_header(const fs::path& sound, const fs::path& damaged) {
  constexpr std::size_t page_count_at = 28;
  std::array<char, 100> header{};
  std::ifstream{sound, std::ios::binary}.read(header.data(), header.size());
  std::fill_n(header.begin() + page_count_at, 4, 0);
  std::fstream{damaged, std::ios::binary | std::ios::in | std::ios::out}.write(header.data(),
                                                                               header.size());
}

std::vector<std::string> list_of(Rows rows) {
  std::vector<std::string> list;
  while (rows.next()) list.push_back(rows.take<std::string>());
  return list;
}

// Gives a file a sound header, and returns the format that its tables have, or else the newest.
std::size_t mend_header(const fs::path& damaged) {
  const fs::path model = with(damaged, ".model");
  const auto tables_of = [](const fs::path& path) -> std::vector<std::string> {
    try {
      Database db{path};
      db.run_script("PRAGMA writable_schema = ON");
      return list_of(db.query("SELECT sql FROM sqlite_schema WHERE type = 'table' ORDER BY name"));
    } catch (const StoreError& /*unreadable*/) {
      return {};
    }
  };
  std::size_t version = 0;
  do {
    remove_with_logs(model);
    open_database(model, migrations().first(++version));
    transplant_header(model, damaged);
  } while (version < migrations().size() && tables_of(model) != tables_of(damaged));
  remove_with_logs(model);
  return version;
}

// Copies rows until the damage stops the scan. A row that breaks a constraint is damaged, and is
// skipped.
void copy_rows(Database& from, const std::string& select, Rows& insert) try {
  for (Rows rows = from.query(select); rows.next();) {
    try {
      insert.run_with(rows);
    } catch (const StoreError& error) {
      if (error.cause() == StoreError::Cause::temporary) throw std::runtime_error{error.what()};
    }
  }
} catch (const StoreError& /*unreadable*/) {
}

// Scans the table from both ends, to save what lies on each side of the damage. Where rows are
// ordered by part, it does so for each part of each device.
void copy_table(Database& from, Database& to, const std::string& table) {
  const std::string columns = fmt::format(
      "{}", fmt::join(list_of(to.query("SELECT name FROM pragma_table_info(?)", table)), ", "));
  auto key =
      list_of(to.query("SELECT name FROM pragma_table_info(?) WHERE pk > 0 ORDER BY pk", table));
  std::vector<std::string> filters{"1"};
  if (key.size() > 2 && key[1] == "part") {
    for (const std::string& device : list_of(to.query("SELECT id FROM devices"))) {
      for (const wear::PartSpec& spec : wear::all_parts())
        filters.push_back(fmt::format("device_id = {} AND part = '{}'", device, spec.part.name()));
    }
  }
  if (key.empty()) key = {"rowid"};
  Rows insert = to.query(insert_into(table, columns, "INSERT OR IGNORE"));
  for (const std::string& filter : filters) {
    const std::string select = fmt::format("SELECT * FROM {} WHERE {} ORDER BY ", table, filter);
    copy_rows(from, fmt::format("{}{}", select, fmt::join(key, ", ")), insert);
    copy_rows(from, fmt::format("{}{} DESC", select, fmt::join(key, " DESC, ")), insert);
  }
}

template <Named Enum>
void keep_known(Database& db, const char* column, std::initializer_list<const char*> tables) {
  for (const char* table : tables) {
    db.run_script(fmt::format("DELETE FROM {} WHERE {} NOT IN ('{}')", table, column,
                              fmt::join(names_of(Enum{}), "', '")));
  }
}

// History whose device was lost gets a nameless one, which the user can merge with the real one.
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
    DELETE FROM evidence WHERE alert_id NOT IN (SELECT id FROM alerts) AND alert_id IS NOT NULL;
    DELETE FROM identities WHERE rowid NOT IN (SELECT min(rowid) FROM identities GROUP BY device_id, model, serial, port);
    INSERT OR IGNORE INTO judges (device_id, part, state, uses, faults, recent_uses, recent_faults,
        doubtful_faults, recoveries, noisy_evidence, noisy_uses, noisy_faults, worn_evidence,
        worn_uses, worn_faults, failing_evidence, failing_uses, failing_faults)
      SELECT device_id, part, 'learning', sum(uses), sum(faults), 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0
      FROM daily_counts GROUP BY device_id, part;
  )");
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

  const auto version = version_of(source);
  open_database(sound, migrations().first(version ? *version : mend_header(source)));
  {
    Database from{source};
    from.run_script("PRAGMA writable_schema = ON");
    Database to{sound};
    to.transaction([&] {
      for (const std::string& table : list_of(to.query("SELECT name FROM sqlite_schema WHERE type "
                                                       "= 'table' AND name NOT LIKE 'sqlite%'"))) {
        copy_table(from, to, table);
      }
    });
    recovery.rows = to.value<std::int64_t>("SELECT total_changes()");
  }
  {
    Database db = open_database(sound);
    db.run_script("PRAGMA foreign_keys = OFF");
    db.transaction([&db] { mend(db); });
  }
  remove_with_logs(source);

  copy_with_log(database, recovery.set_aside);
  for (const char* ending : {"-wal", "-shm"}) fs::remove(with(database, ending));
  fs::rename(sound, database);
  return recovery;
}

}  // namespace detent::store
