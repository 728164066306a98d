#include "service/history/trends.hpp"
#include "store/counts.hpp"
#include "store/evidence.hpp"
#include "tests/support/running.hpp"

namespace detent::test {
namespace {

using service::Range;
using std::chrono::days;
using wear::Part;
using wear::Tally;

class History : public Running {
 protected:
  service::Trend trend(Range range) { return service::trend_of(db(), loop, 1, Part::wheel, range); }
};

TEST_F(History, InputIsStoredWithinAMinuteAndThenNoTimerRuns) {
  scroll(Timeline{}.down(2, 30ms));  // what the first use shows of a device is stored at once
  commit();
  EXPECT_FALSE(loop.has_running_timer());
  scroll(Timeline{}.down(3, 30ms));
  EXPECT_EQ(store::Database{scratch.database()}.value<int>(
                "SELECT sum(uses) FROM daily_counts WHERE part = 'wheel'"),
            2);
  loop.advance(58s);
  EXPECT_FALSE(loop.has_running_timer());

  services.reset();
  EXPECT_EQ(store::open_database(scratch.database())
                .value<int>("SELECT sum(uses) FROM daily_counts WHERE part = 'wheel'"),
            5);
}

TEST_F(History, TablesRollButAlertsKeepTheirEvidenceAndTotalsStay) {
  scroll(Timeline{}.glitches(4));
  loop.advance(days{6});
  EXPECT_GT(rows_in("events"), 0);
  loop.advance(days{2});
  EXPECT_EQ(rows_in("events"), 0);
  EXPECT_EQ(rows_in("hourly_counts WHERE part = 'wheel'"), 1);
  loop.advance(days{393});
  EXPECT_EQ(rows_in("hourly_counts"), 0);
  EXPECT_EQ(rows_in("daily_counts WHERE part = 'wheel'"), 1);
  EXPECT_EQ(store::alert_evidence(db(), services->alerts.get(1)).size(), 4);

  services->journal.set_retention({.daily_counts = 30, .alerts = 30});
  restart();
  EXPECT_EQ(services->journal.retention().daily_counts, 30);
  EXPECT_EQ(rows_in("daily_counts"), 0);
  EXPECT_EQ(rows_in("alerts"), 1) << "it is still open";
  EXPECT_EQ(wheel().lifetime, (Tally{40, 4}));
}

TEST_F(History, EachDayKeepsItsThreeWorstStrokes) {
  scroll(Timeline{}.glitches(30).pause(1s).down(6, 25ms).up(3, 25ms).down(6, 25ms).glitches(30));
  EXPECT_EQ(rows_in("evidence WHERE day IS NOT NULL"), 3);
  EXPECT_EQ(store::worst_evidence(db(), 1, Part::wheel, 1).at(0).evidence.false_count, 3);
}

TEST_F(History, TheLocalDayIsFixedWhenItIsCounted) {
  loop.zone = -10h;
  scroll(Timeline{}.clean(10));
  loop.zone = 2h;
  scroll(Timeline{}.clean(20));
  const auto by_day = store::daily_counts(db(), 1, Part::wheel, {});
  EXPECT_EQ(by_day.at(*input::parse_day("2026-01-04")).all.uses, 10);
  EXPECT_EQ(by_day.at(*input::parse_day("2026-01-05")).all.uses, 20);
}

TEST_F(History, DaysArePooledToFiveHundredNotchesAndUnusedOnesAreGaps) {
  scroll(Timeline{}.clean(290).glitches(1));
  loop.advance(days{2});
  scroll(Timeline{}.clean(280).pause(1s).up(20, 30ms));
  loop.advance(days{1});
  scroll(Timeline{}.clean(700));

  const service::Trend week = trend(Range::week);
  ASSERT_EQ(week.points.size(), 3);
  EXPECT_EQ(week.points[0].pool, std::nullopt);
  EXPECT_EQ(week.points[1].start, service::Period{*input::parse_day("2026-01-07")});
  EXPECT_EQ(week.points[1].pool, (Tally{600, 1}));
  EXPECT_EQ(week.points[2].pool, (Tally{700, 0}));
  EXPECT_EQ(week.total, (wear::Counts{.all = {1300, 1}, .up = {21, 0}}));
  EXPECT_EQ(trend(Range::day).total.all.uses, 700);
}

TEST_F(History, AllTimeGoesByWeeksOnceItIsLong) {
  for (const int wait : {0, 1, 500}) {
    loop.advance(days{wait});
    scroll(Timeline{}.clean(10));
    EXPECT_EQ(trend(Range::all).step, wait < 500 ? service::Step::day : service::Step::week);
  }
  EXPECT_EQ(trend(Range::all).points.at(0).counts.all.uses, 20);
  EXPECT_EQ(trend(Range::year).total.all.uses, 10);
}

TEST_F(History, CountsFromAWrongClockStayOffTheCharts) {
  scroll(Timeline{}.clean(100));
  const input::UtcTime right = loop.utc_now();
  for (const int year : {2099, 1970}) {
    loop.set_wall_clock(std::chrono::sys_days{std::chrono::year{year} / 6 / 1});
    scroll(Timeline{}.glitches(5));
    commit();
  }
  loop.set_wall_clock(right + 1h);
  for (const Range range : {Range::day, Range::week, Range::all}) {
    EXPECT_EQ(trend(range).points.size(), 1);
    EXPECT_EQ(trend(range).total.all, (Tally{100, 0}));
  }
  EXPECT_EQ(wheel().lifetime.uses, 200);
}

TEST_F(History, ARepairIsMeasuredFromTheMomentItWasLoggedToTheNext) {
  scroll(Timeline{}.clean(600).glitches(30));
  log(store::NoteKind::cleaned);
  scroll(Timeline{}.clean(700));
  log(store::NoteKind::note);
  scroll(Timeline{}.glitches(1));
  log(store::NoteKind::replaced);
  scroll(Timeline{}.clean(50));

  const auto notes = store::load_notes(db(), 1);
  EXPECT_EQ(notes.at(0).after, (Tally{50, 0}));
  EXPECT_EQ(notes.at(2).after, (Tally{710, 1}));
  EXPECT_GT(notes.at(2).before.faults, 20);
}

TEST_F(History, TheOutlookAndTheDebounceAdviceLookOnlySinceTheLastFix) {
  for (int day = 0; day < 12; ++day) {
    loop.advance(days{1});
    scroll(Timeline{}.clean(1500).glitches(3 * day));
  }
  EXPECT_EQ(service::outlook_of(db(), loop, 1, Part::wheel).direction, wear::Direction::worsening);
  Timeline echoes;
  for (int i = 0; i < 40; ++i) {
    echoes.click(2s, 90ms);
    if (i % 4 == 3) echoes.click(std::chrono::milliseconds{9 + i / 16}, 6ms);
  }
  scroll(echoes);
  EXPECT_EQ(service::filter_advice_for(db(), loop, 1, Part::left).recommended, 12ms);
  services->device_actions.add_note(
      {1, 1, Part::left, store::NoteKind::cleaned, "", loop.utc_now()});
  log(store::NoteKind::cleaned);
  EXPECT_EQ(service::outlook_of(db(), loop, 1, Part::wheel).direction, wear::Direction::unknown);
  EXPECT_EQ(service::outlook_of(db(), loop, 1, Part::wheel).before_fix, wear::Direction::worsening);
  EXPECT_EQ(service::filter_advice_for(db(), loop, 1, Part::left).glitches, 0);
}

TEST_F(History, TheOutlookGoesByTheLatestUseAndForecastsOnlyWhileThatGoesOn) {
  for (int day = 1; day <= 30; ++day)
    store::add_daily(db(), 1, Part::wheel, loop.today() - days{30 - day},
                     {.all = {10'000, std::int64_t{6} * day}});
  const auto outlook = [this] { return service::outlook_of(db(), loop, 1, Part::wheel); };
  EXPECT_TRUE(outlook().failing);
  services->device_actions.replace(1);
  EXPECT_FALSE(outlook().failing) << "it is retired";

  const input::LocalDay put_away = loop.today();
  for (const int absence : {112, 200}) {
    loop.skip(days{absence});
    EXPECT_EQ(outlook().direction, wear::Direction::worsening);
    EXPECT_EQ(outlook().last_used_on, put_away);
  }
  store::add_daily(db(), 1, Part::wheel, loop.today(), {.all = {10'000, 190}});
  EXPECT_EQ(outlook().direction, wear::Direction::worsening) << "on the first day back";
}

}  // namespace
}  // namespace detent::test
