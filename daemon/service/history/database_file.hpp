#pragma once

#include "store/open.hpp"
#include "store/recent_writes.hpp"
#include "store/recovery.hpp"

// What can be done to the database as a file, with no services running.
namespace detent::service {

using store::name_beside;
using store::recent_writes_ending;

// Replaces a damaged database with what can be read of it. Returns what to tell the user.
std::string recover(const std::filesystem::path& database, input::UtcTime now);

// Copies the database, even while a daemon writes it.
inline void back_up(const std::filesystem::path& database, const std::filesystem::path& copy) {
  store::Database db{database};
  store::catch_up(db);
  store::back_up(db, copy);
}

}  // namespace detent::service
