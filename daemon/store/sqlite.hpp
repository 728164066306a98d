#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "input/device.hpp"
#include "wear/health.hpp"

struct sqlite3;
struct sqlite3_stmt;

// SQLite with our own types: values are always bound, an enum is stored by its name, and a time as
// its count since 1970.
namespace detent::store {

using Blob = std::vector<std::uint8_t>;
// What a column can hold. The first is NULL.
using Cell = std::variant<std::monostate, std::int64_t, double, std::string, Blob>;
using input::DeviceId;

class StoreError : public std::runtime_error {
 public:
  enum class Cause : std::uint8_t {
    refused,    // the same statement can never succeed
    temporary,  // the disk is full or locked, say
    damage,
  };

  explicit StoreError(const std::string& message, Cause cause = Cause::refused)
      : std::runtime_error{message}, cause_{cause} {}
  [[nodiscard]] Cause cause() const { return cause_; }

 private:
  Cause cause_;
};

struct Statement {
  std::string sql;
  std::vector<Cell> values;
};

class Rows {
 public:
  // The values are also added to `copies`, if that is given.
  template <class... Values>
  Rows(sqlite3_stmt* statement, std::vector<Cell>* copies, const Values&... values)
      : statement_{statement}, copies_{copies} {
    (bind(values), ...);
  }

  // Moves to the next row, if there is one.
  bool next();

  // Reads the row's next columns.
  template <class... Values>
  void read(Values&... values) {
    (read_one(values), ...);
  }

  template <class Value>
  Value take() {
    Value value{};
    read_one(value);
    return value;
  }

 private:
  void bind(std::nullopt_t /*null*/);
  void bind(std::int64_t value);
  void bind(double value);
  void bind(std::string_view text);
  void bind(const char* text) { bind(std::string_view{text}); }
  void bind(const Blob& blob);
  void bind(const std::vector<Cell>& cells);
  void bind(const wear::Controls& controls);
  void bind(const wear::OpenlyNamed auto& value) { bind(value.name()); }
  void bind(std::integral auto value) { bind(static_cast<std::int64_t>(value)); }
  void bind(Named auto value) { bind(name_of(value)); }
  template <class Clock, class Unit>
  void bind(std::chrono::time_point<Clock, Unit> time) {
    bind(time.time_since_epoch().count());
  }
  template <class Value>
  void bind(const std::optional<Value>& value) {
    value ? bind(*value) : bind(std::nullopt);
  }

  bool skip_null();
  void read_one(std::int64_t& value);
  void read_one(double& value);
  void read_one(std::string& text);
  void read_one(Blob& blob);
  template <std::integral Integer>
  void read_one(Integer& value) {
    value = static_cast<Integer>(take<std::int64_t>());
  }
  void read_one(wear::Controls& controls);
  void read_one(wear::FaultKind& kind) {
    kind = wear::FaultKind::named(take<std::string>()).value_or(wear::FaultKind{});
  }
  void read_one(wear::Part& part) { read_name(part, wear::Part::named); }
  template <Named Enum>
  void read_one(Enum& value) {
    read_name(value, from_name<Enum>);
  }
  void read_name(auto& value, const auto& parse) {
    const auto name = take<std::string>();
    const auto known = parse(name);
    if (!known)
      throw StoreError{"the database holds the unknown name \"" + name + "\"",
                       StoreError::Cause::damage};
    value = *known;
  }
  template <class Clock, class Unit>
  void read_one(std::chrono::time_point<Clock, Unit>& time) {
    time = std::chrono::time_point<Clock, Unit>{Unit{take<std::int64_t>()}};
  }
  template <class Value>
  void read_one(std::optional<Value>& value) {
    value = skip_null() ? std::nullopt : std::optional{take<Value>()};
  }

  struct Reset {
    void operator()(sqlite3_stmt* statement) const;
  };
  std::unique_ptr<sqlite3_stmt, Reset> statement_;
  std::vector<Cell>* copies_;
  int parameter_ = 0;
  int column_ = 0;
};

// "INSERT INTO table (a, b) VALUES (?, ?)", for `columns` that are separated by commas.
std::string insert_into(std::string_view table, std::string_view columns,
                        std::string_view verb = "INSERT");

// One connection, for one thread at a time.
class Database {
 public:
  explicit Database(const std::filesystem::path& path);

  // The statement is prepared once and kept, so it must not be nested within itself.
  template <class... Values>
  [[nodiscard]] Rows query(std::string_view sql, const Values&... values) {
    return Rows{prepare(sql), nullptr, values...};
  }

  template <class... Values>
  void run(std::string_view sql, const Values&... values) {
    Rows rows{prepare(sql), note_down(sql), values...};
    if (!noted_) rows.next();
  }

  // Returns the statements that `work` passes to `run`, and runs none of them. So its queries do
  // not see what it has written.
  std::vector<Statement> rehearse(const std::function<void()>& work);

  // The first column of the first row, or a zero value if there is no row.
  template <class Value, class... Values>
  [[nodiscard]] Value value(std::string_view sql, const Values&... values) {
    Rows rows = query(sql, values...);
    return rows.next() ? rows.take<Value>() : Value{};
  }

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  // Whether the file has been deleted, moved or replaced since it was opened.
  [[nodiscard]] bool has_moved() const;

  void run_script(const std::string& sql);

  // All of `work` is stored, or it throws and none is.
  void transaction(const auto& work) { enclose("BEGIN IMMEDIATE", work); }
  // All of `work` reads the same moment's data.
  void snapshot(const auto& work) { enclose("BEGIN", work); }

  // The highest id that a table ever had, so that none is used twice.
  [[nodiscard]] std::int64_t last_id(std::string_view table);

 private:
  void enclose(const char* begin, const auto& work) {
    run(begin);
    try {
      work();
      run("COMMIT");
    } catch (...) {
      roll_back();
      throw;
    }
  }

  sqlite3_stmt* prepare(std::string_view sql);
  std::vector<Cell>* note_down(std::string_view sql);
  void roll_back();

  struct Close {
    void operator()(sqlite3* connection) const;
    void operator()(sqlite3_stmt* statement) const;
  };
  std::filesystem::path path_;
  std::unique_ptr<sqlite3, Close> connection_;
  std::map<std::string, std::unique_ptr<sqlite3_stmt, Close>, std::less<>> statements_;
  std::optional<std::vector<Statement>> noted_;  // during a rehearsal
};

}  // namespace detent::store
