#include "store/open.hpp"

#include <fmt/format.h>

#include <fstream>
#include <utility>

#include "input/clock.hpp"
#include "store/recent_writes.hpp"

namespace detent::store {
namespace {

namespace fs = std::filesystem;

constexpr std::int64_t application_id = 0x44746e74;  // "Dtnt"

}  // namespace

std::size_t checked_version(Database& db, std::size_t newest) {
  const bool is_empty = db.value<int>("SELECT count(*) FROM sqlite_schema") == 0;
  if (!is_empty && db.value<std::int64_t>("PRAGMA application_id") != application_id) {
    throw StoreError{"it belongs to another program"};
  }
  const auto version = db.value<std::size_t>("PRAGMA user_version");
  if (version > newest) {
    throw StoreError{fmt::format(
        "it has format {}, from a newer Detent, and this one reads up to {}. Upgrade Detent",
        version, newest)};
  }
  return version;
}

fs::path name_beside(const fs::path& database, std::string_view reason, input::UtcTime now) {
  const std::string stem = fmt::format(".{}-{}", reason, input::format_time(now).substr(0, 10));
  for (int count = 1;; ++count) {
    fs::path path = database;
    path += count == 1 ? stem : fmt::format("{}-{}", stem, count);
    if (!fs::exists(path)) return path;
  }
}

void back_up(Database& db, const fs::path& copy) {
  const fs::path draft = fs::path{copy} += ".part";
  try {
    if (!std::ofstream{draft, std::ios::trunc})
      throw std::system_error{errno, std::generic_category()};
    std::error_code unsupported;  // as on a memory stick
    fs::permissions(draft, fs::perms::owner_read | fs::perms::owner_write, unsupported);
    db.run("VACUUM INTO ?",
           std::string_view{reinterpret_cast<const char*>(draft.u8string().c_str())});
    // VACUUM INTO does not sync the copy to the disk, but a commit to the copy does.
    Database{draft}.run_script(
        fmt::format("PRAGMA user_version = {}", db.value<int>("PRAGMA user_version")));
    fs::rename(draft, copy);
  } catch (const std::runtime_error& error) {
    std::error_code ignored;
    fs::remove(draft, ignored);
    const auto* known = dynamic_cast<const StoreError*>(&error);
    throw StoreError{fmt::format("cannot write {}: {}", copy.string(), error.what()),
                     known != nullptr ? known->cause() : StoreError::Cause::refused};
  }
}

void rescue(Database& db) try {
  const fs::path path = db.path();
  const fs::path copy = fs::path{path} += ".rescued";
  back_up(db, copy);
  const auto now = input::utc_now();
  if (fs::exists(path)) fs::rename(path, name_beside(path, "replaced", now));
  for (const char* ending : {"-wal", "-shm"}) fs::remove(fs::path{path} += ending);
  fs::rename(copy, path);
  const Database lost = std::exchange(db, open_database(path));
} catch (const fs::filesystem_error& error) {
  throw StoreError{error.what()};
}

Database open_database(const std::filesystem::path& path, std::span<const EmbeddedFile> steps) try {
  Database db{path};
  const std::size_t version = checked_version(db, steps.size());
  // Each commit rewrites one page of each table that it touches, so small pages halve the writes.
  // A longer log means that those pages are copied into the database less often.
  db.run_script(R"(
    PRAGMA page_size = 1024;
    PRAGMA journal_mode = WAL;
    PRAGMA wal_autocheckpoint = 6000;
    PRAGMA synchronous = FULL;
    PRAGMA foreign_keys = ON;
    PRAGMA secure_delete = ON;
    PRAGMA cache_size = -128;)");
  // Those statements were made for the format that the database has now.
  if (version > 0) catch_up(db);
  if (version > 0 && version < steps.size()) {
    if (const auto found = db.value<std::string>("PRAGMA integrity_check(1)"); found != "ok")
      throw StoreError{found, StoreError::Cause::damage};
    back_up(db, fs::path{path} += fmt::format(".format-{}", version));
  }
  for (std::size_t step = version; step < steps.size(); ++step) {
    db.transaction([&] {
      db.run_script(fmt::format("{};\nPRAGMA user_version = {}; PRAGMA application_id = {};",
                                steps[step].content, step + 1, application_id));
    });
  }
  return db;
} catch (const StoreError& error) {
  throw StoreError{fmt::format("cannot open the database {}: {}", path.string(), error.what()),
                   error.cause()};
}

}  // namespace detent::store
