#include "store/page_reader.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <set>

namespace detent::store {
namespace {

Cell value_of_type(std::uint64_t type, ByteCursor& body) {
  constexpr std::array<std::size_t, 7> integer_sizes{0, 1, 2, 3, 4, 6, 8};
  if (type == 0) return {};
  if (type < integer_sizes.size()) {
    const std::size_t size = integer_sizes.at(type);
    const std::uint64_t sign = std::uint64_t{1} << (8 * size - 1);
    return static_cast<std::int64_t>((body.number(size) ^ sign) - sign);
  }
  if (type == 7) return std::bit_cast<double>(body.number(8));
  if (type < 12) return static_cast<std::int64_t>(type - 8);  // the constants 0 and 1
  const std::string_view bytes = body.bytes((type - 12) / 2);
  if (type % 2 == 1) return std::string{bytes};
  return Blob{bytes.begin(), bytes.end()};
}

// How much of a record is on its own page. The rest is on a chain of overflow pages.
std::size_t size_on_page(std::size_t size, std::size_t page_size, bool has_rowid) {
  const std::size_t most = has_rowid ? page_size - 35 : (page_size - 12) * 64 / 255 - 23;
  if (size <= most) return size;
  const std::size_t least = (page_size - 12) * 32 / 255 - 23;
  const std::size_t fitting = least + (size - least) % (page_size - 4);
  return fitting <= most ? fitting : least;
}

enum class PageType : std::uint8_t {
  inner_index = 2,
  inner_table = 5,
  leaf_index = 10,
  leaf_table = 13
};

}  // namespace

PageReader::PageReader(const std::filesystem::path& path, std::size_t page_size)
    : file_{path, std::ios::binary},
      page_size_{page_size},
      page_count_{std::filesystem::file_size(path) / page_size},
      is_reached_(page_count_ + 1) {}

// Empty if there is no such page, or if the disk cannot read it.
std::string PageReader::bytes_of(PageNumber page) {
  if (page < 1 || page > page_count_) return {};
  std::string bytes(page_size_, '\0');
  file_.clear();
  file_.seekg(static_cast<std::streamoff>((page - 1) * page_size_));
  return file_.read(bytes.data(), std::ssize(bytes)) ? bytes : "";
}

std::optional<PageReader::Record> PageReader::record_in(std::string_view cell, bool has_rowid) try {
  ByteCursor cursor{cell};
  const std::size_t size = cursor.varint();
  if (size > page_count_ * page_size_) return std::nullopt;
  Record record;
  if (has_rowid) record.rowid = static_cast<std::int64_t>(cursor.varint());
  std::string payload{cursor.bytes(size_on_page(size, page_size_, has_rowid))};
  for (PageNumber next = payload.size() < size ? cursor.number(4) : 0; payload.size() < size;) {
    const std::string page = bytes_of(next);
    ByteCursor overflow{page};
    next = overflow.number(4);
    payload += overflow.rest().substr(0, size - payload.size());
    // The last page leads nowhere, and no page is blank.
    if ((payload.size() == size && next != 0) || page.find_first_not_of('\0') == std::string::npos)
      return std::nullopt;
  }

  ByteCursor body{payload};
  ByteCursor types{body.bytes(ByteCursor{payload}.varint())};
  types.varint();  // their own size
  while (!types.rest().empty()) record.values.push_back(value_of_type(types.varint(), body));
  return body.rest().empty() ? std::optional{std::move(record)} : std::nullopt;
} catch (const std::out_of_range& /*damaged*/) {
  return std::nullopt;
}

std::vector<PageReader::Entry> PageReader::entries_of(PageNumber page) try {
  constexpr std::size_t file_header_size = 100;
  using enum PageType;
  const std::string bytes = bytes_of(page);
  ByteCursor header{std::string_view{bytes}.substr(page == 1 ? file_header_size : 0)};
  const auto type = static_cast<PageType>(header.number(1));
  const bool is_inner = type == inner_index || type == inner_table;
  if (!is_inner && type != leaf_index && type != leaf_table) return {Entry{}};
  header.bytes(2);
  const std::size_t cells = header.number(2);
  header.bytes(3);
  const PageNumber last_child = is_inner ? header.number(4) : 0;

  std::vector<Entry> entries;
  for (std::size_t i = 0; i < cells; ++i) {
    const std::size_t place = header.number(2);
    if (place == 0 || place + 4 > page_size_) {
      entries.emplace_back();
      continue;
    }
    ByteCursor cell{std::string_view{bytes}.substr(place)};
    if (is_inner) entries.push_back({.child = cell.number(4)});
    if (type != inner_table)
      entries.push_back({.record = record_in(cell.rest(), type == leaf_table)});
  }
  if (is_inner) entries.push_back({.child = last_child});
  return entries;
} catch (const std::out_of_range& /*damaged*/) {
  return {Entry{}};
}

void PageReader::walk(PageNumber root,
                      const std::function<void(const std::optional<Record>&)>& take) {
  std::set<PageNumber> visited;  // a damaged page may lead in a circle
  std::vector<Entry> to_come{{.child = root}};
  while (!to_come.empty()) {
    const Entry entry = std::move(to_come.back());
    to_come.pop_back();
    if (entry.child == 0 || entry.child > page_count_ || !visited.insert(entry.child).second) {
      take(entry.record);
      continue;
    }
    is_reached_[entry.child] = true;
    std::vector<Entry> entries = entries_of(entry.child);
    std::move(entries.rbegin(), entries.rend(), std::back_inserter(to_come));
  }
}

// A page that was freed holds no old rows, because `secure_delete` has cleared it.
void PageReader::read_unreached(const std::function<void(const Record&)>& take) {
  for (PageNumber page = 1; page <= page_count_; ++page) {
    if (is_reached_[page]) continue;
    for (const Entry& entry : entries_of(page)) {
      if (entry.record) take(*entry.record);
    }
  }
}

}  // namespace detent::store
