#pragma once

#include <functional>
#include <span>

#include "store/sqlite.hpp"

struct sqlite3_file;

// A commit writes a page of each table that it touches, however little has changed there. So the
// statements of a minute of everyday use are only appended to a file beside the database, and many
// minutes are later run in one commit.
//
// The file is a series of MessagePack arrays, one for each batch: a list of statements, its number,
// and `true` to show that it is whole. A statement is an array of its SQL and its values. SQL that
// the file has already is given by its place among the texts so far. The database holds the number
// of the last batch that it has taken in, and takes only the next one. So no batch counts twice,
// whoever runs it, and none goes into an older copy of the database.
namespace detent::store {

// Why a commit failed, if it did.
using CommitError = std::optional<std::string>;

// A change that the database refuses can never succeed. So it is dropped instead of blocking all
// later ones, and `refusal` is set to the reason. Any other StoreError is thrown.
void apply_or_drop(const std::function<void()>& change, CommitError& refusal);

// The ending that this file has after the database's name.
inline constexpr const char* recent_writes_ending = "-recent";

// Runs the batches in that file which the database does not have yet. Throws StoreError.
void catch_up(Database& db);

// The writing end of the file. Only one may exist for a database.
class RecentWrites {
 public:
  // `db` must have caught up, because the file is deleted.
  explicit RecentWrites(const Database& db);

  [[nodiscard]] bool is_empty() const { return bytes_.empty(); }
  // False until the first commit, and once so much has gathered that it is time for the next.
  [[nodiscard]] bool has_room() const;

  // Returns whether the batch has reached the disk. Either way the next commit has it.
  [[nodiscard]] bool add(std::span<const Statement> batch);

  // Runs all batches, as the first step of a transaction. Returns why a statement was dropped.
  [[nodiscard]] CommitError run_in(Database& db);
  // That transaction has been committed.
  void clear();

 private:
  bool write_the_rest();

  struct Close {
    void operator()(sqlite3_file* file) const;
    void operator()(const char* name) const;
  };
  std::filesystem::path path_;
  std::unique_ptr<const char, Close> name_;  // the path, as SQLite's file layer wants it
  std::unique_ptr<sqlite3_file, Close> file_;
  std::string bytes_;
  std::size_t written_ = 0;
  std::map<std::string, std::size_t> places_;  // of the SQL texts
  std::int64_t last_ = 0;                      // the number of the last batch
  std::int64_t last_run_ = 0;                  // the database's, once the transaction is committed
};

}  // namespace detent::store
