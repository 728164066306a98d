#include "store/open.hpp"

#include <fmt/core.h>

namespace detent::store {
namespace {

constexpr std::int64_t application_id = 0x44746e74;  // "Dtnt"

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

}  // namespace

Database open_database(const std::filesystem::path& path, std::span<const EmbeddedFile> steps) try {
  Database db{path};
  const std::size_t version = checked_version(db, steps.size());
  // Each commit rewrites one page of each table that it touches, so small pages halve the writes.
  db.run_script(R"(
    PRAGMA page_size = 1024;
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    PRAGMA foreign_keys = ON;
    PRAGMA secure_delete = ON;
    PRAGMA cache_size = -512;)");
  for (std::size_t step = version; step < steps.size(); ++step) {
    db.transaction([&] {
      db.run_script(fmt::format("{};\nPRAGMA user_version = {}; PRAGMA application_id = {};",
                                steps[step].content, step + 1, application_id));
    });
  }
  return db;
} catch (const StoreError& error) {
  throw StoreError{fmt::format("cannot open the database {}: {}", path.string(), error.what())};
}

}  // namespace detent::store
