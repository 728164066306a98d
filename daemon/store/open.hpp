#pragma once

#include "input/embedded_file.hpp"
#include "input/time.hpp"
#include "store/sqlite.hpp"

namespace detent::store {

// The files in migrations/, in order. A database's format is the number of them that it has been
// through.
std::span<const EmbeddedFile> migrations();

// The database's format, or 0 if it is empty. Throws StoreError if it is newer than `newest`, or
// is not Detent's.
std::size_t checked_version(Database& db, std::size_t newest);

// An unused name beside the database: "detent.db.backup-2026-03-01".
std::filesystem::path name_beside(const std::filesystem::path& database, std::string_view reason,
                                  input::UtcTime now);

// A whole copy, as private as the database, even while another process writes. It appears under its
// name only once it is complete. Throws StoreError.
void back_up(Database& db, const std::filesystem::path& copy);

// For a database whose file has been deleted or replaced while it was open: writes all that it
// holds back to its path, and continues there. Another file at that path is kept as
// "detent.db.replaced-DATE". Throws StoreError.
void rescue(Database& db);

// Creates the database, or brings it up to date: with its recent writes, and with a newer format
// after a backup. One that is newer, or is not Detent's, is refused untouched. Throws StoreError.
Database open_database(const std::filesystem::path& path,
                       std::span<const EmbeddedFile> steps = migrations());

}  // namespace detent::store
