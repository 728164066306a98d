// All input here is simulated.
#include "store/recent_writes.hpp"

#include <gmock/gmock.h>

#include <fstream>
#include <future>

#include "service/history/database_file.hpp"
#include "tests/support/running.hpp"

namespace detent::test {
namespace {

class RecentUse : public Running {
 protected:
  RecentUse() {
    scroll(Timeline{}.down(10, 30ms));
    commit();
  }

  store::CommitError end_minute() {
    services->monitoring.settle();
    const auto stored = std::make_shared<std::promise<store::CommitError>>();
    services->journal.end_minute([stored](const auto& error) { stored->set_value(error); });
    return stored->get_future().get();
  }

  void scroll_for_minutes(int minutes) {
    for (int minute = 0; minute < minutes; ++minute) {
      scroll(Timeline{}.down(10, 30ms));
      ASSERT_EQ(end_minute(), std::nullopt);
      loop.advance(1min);
    }
  }

  void crash() {
    services.reset();
    loop.drop_posted();
  }

  // In the database itself, by the daily counts.
  static int notches_in(const std::filesystem::path& database) {
    return store::Database{database}.value<int>(
        "SELECT sum(uses) FROM daily_counts WHERE part = 'wheel'");
  }
  int notches() { return notches_in(scratch.database()); }

  std::filesystem::path beside(const char* ending) { return scratch.database() += ending; }
  std::filesystem::path recent = beside(store::recent_writes_ending);
};

TEST_F(RecentUse, LeavesTheDatabaseAloneForAnHourAndThenGoesInOnce) {
  const auto log_size = std::filesystem::file_size(beside("-wal"));
  scroll_for_minutes(50);
  EXPECT_EQ(std::filesystem::file_size(beside("-wal")), log_size);
  EXPECT_EQ(std::filesystem::status(recent).permissions(),
            std::filesystem::status(scratch.database()).permissions());
  scroll_for_minutes(10);
  EXPECT_GT(notches(), 500);
  commit();
  EXPECT_EQ(notches(), 610);
  EXPECT_FALSE(exists(recent));
}

TEST_F(RecentUse, ThatTheDatabaseRefusesIsReportedAndDoesNotHoldUpTheRest) {
  constexpr store::DeviceId unknown = 99;
  services->journal.add_counts(unknown, wear::Part::wheel, loop.utc_now(), {.all = {.uses = 1}});
  scroll_for_minutes(1);
  EXPECT_THAT(services->journal.flush_and_wait(),
              testing::Optional(testing::HasSubstr("FOREIGN KEY")));
  EXPECT_EQ(notches(), 20);
}

TEST_F(RecentUse, SurvivesACrashWhole) {
  scroll_for_minutes(5);
  const wear::Health before = wheel();
  crash();
  EXPECT_EQ(notches(), 10);
  start();
  EXPECT_EQ(notches(), 60);
  EXPECT_EQ(wheel().lifetime.uses, before.lifetime.uses);
  EXPECT_EQ(rows_in("events"), 6);
}

TEST_F(RecentUse, CountsOnceThoughABackupHasTakenItInMeanwhile) {
  scroll_for_minutes(2);
  service::back_up(scratch.database(), beside(".backup"));
  EXPECT_EQ(notches_in(beside(".backup")), 30);
  scroll_for_minutes(2);
  std::filesystem::copy_file(recent, beside(".kept"));
  commit();
  EXPECT_EQ(notches(), 50);

  crash();  // as if before the file was deleted
  std::filesystem::rename(beside(".kept"), recent);
  start();
  EXPECT_EQ(notches(), 50);
}

TEST_F(RecentUse, KeepsTheWholeMinutesOfAFileThatIsCutOffAnywhere) {
  scroll_for_minutes(2);
  const auto two_minutes = std::filesystem::file_size(recent);
  scroll_for_minutes(1);
  const auto three_minutes = std::filesystem::file_size(recent);
  crash();
  for (auto size = three_minutes - 1; size >= two_minutes; --size) {
    // After a power cut, the end of a file may also be zeros.
    for (const auto length : {three_minutes, size}) {
      std::filesystem::resize_file(recent, size);
      std::filesystem::resize_file(recent, length);
      store::open_database(scratch.database());
      ASSERT_EQ(notches(), 30) << size << " of " << length;
    }
  }
}

TEST_F(RecentUse, GoesIntoNoOlderBackupAndNoNewDatabase) {
  service::back_up(scratch.database(), beside(".backup"));
  scroll_for_minutes(1);
  commit();
  scroll_for_minutes(2);
  crash();
  std::filesystem::rename(beside(".backup"), scratch.database());
  store::open_database(scratch.database());
  EXPECT_EQ(notches(), 10);
  std::filesystem::remove(scratch.database());
  store::open_database(scratch.database());
  EXPECT_EQ(store::open_database(scratch.database()).value<int>("SELECT count(*) FROM devices"), 0);
}

TEST_F(RecentUse, GoesStraightIntoTheDatabaseIfItsFileCannotBeWritten) {
  std::filesystem::create_directories(recent / "in the way");
  scroll_for_minutes(2);
  EXPECT_EQ(notches(), 30);
}

TEST_F(RecentUse, IsTakenInBeforeAnUpgradeChangesTheTables) {
  scroll_for_minutes(2);
  crash();
  std::vector<EmbeddedFile> steps{store::migrations().begin(), store::migrations().end()};
  steps.push_back({"later", "ALTER TABLE daily_counts RENAME TO days"});
  EXPECT_EQ(store::open_database(scratch.database(), steps)
                .value<int>("SELECT sum(uses) FROM days WHERE part = 'wheel'"),
            30);
}

}  // namespace
}  // namespace detent::test
