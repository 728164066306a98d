#include "store/salvage.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "store/open.hpp"
#include "store/page_reader.hpp"

namespace detent::store {
namespace {

using Record = PageReader::Record;

struct Column {
  std::string name;
  std::string type;
  bool is_required = false;
  bool has_default = false;
  bool is_rowid = false;

  [[nodiscard]] bool takes(const Cell& value) const {
    if (type == "ANY") return true;
    if (std::holds_alternative<std::monostate>(value)) return !is_required;
    if (std::holds_alternative<std::int64_t>(value))
      return !is_rowid && (type == "INTEGER" || type == "REAL");
    if (std::holds_alternative<double>(value)) return type == "REAL";
    return type == (std::holds_alternative<Blob>(value) ? "BLOB" : "TEXT");
  }
  [[nodiscard]] bool is_time() const {
    return name == "day" || name == "hour" || name == "at" || name == "raised_at";
  }
};

struct TableShape {
  std::string name;
  bool has_rowid = false;
  std::vector<Column> columns;  // in the order of a record

  // A record lacks the columns that were added after it was written.
  [[nodiscard]] bool takes(const Record& record) const {
    if (record.rowid.has_value() != has_rowid || record.values.size() > columns.size())
      return false;
    for (std::size_t i = 0; i < columns.size(); ++i) {
      if (i < record.values.size() ? !columns[i].takes(record.values[i]) : !columns[i].has_default)
        return false;
    }
    return true;
  }

  [[nodiscard]] std::size_t time_column() const {
    return static_cast<std::size_t>(std::ranges::find_if(columns, &Column::is_time) -
                                    columns.begin());
  }

  // For a record that it takes.
  [[nodiscard]] std::optional<input::LocalDay> day_of(const std::optional<Record>& record) const {
    const std::size_t place = time_column();
    if (!record || place == columns.size()) return std::nullopt;
    const auto* time = std::get_if<std::int64_t>(&record->values.at(place));
    if (time == nullptr) return std::nullopt;
    const std::string& unit = columns[place].name;
    const std::int64_t in_a_day = unit == "day" ? 1 : unit == "hour" ? 24 : 86'400'000'000;
    return input::LocalDay{std::chrono::days{*time / in_a_day}};
  }

  // The hourly and the daily counts have the same shape. Only one of them gives a likely date.
  [[nodiscard]] bool is_home_of(const Record& record) const {
    using namespace std::chrono;
    if (!takes(record)) return false;
    const auto day = day_of(record);
    return has_rowid || !day ||
           (*day >= local_days{1980y / 1 / 1} && *day < local_days{2200y / 1 / 1});
  }
};

std::vector<TableShape> shapes_in(Database& db) {
  std::vector<TableShape> tables;
  for (Rows rows = db.query("SELECT name, NOT wr FROM pragma_table_list "
                            "WHERE schema = 'main' AND name NOT LIKE 'sqlite%'");
       rows.next();) {
    TableShape& table = tables.emplace_back();
    rows.read(table.name, table.has_rowid);
    Rows columns = db.query(R"(
      SELECT name, type, "notnull", dflt_value IS NOT NULL, pk > 0 AND ?2
      FROM pragma_table_info(?1) ORDER BY pk = 0, pk, cid)",
                            table.name, table.has_rowid);
    while (columns.next()) {
      Column& column = table.columns.emplace_back();
      columns.read(column.name, column.type, column.is_required, column.has_default,
                   column.is_rowid);
    }
  }
  return tables;
}

struct FileHeader {
  std::size_t page_size = 1024;
  std::size_t format = 0;  // unknown
};

// Moves the write-ahead log into the file. SQLite does that only if the file starts as it should.
FileHeader settle_file(const std::filesystem::path& path) {
  using namespace std::string_view_literals;
  constexpr auto usual_start = "SQLite format 3\0\4\0\2\2\0\x40\x20\x20"sv;
  const auto read_header = [&path] {
    std::string bytes(100, '\0');
    std::ifstream{path, std::ios::binary}.read(bytes.data(), std::ssize(bytes));
    return bytes;
  };
  if (!read_header().starts_with(usual_start.substr(0, 16))) {
    std::fstream{path, std::ios::binary | std::ios::in | std::ios::out} << usual_start;
  }
  try {
    Database{path}.run_script("PRAGMA writable_schema = ON; PRAGMA wal_checkpoint(TRUNCATE)");
  } catch (const StoreError& error) {
    if (error.cause() == StoreError::Cause::temporary) throw;
  }

  const std::string bytes = read_header();
  const auto number_at = [&bytes](std::size_t place, std::size_t size) {
    return ByteCursor{std::string_view{bytes}.substr(place)}.number(size);
  };
  FileHeader header;
  if (const std::size_t size = number_at(16, 2); size >= 512 && std::has_single_bit(size))
    header.page_size = size;
  if (const std::size_t format = number_at(60, 4); format <= migrations().size())
    header.format = format;
  return header;
}

// The one whose tables take the most records, and among equals the newest.
std::size_t likeliest_format(PageReader& pages) {
  std::pair<std::int64_t, std::size_t> best;
  for (std::size_t format = 1; format <= migrations().size(); ++format) {
    Database model = open_database(":memory:", migrations().first(format));
    const std::vector<TableShape> tables = shapes_in(model);
    std::int64_t taken = 0;
    pages.read_unreached([&](const Record& record) {
      taken +=
          std::ranges::count_if(tables, [&](const auto& one) { return one.is_home_of(record); });
    });
    best = std::max(best, {taken, format});
  }
  return best.second;
}

class Salvager {
 public:
  Salvager(PageReader& pages, Database& db) : pages_{pages}, db_{db} {}

