#include <gmock/gmock.h>

#include <fstream>
#include <future>

#include "recordings/dice.hpp"
#include "store/counts.hpp"
#include "store/devices.hpp"
#include "store/evidence.hpp"
#include "store/inventory.hpp"
#include "store/open.hpp"
#include "store/packing.hpp"
#include "store/writer.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/timeline.hpp"

namespace detent::test {
namespace {

using store::Database;
using testing::HasSubstr;
using testing::ThrowsMessage;

class Store : public testing::Test {
 protected:
  Database open(std::vector<EmbeddedFile> steps) {
    return store::open_database(scratch.database(), steps);
  }
  Database open() { return store::open_database(scratch.database()); }

  static store::CommitError commit(store::Writer& writer, const char* sql, bool scrubs = false) {
    std::promise<store::CommitError> result;
    writer.submit({{[sql](Database& db) { db.run(sql); }, false, scrubs}},
                  [&result](const store::CommitError& error) { result.set_value(error); });
    auto outcome = result.get_future();
    if (outcome.wait_for(std::chrono::minutes{2}) != std::future_status::ready)
      throw std::runtime_error{"the writer never answered"};
    return outcome.get();
  }

  Scratch scratch;
  EmbeddedFile first{"0001",
                     "CREATE TABLE settings (name PRIMARY KEY, value); CREATE TABLE t (a UNIQUE); "
                     "INSERT INTO t VALUES (1)"};
};

TEST_F(Store, MigrationsAreNumberedWithoutHoles) {
  int number = 0;
  for (const EmbeddedFile& step : store::migrations()) {
    EXPECT_EQ(std::stoi(std::string{step.name}), ++number);
  }
  EXPECT_EQ(open().value<int>("PRAGMA user_version"), number);
  EXPECT_EQ(open().value<std::string>("PRAGMA journal_mode"), "wal");
}

TEST_F(Store, EachMigrationRunsOnceAndAFailedOneLeavesNoTrace) {
  open({first});
  EXPECT_THROW(open({first, {"0002", "UPDATE t SET a = 50; nonsense"}}), store::StoreError);
  const EmbeddedFile second{"0002", "UPDATE t SET a = a + 1"};
  open({first, second});
  EXPECT_EQ(open({first, second}).value<int>("SELECT sum(a) FROM t"), 2);
}

TEST_F(Store, ANewerFormatIsRefused) {
  open({first, {"0002", "SELECT 1"}});
  EXPECT_THAT([&] { open({first}); },
              ThrowsMessage<store::StoreError>(HasSubstr("a newer Detent")));
}

TEST_F(Store, AnotherProgramsFileIsRefusedUntouched) {
  Database{scratch.database()}.run("CREATE TABLE theirs (a)");
  EXPECT_THAT([&] { open(); }, ThrowsMessage<store::StoreError>(HasSubstr("another program")));
  EXPECT_EQ(Database{scratch.database()}.value<std::string>("PRAGMA journal_mode"), "delete");

  std::ofstream{scratch.database()} << "not a database, but somebody's text";
  EXPECT_THAT([&] { open(); }, ThrowsMessage<store::StoreError>(HasSubstr("not a database")));
  EXPECT_EQ(std::filesystem::file_size(scratch.database()), 35);
}

TEST_F(Store, ADeviceAndItsJudgeComeBackWhole) {
  const store::Device device{
      .id = 4,
      .description = {"Robert'); DROP TABLE devices;--", "", {}, true, false},
      .identities = {{"046d:b034", "S", "p"}, {"046d:c548", "", ""}},
      .nickname = "鼠",
      .first_seen = input::UtcTime{1s},
      .last_seen = input::UtcTime{2s},
      .muted = true,
      .purchased_on = input::parse_day("2024-01-31"),
      .warranty_months = 13,
      .polling_hz = 500};
  const wear::JudgeMemory memory{wear::State::worn,
                                 {1, 2},
                                 3.5,
                                 4.5,
                                 5,
                                 6,
                                 {{{7.5, {8, 9}}, {10.5, {11, 12}}, {13.5, {14, 15}}}}};
  Database db = open();
  store::save_device(db, device);
  store::save_judge(db, 4, wear::Part::wheel, memory);
  store::save_device(db, device);
  EXPECT_EQ(store::load_devices(db), std::vector{device});
  EXPECT_EQ(store::load_judges(db, 4).at(wear::Part::wheel), memory);
  EXPECT_EQ(device.warranty_end(), input::parse_day("2025-02-28"));
}

TEST_F(Store, TheInventoryGivesTheOldestCountsOfAnyDevice) {
  Database db = open();
  const auto size_of = [&db](std::string_view table) {
    const auto sizes = store::take_inventory(db);
    const auto size = std::ranges::find(sizes, table, &store::TableSize::table);
    return std::pair{size->rows, size->oldest ? input::format_time(*size->oldest) : "none"};
  };
  EXPECT_THAT(size_of("hourly_counts"), testing::Pair(0, "none"));

  for (const store::DeviceId id : {1, 2, 3}) store::save_device(db, {.id = id});
  for (const auto& [device, date] :
       {std::pair{1, "2024-05-01"}, std::pair{2, "2024-06-01"}, std::pair{2, "2023-02-03"}}) {
    const input::LocalDay day = *input::parse_day(date);
    const input::UtcHour hour{day.time_since_epoch() + 9h};
    store::add_counts(db, {device, wear::Part::wheel, hour, day}, {.all = {.uses = 1}});
  }
  EXPECT_THAT(size_of("hourly_counts"), testing::Pair(3, testing::StartsWith("2023-02-03T09")));
  EXPECT_THAT(size_of("daily_counts"), testing::Pair(3, testing::StartsWith("2023-02-03T12")));
}

TEST_F(Store, TheWorstFaultsAreListedOnceEachThoughAlertsHaveCopies) {
  Database db = open();
  store::save_device(db, {.id = 1});
  for (int notches = 1; notches <= 5; ++notches) {
    const input::Event jump{{}, input::EventType::wheel, notches * input::notch};
    store::add_evidence(db, 1, wear::Part::wheel, input::UtcTime{std::chrono::days{notches}},
                        input::LocalDay{std::chrono::days{notches}},
                        {.weight = 1, .evidence = {{jump}, 0, 1}});
  }
  for (const std::int64_t id : {1, 2, 3}) {
    const store::Alert alert{.id = id,
                             .device = 1,
                             .part = wear::Part::wheel,
                             .status = store::AlertStatus::closed,
                             .grounds = {.faults = 5}};
    store::save_alert(db, alert);
    store::attach_evidence(db, alert);
  }
  std::vector<int> notches;
  for (const store::Exhibit& exhibit : store::worst_evidence(db, 1, wear::Part::wheel, 3))
    notches.push_back(exhibit.evidence.events.front().value / input::notch);
  EXPECT_THAT(notches, testing::ElementsAre(5, 4, 3));
}

TEST_F(Store, TheWriterKeepsWhatALockedDatabaseRefusedAndWritesItOnce) {
  Database other = open({first});
  Database own = open({first});
  own.run("PRAGMA busy_timeout = 0");
  store::Writer writer{std::move(own)};
  other.run("BEGIN IMMEDIATE");
  EXPECT_EQ(commit(writer, "UPDATE t SET a = a + 10"), "database is locked");
  other.run("COMMIT");
  EXPECT_EQ(commit(writer, "UPDATE t SET a = a * 2"), std::nullopt);
  EXPECT_EQ(other.value<int>("SELECT a FROM t"), 22);
}

TEST_F(Store, AChangeThatCanNeverSucceedDoesNotBlockTheNext) {
  store::Writer writer{open({first})};
  EXPECT_THAT(commit(writer, "INSERT INTO t VALUES (1)").value_or(""), HasSubstr("UNIQUE"));
  EXPECT_EQ(commit(writer, "INSERT INTO t VALUES (2)"), std::nullopt);
}

TEST_F(Store, AScrubThatFailsIsNoFailedCommitAndIsTriedAgain) {
  Database other = open({first});
  Database own = open({first});
  own.run("PRAGMA busy_timeout = 0");
  store::Writer writer{std::move(own)};
  const auto log_size = [this] { return std::filesystem::file_size(scratch.database() += "-wal"); };
  other.snapshot([&] {
    EXPECT_EQ(other.value<int>("SELECT count(*) FROM t"), 1);
    EXPECT_EQ(commit(writer, "DELETE FROM t", true), std::nullopt);
    EXPECT_GT(log_size(), 0);
  });
  EXPECT_EQ(other.value<int>("SELECT count(*) FROM t"), 0);
  EXPECT_EQ(commit(writer, "INSERT INTO t VALUES (2)"), std::nullopt);
  EXPECT_EQ(log_size(), 0);
}

TEST(Packing, AnyEventsComeBackExactly) {
  recordings::Dice dice{1};
  Timeline timeline;
  for (int i = 0; i < 2000; ++i) {
    timeline.add(static_cast<input::EventType>(dice.whole(0, 8)),
                 dice.whole(-input::largest_delta, input::largest_delta) >> dice.whole(0, 22),
                 dice.chance(0.1) ? dice.ms(-5, 1e10) : dice.ms(0, 50));
  }
  store::Blob packed = store::pack(timeline.events());
  EXPECT_EQ(store::unpack(packed, timeline.events().front().at), timeline.events());
  packed.back() = 0xff;
  EXPECT_THROW(store::unpack(packed, {}), store::StoreError);
}

}  // namespace
}  // namespace detent::test
