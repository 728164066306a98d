#pragma once

#include <fstream>
#include <functional>

#include "store/sqlite.hpp"

namespace detent::store {

// Reads big-endian numbers in turn. It throws std::out_of_range where the bytes end too soon.
class ByteCursor {
 public:
  explicit ByteCursor(std::string_view bytes) : rest_{bytes} {}

  [[nodiscard]] std::string_view rest() const { return rest_; }

  std::string_view bytes(std::size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_ = rest_.substr(count);
    return taken;
  }

  std::uint64_t number(std::size_t size) {
    std::uint64_t value = 0;
    for (const char byte : bytes(size)) value = value << 8U | static_cast<unsigned char>(byte);
    return value;
  }

  std::uint64_t varint() {
    std::uint64_t value = 0;
    for (int i = 0; i < 8; ++i) {
      const std::uint64_t byte = number(1);
      value = value << 7U | (byte & 0x7fU);
      if (byte < 0x80) return value;
    }
    return value << 8U | number(1);
  }

 private:
  std::string_view rest_;
};

// Reads the rows of a database's file by itself, since SQLite stops at the first damaged page. The
// layout is that of SQLite's "Database File Format": each table is a tree of pages.
class PageReader {
 public:
  struct Record {
    std::optional<std::int64_t> rowid;  // none in a table WITHOUT ROWID, and in an index
    std::vector<Cell> values;
  };
  using PageNumber = std::size_t;

  PageReader(const std::filesystem::path& path, std::size_t page_size);

  // Gives the tree's records in order, and none in the place of a page or a record that is damaged.
  void walk(PageNumber root, const std::function<void(const std::optional<Record>&)>& take);

  // Gives the records on the pages that no walk has reached, such as those below a damaged one.
  void read_unreached(const std::function<void(const Record&)>& take);

 private:
  // A page below, or a record. With neither, it is damaged.
  struct Entry {
    PageNumber child = 0;
    std::optional<Record> record;
  };

  std::string bytes_of(PageNumber page);
  std::vector<Entry> entries_of(PageNumber page);
  std::optional<Record> record_in(std::string_view cell, bool has_rowid);

  std::ifstream file_;
  std::size_t page_size_;
  std::size_t page_count_;
  std::vector<bool> is_reached_;
};

}  // namespace detent::store