  Salvaged run() {
    const std::map<std::string, PageReader::PageNumber> roots = read_roots();
    std::vector<TableShape> broken;
    for (const TableShape& table : shapes_in(db_)) {
      const auto root = roots.find(table.name);
      // With no tree to follow, nothing tells whether all of its pages are found.
      if (root == roots.end()) gaps_.push_back({table.name});
      if (root == roots.end() || !copy_tree(table, root->second)) broken.push_back(table);
    }
    pages_.read_unreached([&](const Record& record) {
      for (const TableShape& table : broken) {
        if (table.is_home_of(record)) insert(table, record);
      }
    });
    return {db_.value<std::int64_t>("SELECT total_changes()"), gaps_};
  }

 private:
  // The tree on the first page lists the tables: type, name, table, root page and SQL.
  std::map<std::string, PageReader::PageNumber> read_roots() {
    std::map<std::string, PageReader::PageNumber> roots;
    pages_.walk(1, [&roots](const std::optional<Record>& record) {
      if (!record || record->values.size() != 5) return;
      const auto* name = std::get_if<std::string>(&record->values[1]);
      const auto* root = std::get_if<std::int64_t>(&record->values[3]);
      if (name != nullptr && root != nullptr) roots[*name] = static_cast<std::size_t>(*root);
    });
    return roots;
  }

  // Returns whether it was whole.
  bool copy_tree(const TableShape& table, PageReader::PageNumber root) {
    std::optional<Record> last;
    bool is_whole = true;
    bool is_in_gap = false;
    pages_.walk(root, [&](const std::optional<Record>& record) {
      if (!record || !table.takes(*record)) {
        is_whole = false;
        is_in_gap = true;
        return;
      }
      if (std::exchange(is_in_gap, false)) add_gap(table, last, record);
      insert(table, *record);
      last = record;
    });
    if (is_in_gap) add_gap(table, last, std::nullopt);
    return is_whole;
  }

  void add_gap(const TableShape& table, const std::optional<Record>& before,
               const std::optional<Record>& after) {
    const auto from = table.day_of(before);
    const auto to = table.day_of(after);
    const auto add = [this](const Gap& gap) {
      if (std::ranges::count(gaps_, gap) == 0) gaps_.push_back(gap);
    };
    if (!before || !after || !from || !to) return add({table.name, from, to});
    // A key has the device before the time, so a gap can hold the end of one and another's start.
    const std::size_t leading = table.has_rowid ? 0 : table.time_column();
    if (std::ranges::equal(std::span{before->values}.first(leading),
                           std::span{after->values}.first(leading)))
      return add({table.name, std::min(from, to), std::max(from, to)});
    add({table.name, from, std::nullopt});
    add({table.name, std::nullopt, to});
  }

  // A row that breaks a constraint is damaged, and is skipped.
  void insert(const TableShape& table, Record record) {
    std::vector<std::string_view> names;
    for (Cell& value : record.values) {
      const Column& column = table.columns[names.size()];
      if (column.is_rowid) value = record.rowid.value_or(0);
      names.emplace_back(column.name);
    }
    db_.run(insert_into(table.name, fmt::format("{}", fmt::join(names, ", ")), "INSERT OR IGNORE"),
            record.values);
    if (!db_.value<bool>("SELECT changes()")) gaps_.push_back({table.name});
  }

  PageReader& pages_;
  Database& db_;
  std::vector<Gap> gaps_;
};

}  // namespace

Salvaged salvage(const std::filesystem::path& damaged, const std::filesystem::path& sound) {
  const auto [page_size, format] = settle_file(damaged);
  PageReader pages{damaged, page_size};
  open_database(sound, migrations().first(format != 0 ? format : likeliest_format(pages)));
  Database db{sound};  // which does not check foreign keys
  Salvaged salvaged;
  db.transaction([&] { salvaged = Salvager{pages, db}.run(); });
  return salvaged;
}

}  // namespace detent::store
