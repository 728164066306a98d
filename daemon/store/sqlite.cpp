#include "store/sqlite.hpp"
#include "input/text.hpp"

#include <fmt/format.h>
#include <sqlite3.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

namespace detent::store {
namespace {

void check(sqlite3* connection, int result) {
  if (result == SQLITE_OK) return;
  const bool is_our_mistake = result == SQLITE_CONSTRAINT || result == SQLITE_ERROR ||
                              result == SQLITE_RANGE || result == SQLITE_MISMATCH ||
                              result == SQLITE_TOOBIG;
  using enum StoreError::Cause;
  const bool is_damage = result == SQLITE_CORRUPT || result == SQLITE_NOTADB;
  // SQLite's own "disk I/O error" would not tell the user what to look for.
  const char* message = result == SQLITE_IOERR ? "the disk is full, read-only or failing"
                                               : sqlite3_errmsg(connection);
  throw StoreError{message, is_damage ? damage : is_our_mistake ? refused : temporary};
}

void check(sqlite3_stmt* statement, int result) { check(sqlite3_db_handle(statement), result); }

// The macro casts an integer to a pointer.
const sqlite3_destructor_type copy_it = SQLITE_TRANSIENT;  // NOLINT(performance-no-int-to-ptr)

}  // namespace

std::string insert_into(std::string_view table, std::string_view columns, std::string_view verb) {
  std::string values = "?";
  for (auto more = std::ranges::count(columns, ','); more > 0; --more) values += ", ?";
  return fmt::format("{} INTO {} ({}) VALUES ({})", verb, table, columns, values);
}

void Rows::Reset::operator()(sqlite3_stmt* statement) const {
  sqlite3_reset(statement);
  sqlite3_clear_bindings(statement);
}

bool Rows::next() {
  column_ = 0;
  const int result = sqlite3_step(statement_.get());
  if (result != SQLITE_ROW && result != SQLITE_DONE) check(statement_.get(), result);
  return result == SQLITE_ROW;
}

void Rows::bind(std::nullopt_t /*null*/) {
  if (copies_ != nullptr) copies_->emplace_back();
  check(statement_.get(), sqlite3_bind_null(statement_.get(), ++parameter_));
}

void Rows::bind(std::int64_t value) {
  if (copies_ != nullptr) copies_->emplace_back(value);
  check(statement_.get(), sqlite3_bind_int64(statement_.get(), ++parameter_, value));
}

void Rows::bind(double value) {
  if (copies_ != nullptr) copies_->emplace_back(value);
  check(statement_.get(), sqlite3_bind_double(statement_.get(), ++parameter_, value));
}

// SQLite takes a null pointer for NULL, which an empty view or vector may have.
void Rows::bind(std::string_view text) {
  if (copies_ != nullptr) copies_->emplace_back(std::string{text});
  check(statement_.get(),
        sqlite3_bind_text64(statement_.get(), ++parameter_, text.empty() ? "" : text.data(),
                            text.size(), copy_it, SQLITE_UTF8));
}

void Rows::bind(const Blob& blob) {
  if (copies_ != nullptr) copies_->emplace_back(blob);
  const void* bytes = blob.empty() ? static_cast<const void*>("") : blob.data();
  check(statement_.get(),
        sqlite3_bind_blob64(statement_.get(), ++parameter_, bytes, blob.size(), copy_it));
}

void Rows::bind(const std::vector<Cell>& cells) {
  const auto bind_one = [this]<class Held>(const Held& held) {
    if constexpr (std::is_same_v<Held, std::monostate>) {
      this->bind(std::nullopt);
    } else {
      this->bind(held);
    }
  };
  for (const Cell& cell : cells) std::visit(bind_one, cell);
}

void Rows::bind(const wear::Controls& controls) {
  auto list = nlohmann::json::array();
  for (const auto& [code, name] : controls) list.push_back({code, name});
  bind(list.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

// They only add names to a sentence, so damaged ones are left out.
void Rows::read_one(wear::Controls& controls) try {
  const auto list = nlohmann::json::parse(take<std::string>());
  for (const auto& one : list)
    controls.push_back({one.at(0).get<int>(), input::printable(one.at(1).get<std::string>())});
} catch (const nlohmann::json::exception& /*damaged*/) {
  controls.clear();
}

bool Rows::skip_null() {
  if (sqlite3_column_type(statement_.get(), column_) != SQLITE_NULL) return false;
  ++column_;
  return true;
}

void Rows::read_one(std::int64_t& value) {
  value = sqlite3_column_int64(statement_.get(), column_++);
}

void Rows::read_one(double& value) { value = sqlite3_column_double(statement_.get(), column_++); }

void Rows::read_one(std::string& text) {
  const auto* bytes = sqlite3_column_text(statement_.get(), column_);
  text.assign(bytes, bytes + sqlite3_column_bytes(statement_.get(), column_++));
}

void Rows::read_one(Blob& blob) {
  const auto* bytes =
      static_cast<const std::uint8_t*>(sqlite3_column_blob(statement_.get(), column_));
  blob.assign(bytes, bytes + sqlite3_column_bytes(statement_.get(), column_++));
}

void Database::Close::operator()(sqlite3* connection) const { sqlite3_close(connection); }
void Database::Close::operator()(sqlite3_stmt* statement) const { sqlite3_finalize(statement); }

Database::Database(const std::filesystem::path& path) : path_{path} {
  constexpr int busy_timeout_ms = 2000;
  sqlite3* opened = nullptr;
  const int result =
      sqlite3_open_v2(reinterpret_cast<const char*>(path.u8string().c_str()), &opened,
                      SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX, nullptr);
  connection_.reset(opened);
  check(opened, result);
  sqlite3_busy_timeout(opened, busy_timeout_ms);
}

sqlite3_stmt* Database::prepare(std::string_view sql) {
  auto known = statements_.find(sql);
  if (known == statements_.end()) {
    sqlite3_stmt* statement = nullptr;
    check(connection_.get(), sqlite3_prepare_v2(connection_.get(), sql.data(),
                                                static_cast<int>(sql.size()), &statement, nullptr));
    known = statements_.emplace(sql, statement).first;
  }
  return known->second.get();
}

std::vector<Cell>* Database::note_down(std::string_view sql) {
  return noted_ ? &noted_->emplace_back(Statement{std::string{sql}}).values : nullptr;
}

std::vector<Statement> Database::rehearse(const std::function<void()>& work) try {
  noted_.emplace();
  work();
  return std::exchange(noted_, std::nullopt).value_or(std::vector<Statement>{});
} catch (...) {
  noted_.reset();
  throw;
}

bool Database::has_moved() const {
  int has_moved = 0;
  sqlite3_file_control(connection_.get(), "main", SQLITE_FCNTL_HAS_MOVED, &has_moved);
  return has_moved != 0;
}

void Database::run_script(const std::string& sql) {
  check(connection_.get(), sqlite3_exec(connection_.get(), sql.c_str(), nullptr, nullptr, nullptr));
}

// After some errors SQLite has rolled back already, and then this fails harmlessly.
void Database::roll_back() {
  sqlite3_exec(connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
}

std::int64_t Database::last_id(std::string_view table) {
  return value<std::int64_t>("SELECT seq FROM sqlite_sequence WHERE name = ?", table);
}

}  // namespace detent::store
