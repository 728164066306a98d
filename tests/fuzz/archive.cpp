// An export, from its text into a database and out again.

#include <sstream>

#include "api/export/format.hpp"
#include "api/message.hpp"
#include "store/open.hpp"
#include "tests/support/scratch.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace detent;
  const test::Scratch scratch;
  try {
    std::istringstream text{std::string{data, data + size}};
    store::Staging staging{scratch.database()};
    api::read_archive(text, staging);
  } catch (const api::BadRequest& /*with_its_cause*/) {
    return 0;
  }
  store::Database theirs{scratch.database()};
  store::Database db = store::open_database(":memory:");
  const auto import_and_export = [&] {
    store::import_history(db, theirs, true);
    store::Archive archive = store::archive_of(db);
    std::ostringstream text;
    api::write_archive(archive, text);
    return text.str();
  };
  const std::string once = import_and_export();
  if (import_and_export() != once) __builtin_trap();
  return 0;
}
