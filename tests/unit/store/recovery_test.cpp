// Damage to a database of each format. The histories are simulated.

#include "store/recovery.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <fstream>

#include "service/history/database_file.hpp"
#include "store/open.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/scratch.hpp"

namespace detent::test {
namespace {

class DamagedDatabase : public testing::TestWithParam<std::size_t> {
 protected:
  static constexpr std::size_t page_size = 1024;
  using RowCounts = std::map<std::string, std::int64_t>;

  DamagedDatabase() {
    std::filesystem::copy_file(case_path(fmt::format("../databases/{}.db", GetParam())), path);
  }

  // Replaces the daily counts with that many days from 2016-01-01, of two devices' three parts.
  void fill_days(int count) const {
    store::Database{path}.run_script(fmt::format(R"(
      DELETE FROM daily_counts;
      WITH RECURSIVE days (day) AS (SELECT 16801 UNION ALL SELECT day + 1 FROM days LIMIT {})
      INSERT INTO daily_counts SELECT devices.id, part.value, day, 1000 + day, 300, 200, 1
      FROM devices, json_each('["wheel", "left", "right"]') AS part, days WHERE devices.id <= 3;
      VACUUM)",
                                                 count));
  }

  static std::string bytes_in(const std::filesystem::path& file) {
    std::ifstream stream{file, std::ios::binary};
    return {std::istreambuf_iterator<char>{stream}, {}};
  }

  [[nodiscard]] RowCounts row_counts() const {
    store::Database db{path};
    RowCounts counts;
    for (store::Rows tables = db.query(
             "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'");
         tables.next();) {
      const auto name = tables.take<std::string>();
      counts[name] = db.value<std::int64_t>("SELECT count(*) FROM " + name);
    }
    return counts;
  }

  // What a page's header says. An inner page of a table with row ids holds no rows, only keys.
  static std::int64_t rows_on(const std::string& file, std::size_t page) {
    const auto byte = [&](std::size_t i) {
      return static_cast<unsigned char>(file[page * page_size + i]);
    };
    if (byte(0) == 0) return 1;  // the overflow of one long row
    return page == 0 || byte(0) == 5 ? 0 : byte(3) * 256 + byte(4);
  }

  void write_without(std::string file, const std::vector<std::size_t>& pages, char filling) const {
    for (const std::size_t page : pages)
      file.replace(page * page_size, page_size, page_size, filling);
    std::ofstream{path, std::ios::binary} << file;
  }

  void expect_each_page_to_cost_only_its_rows(std::size_t step) {
    fill_days(200);
    const std::string sound = bytes_in(path);
    const RowCounts stored = row_counts();
    store::open_database(path);  // since recovery brings it up to date too
    RowCounts before = row_counts();
    // These rows follow from others, and are lost with them.
    for (const char* table : {"sources", "fault_counts", "findings"}) before.erase(table);
    for (std::size_t page = 0; page < sound.size() / page_size; page += step) {
      write_without(sound, {page}, page % 2 == 0 ? '\0' : '\xa5');
      const std::string damaged = bytes_in(path);
      EXPECT_EQ(bytes_in(store::recover(path, {}).set_aside), damaged);
      EXPECT_FALSE(store::is_damaged(path));
      EXPECT_EQ(store::Database{path}.value<int>("SELECT count(*) FROM pragma_foreign_key_check"),
                0);
      const RowCounts after = row_counts();
      std::int64_t lost = 0;
      for (const auto& [table, rows] : before)
        lost += std::max<std::int64_t>(0, rows - after.at(table));
      EXPECT_LE(lost, rows_on(sound, page)) << "page " << page;
      // The upgrade drops a row that only other sources counted, unless their shares are lost.
      for (const char* table : {"daily_counts", "hourly_counts"})
        EXPECT_LE(after.at(table), stored.at(table)) << "page " << page;
    }
  }

  Scratch scratch;
  std::filesystem::path path = scratch.database();
};

TEST_P(DamagedDatabase, APageCostsOnlyItsOwnRows) { expect_each_page_to_cost_only_its_rows(7); }

TEST_P(DamagedDatabase, SlowlyEveryPageCostsOnlyItsOwnRows) {
  expect_each_page_to_cost_only_its_rows(1);
}

TEST_P(DamagedDatabase, TwoPagesOfTenYearsCostTheirRowsAndTheirPeriodsAreNamed) {
  fill_days(3650);
  const std::string sound = bytes_in(path);
  std::vector<std::size_t> leaves;  // a row's end is its counts 300, 200 and the constant 1
  for (std::size_t page = 1; page < sound.size() / page_size; ++page) {
    const std::string bytes = sound.substr(page * page_size, page_size);
    if (bytes[0] == 10 && bytes.ends_with(std::string{"\x01\x2c\x00\xc8", 4}))
      leaves.push_back(page);
  }
  ASSERT_GT(leaves.size(), 300);
  const std::vector<std::size_t> pages{leaves[leaves.size() / 10], leaves[leaves.size() * 9 / 10]};
  write_without(sound, pages, '\0');

  const std::string notice = service::recover(path, {});
  EXPECT_EQ(row_counts().at("daily_counts"),
            21'900 - rows_on(sound, pages[0]) - rows_on(sound, pages[1]));
  store::Database db{path};
  int days_with_a_loss = 0;
  for (store::Rows short_days = db.query("SELECT date(day * 86400, 'unixepoch') FROM daily_counts "
                                         "GROUP BY day HAVING count(*) < 6");
       short_days.next(); ++days_with_a_loss) {
    const auto day = short_days.take<std::string>();
    bool is_named = false;
    for (std::size_t at = notice.find(" from 2"); at != std::string::npos;
         at = notice.find(" from 2", at + 1)) {
      is_named =
          is_named || (notice.substr(at + 6, 10) <= day && day <= notice.substr(at + 20, 10));
    }
    EXPECT_TRUE(is_named) << day << " in " << notice;
  }
  EXPECT_GT(days_with_a_loss, 20);
}

TEST_P(DamagedDatabase, AFileThatIsCutShortKeepsItsStart) {
  fill_days(1000);
  std::filesystem::resize_file(path, std::filesystem::file_size(path) - 10 * page_size - 1);
  EXPECT_FALSE(store::recover(path, {}).salvaged.gaps.empty());
  EXPECT_GT(row_counts().at("daily_counts"), 6000 - 11 * 60);
}

INSTANTIATE_TEST_SUITE_P(Formats, DamagedDatabase,
                         testing::Range<std::size_t>(1, store::migrations().size() + 1));

}  // namespace
}  // namespace detent::test
