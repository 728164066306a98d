#include "store/recent_writes.hpp"

#include <spdlog/spdlog.h>
#include <sqlite3.h>

#include <fstream>
#include <nlohmann/json.hpp>
#include <sstream>

#include "store/settings.hpp"

namespace detent::store {
namespace {

using Packed = nlohmann::json;

constexpr const char* last_batch_setting = "last_batch";

std::filesystem::path recent_writes_path(const Database& db) {
  return std::filesystem::path{db.path()} += recent_writes_ending;
}

Packed packed_cell(const Cell& cell) {
  const auto pack_one = []<class Held>(const Held& held) -> Packed {
    if constexpr (std::is_same_v<Held, std::monostate>) {
      return nullptr;
    } else if constexpr (std::is_same_v<Held, Blob>) {
      return Packed::binary(held);
    } else {
      return held;
    }
  };
  return std::visit(pack_one, cell);
}

Cell unpacked_cell(const Packed& value) {
  if (value.is_null()) return {};
  if (value.is_binary()) return Blob(value.get_binary());
  if (value.is_string()) return value.get<std::string>();
  if (value.is_number_float()) return value.get<double>();
  return value.get<std::int64_t>();
}

struct NumberedBatch {
  std::vector<Statement> statements;
  std::int64_t number = 0;
};

// Returns nothing at the end of the file, which a crash may have cut off anywhere.
std::optional<NumberedBatch> read_batch(std::istream& file, std::vector<std::string>& texts) try {
  const Packed packed = Packed::from_msgpack(file, false, false);
  if (packed.is_discarded() || packed.at(2) != true) return std::nullopt;
  NumberedBatch batch{.number = packed.at(1).get<std::int64_t>()};
  for (const Packed& one : packed.at(0)) {
    const Packed& sql = one.at(0);
    Statement& statement = batch.statements.emplace_back();
    statement.sql = sql.is_string() ? texts.emplace_back(sql.get<std::string>())
                                    : texts.at(sql.get<std::size_t>());
    for (std::size_t i = 1; i < one.size(); ++i) statement.values.push_back(unpacked_cell(one[i]));
  }
  return batch;
} catch (const std::exception& /*cut_off*/) {
  return std::nullopt;
}

// Runs the batches that follow number `last`, and moves that on.
CommitError run_batches(Database& db, std::istream& file, std::int64_t& last) {
  CommitError refusal;
  std::vector<std::string> texts;
  while (const auto batch = read_batch(file, texts)) {
    if (last == 0 || batch->number != last + 1) continue;
    ++last;
    for (const Statement& one : batch->statements)
      apply_or_drop([&] { db.run(one.sql, one.values); }, refusal);
  }
  return refusal;
}

}  // namespace

void apply_or_drop(const std::function<void()>& change, CommitError& refusal) try {
  change();
} catch (const StoreError& error) {
  if (error.cause() != StoreError::Cause::refused) throw;
  spdlog::error("The database refused a change: {}", error.what());
  refusal = error.what();
}

void catch_up(Database& db) {
  std::ifstream file{recent_writes_path(db), std::ios::binary};
  if (!file) return;
  db.transaction([&] {
    const auto before = load_setting<std::int64_t>(db, last_batch_setting, 0);
    std::int64_t last = before;
    run_batches(db, file, last);
    if (last != before) save_setting(db, last_batch_setting, last);
  });
}

void RecentWrites::Close::operator()(sqlite3_file* file) const {
  if (file->pMethods != nullptr) file->pMethods->xClose(file);
  sqlite3_free(file);
}

void RecentWrites::Close::operator()(const char* name) const { sqlite3_free_filename(name); }

RecentWrites::RecentWrites(const Database& db)
    : path_{recent_writes_path(db)},
      name_{sqlite3_create_filename(reinterpret_cast<const char*>(path_.u8string().c_str()), "", "",
                                    0, nullptr)} {
  std::error_code ignored;
  std::filesystem::remove(path_, ignored);
}

bool RecentWrites::has_room() const {
  constexpr std::size_t most_bytes = 120'000;  // about an hour of heavy use
  return last_ != 0 && bytes_.size() < most_bytes;
}

bool RecentWrites::add(std::span<const Statement> batch) {
  Packed statements = Packed::array();
  for (const auto& [sql, values] : batch) {
    const auto [place, is_new] = places_.try_emplace(sql, places_.size());
    Packed& one = statements.emplace_back(Packed::array());
    one.push_back(is_new ? Packed(sql) : Packed(place->second));
    for (const Cell& value : values) one.push_back(packed_cell(value));
  }
  Packed::to_msgpack(Packed::array({std::move(statements), ++last_, true}), bytes_);
  return write_the_rest();
}

// SQLite's file layer can sync a file on every system. It gives a journal the database's owner and
// permissions, and syncs the folder that a new one is in.
bool RecentWrites::write_the_rest() {
  if (!file_) {
    sqlite3_vfs* system = sqlite3_vfs_find(nullptr);
    file_.reset(static_cast<sqlite3_file*>(sqlite3_malloc(system->szOsFile)));
    if (!file_) return false;
    file_->pMethods = nullptr;
    constexpr int flags = SQLITE_OPEN_MAIN_JOURNAL | SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE;
    if (int granted = 0;
        system->xOpen(system, name_.get(), file_.get(), flags, &granted) != SQLITE_OK) {
      file_.reset();
      return false;
    }
  }
  const sqlite3_io_methods& io = *file_->pMethods;
  const std::string_view rest = std::string_view{bytes_}.substr(written_);
  // SQLite itself never writes more than its largest page at once.
  constexpr std::size_t most_at_once = 65'536;
  if (rest.size() > most_at_once ||
      io.xWrite(file_.get(), rest.data(), static_cast<int>(rest.size()),
                static_cast<sqlite3_int64>(written_)) != SQLITE_OK ||
      io.xSync(file_.get(), SQLITE_SYNC_NORMAL) != SQLITE_OK) {
    return false;
  }
  written_ = bytes_.size();
  return true;
}

CommitError RecentWrites::run_in(Database& db) {
  last_run_ = load_setting<std::int64_t>(db, last_batch_setting, 0);
  if (last_run_ != 0 && bytes_.empty()) return std::nullopt;
  std::istringstream batches{bytes_};
  CommitError refusal = run_batches(db, batches, last_run_);
  // Each file starts at a number of its own, so that no other copy of the database takes it in.
  last_run_ = db.value<std::int64_t>("SELECT abs(random() / 4) + 1");
  save_setting(db, last_batch_setting, last_run_);
  return refusal;
}

void RecentWrites::clear() {
  last_ = last_run_;
  if (bytes_.empty()) return;
  // Windows does not delete a file that another program is reading.
  if (file_) file_->pMethods->xTruncate(file_.get(), 0);
  file_.reset();
  std::error_code ignored;
  std::filesystem::remove(path_, ignored);
  std::string{}.swap(bytes_);
  written_ = 0;
  places_.clear();
}

}  // namespace detent::store
