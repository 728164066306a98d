#include <gmock/gmock.h>

#include "recordings/chatter_faults.hpp"
#include "recordings/simulator.hpp"
#include "recordings/wheel_faults.hpp"
#include "store/inventory.hpp"
#include "store/open.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/judged.hpp"
#include "tests/support/running.hpp"

namespace detent::test {
namespace {

namespace fs = std::filesystem;
using recordings::Dice;
using std::chrono::days;
using wear::Part;

using Endurance = Running;

TEST_F(Endurance, AClockThatJumpsAheadExpiresNothingEvenAcrossRestarts) {
  scroll(Timeline{}.clean(20));
  const int rows = rows_in("events");
  const input::UtcTime right = loop.utc_now();
  loop.set_wall_clock(right + days{5000});
  for (int hour = 0; hour < 20; ++hour) {
    loop.advance(1h);
    restart();
  }
  loop.set_wall_clock(right - days{5000});
  restart();
  loop.set_wall_clock(right + 21h);
  loop.advance(1h);
  EXPECT_EQ(rows_in("events"), rows);
  EXPECT_EQ(rows_in("hourly_counts WHERE part = 'wheel'"), 1);
}

TEST_F(Endurance, AHolidayIsBelievedAfterADayOfRunning) {
  scroll(Timeline{}.clean(20));
  commit();
  loop.set_wall_clock(loop.utc_now() + days{30});
  for (int hour = 0; hour < 28; ++hour) {
    EXPECT_TRUE(hour > 24 || rows_in("events") == 1) << hour;
    loop.advance(1h);
    commit();
  }
  EXPECT_EQ(rows_in("events"), 0);
}

TEST_F(Endurance, ClockStepsAndNewTimeZonesInMidStrokeChangeNoCount) {
  Dice dice{1};
  const Timeline worn = Timeline{}.glitches(20).clean(200);
  for (const input::Event& event : worn.events()) {
    loop.advance(event.at - loop.now());
    if (dice.chance(0.1))
      loop.set_wall_clock(loop.utc_now() + std::chrono::minutes{dice.whole(-90, 90)});
    if (dice.chance(0.1)) loop.zone = std::chrono::hours{dice.whole(-12, 14)};
    services->monitoring.on_events(1, {&event, 1});
  }
  for (const std::string table : {"judges", "daily_counts", "hourly_counts"}) {
    EXPECT_EQ(db().value<std::string>("SELECT sum(uses) || '/' || sum(faults) FROM " + table +
                                      " WHERE part = 'wheel'"),
              "400/20");
  }
}

TEST_F(Endurance, WhileWritingFailsTheUserIsToldOnceAndNothingIsLostOrDoubled) {
  services->storage_watch.start(scratch.database(), services->feed, [] { FAIL(); });
  commit();
  store::Database other{scratch.database()};
  other.run_script("BEGIN IMMEDIATE");
  for (int round = 0; round < 2; ++round) {
    scroll(Timeline{}.clean(100));
    EXPECT_THAT(commit().value_or(""), testing::HasSubstr("locked"));
  }
  ASSERT_EQ(shown.size(), 1);
  EXPECT_EQ(shown[0].title, "Detent cannot store its history");
  scroll(Timeline{}.clean(100));
  other.run_script("ROLLBACK");
  EXPECT_EQ(db().value<int>("SELECT sum(uses) FROM daily_counts WHERE part = 'wheel'"), 300);
}

TEST(Formats, ADatabaseOfEachVersionOpensWhole) {
  for (std::size_t version = 1; version <= store::migrations().size(); ++version) {
    const Scratch scratch;
    fs::copy_file(test::case_path("../databases/" + std::to_string(version) + ".db"),
                  scratch.database());
    std::map<std::string, std::int64_t> before;
    std::int64_t notches = 0;
    {
      store::Database old{scratch.database()};
      for (store::Rows tables = old.query("SELECT name FROM sqlite_schema WHERE type = 'table'");
           tables.next();) {
        const auto name = tables.take<std::string>();
        before[name] = old.value<std::int64_t>("SELECT count(*) FROM " + name);
        EXPECT_GT(before[name], 0) << name;
      }
      // Until format 4, these included the shares.
      notches = old.value<std::int64_t>("SELECT sum(uses) FROM daily_counts WHERE part = 'wheel'");
      if (version >= 4)
        notches += old.value<std::int64_t>(
            "SELECT sum(uses) FROM shares WHERE (span, part) = ('day', 'wheel')");
    }
    ManualLoop loop;
    wiring::Services services{loop, scratch.database(), {}};
    for (const store::TableSize& holding : services.history.inventory()) {
      const std::string table{holding.table};
      const bool is_rearranged = version < 4 && (table.ends_with("_counts") || table == "shares" ||
                                                 table == "sources" || table == "decisions");
      EXPECT_TRUE(is_rearranged || holding.rows == before[table]) << table;
    }
    for (const auto& [day, counts] : services.history.daily_counts(1, Part::wheel))
      notches -= counts.all.uses;
    EXPECT_EQ(notches, 0);
    EXPECT_EQ(services.facts.health_of(1, Part::wheel).lifetime.uses, 593'253);
    EXPECT_EQ(services.history.keys(3).at(0).key, 18);
    EXPECT_EQ(services.verdicts.of(services.alerts.get(3)).headline,
              "A key is starting to wear: E");
    EXPECT_EQ(services.facts.health_of(1, Part::wheel).state, wear::State::worn);
    EXPECT_EQ(services.alerts.list().size(), 4);
    EXPECT_EQ(services.registry.get(1).name(), "Simulated office mouse");
  }
}

TEST(Formats, ABackupPrecedesAMigration) {
  const Scratch scratch;
  const std::vector<EmbeddedFile> steps{{"1", "CREATE TABLE t (a); INSERT INTO t VALUES (7)"},
                                        {"2", "DROP TABLE t"}};
  store::open_database(scratch.database(), std::span{steps}.first(1));
  store::open_database(scratch.database(), steps);
  EXPECT_EQ(store::open_database(scratch.database() += ".format-1", std::span{steps}.first(1))
                .value<int>("SELECT a FROM t"),
            7);
}

TEST(Property, RestartingBetweenSpellsChangesNothing) {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    Dice dice{seed};
    Judged steady;
    wear::JudgeMemories kept;
    for (int i = 0; i < 200; ++i) {
      Events spell = recordings::simulate_spell(input::MonotonicTime{i * 1min}, dice);
      spell = recordings::with_faults(spell, {.bounce = 0.004, .reversed = 0.03}, dice);
      spell = recordings::with_echoes(spell, input::EventType::left, 0.05, dice);
      steady.scroll(spell);
      Judged restarted{{.has_wheel = true}, kept};
      restarted.scroll(spell);
      for (const Part part : {Part::wheel, Part::left}) kept[part] = restarted.wear.memory(part);
    }
    ASSERT_TRUE(steady.first_alert_at);
    // No pause is known across a restart, so a shape that needs one can be missed there.
    const auto without_shapes = [](wear::JudgeMemory memory) {
      memory.detector_state = memory.detector_state.substr(0, memory.detector_state.find(" |"));
      return memory;
    };
    for (const auto& [part, memory] : kept)
      EXPECT_EQ(without_shapes(memory), without_shapes(steady.wear.memory(part))) << seed;
  }
}

}  // namespace
}  // namespace detent::test
