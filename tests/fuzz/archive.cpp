// An export, from its text into a database and out again.

#include <sstream>

#include "api/export/format.hpp"
#include "api/message.hpp"
#include "store/open.hpp"

namespace {

using detent::store::Database;

// Making a database takes far longer than an input does. So there is one for all inputs, and what
// each has written is rolled back.
class Borrowed {
 public:
  explicit Borrowed(Database& db) : db_{db} { db_.run("BEGIN"); }
  Borrowed(const Borrowed&) = delete;
  Borrowed& operator=(const Borrowed&) = delete;
  ~Borrowed() { db_.run("ROLLBACK"); }

 private:
  Database& db_;
};

Database staging_database() {
  Database db = detent::store::open_for_staging(":memory:");
  db.run("PRAGMA journal_mode = MEMORY");
  return db;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace detent;
  static Database theirs = staging_database();
  static Database ours = store::open_database(":memory:");
  const Borrowed for_reading{theirs};
  try {
    std::istringstream text{std::string{data, data + size}};
    store::Staging staging{theirs};
    api::read_archive(text, staging);
  } catch (const api::BadRequest& /*with_its_cause*/) {
    return 0;
  }
  const Borrowed for_importing{ours};
  const auto import_and_export = [] {
    store::import_history(ours, theirs, true);
    store::Archive archive = store::archive_of(ours);
    std::ostringstream text;
    api::write_archive(archive, text);
    return text.str();
  };
  const std::string once = import_and_export();
  if (import_and_export() != once) __builtin_trap();
  return 0;
}
