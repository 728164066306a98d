#include "service/history/trends.hpp"

#include <ranges>

#include "store/alerts.hpp"
#include "store/counts.hpp"
#include "store/devices.hpp"
#include "store/events.hpp"
#include "store/notes.hpp"
#include "store/results.hpp"
#include "wear/parts.hpp"
#include "wear/rate.hpp"

namespace detent::service {
namespace {

using input::LocalDay;
using std::chrono::days;

// The first point of a range may be pooled with days up to this far before it.
constexpr days pool_reach{60};
constexpr days longest_by_day{400};

// Counts from further ahead than any time zone, or from before any computer that runs Detent, were
// made by a wrong clock. They stay in the lifetime totals, but have no place on a chart.
constexpr days furthest_ahead{2};
constexpr LocalDay earliest_day{std::chrono::year{1990} / 1 / 1};

template <class Start>
Trend make_trend(std::map<Start, wear::Counts> periods, Step step, Start first, Start last) {
  periods.erase(periods.upper_bound(last + furthest_ahead), periods.end());
  Trend trend{.step = step, .first = first, .last = last};
  for (auto period = periods.lower_bound(first); period != periods.end(); ++period) {
    TrendPoint point{.start = period->first, .counts = period->second};
    wear::Tally pool;
    for (auto back = std::make_reverse_iterator(std::next(period));
         back != periods.rend() && !point.pool; ++back) {
      pool += back->second.all;
      if (pool.uses >= wear::smallest_sample) point.pool = pool;
    }
    trend.total += point.counts;
    trend.points.push_back(point);
  }
  // After a flight west or a clock set back, there are counts from what is now the future.
  if (!periods.empty()) trend.last = std::max(last, periods.rbegin()->first);
  return trend;
}

LocalDay monday_of(LocalDay day) { return day - (std::chrono::weekday{day} - std::chrono::Monday); }

Trend all_time(const std::map<LocalDay, wear::Counts>& by_day, LocalDay today) {
  const LocalDay first = by_day.empty() ? today : std::min(today, by_day.begin()->first);
  if (today - first <= longest_by_day) return make_trend(by_day, Step::day, first, today);
  std::map<LocalDay, wear::Counts> by_week;
  for (const auto& [day, counts] : by_day)
    by_week.try_emplace(by_week.end(), monday_of(day))->second += counts;
  return make_trend(std::move(by_week), Step::week, monday_of(first), monday_of(today));
}

// Newest first.
std::vector<input::UtcTime> fix_times(store::Database& db, store::DeviceId device, wear::Part part,
                                      input::UtcTime now) {
  std::vector<input::UtcTime> times;
  for (const store::Note& note : store::load_notes(db, device)) {
    if (note.part == part && note.is_fix() && note.at <= now + furthest_ahead)
      times.push_back(note.at);
  }
  return times;
}

bool is_retired(store::Database& db, store::DeviceId id) {
  return std::ranges::any_of(store::load_devices(db), [id](const store::Device& device) {
    return device.id == id && device.retired;
  });
}

Trend counts_of(store::Database& db, const EventLoop& loop, store::DeviceId device, wear::Part part,
                Range range) {
  if (range == Range::day) {
    const input::UtcHour last = std::chrono::floor<std::chrono::hours>(loop.utc_now());
    const input::UtcHour first = last - std::chrono::hours{23};
    return make_trend(store::hourly_counts(db, device, part, first - pool_reach), Step::hour, first,
                      last);
  }
  const LocalDay today = loop.today();
  if (range == Range::all)
    return all_time(store::daily_counts(db, device, part, earliest_day), today);

  const days length{range == Range::week ? 7 : range == Range::month ? 30 : 365};
  const LocalDay first = today - length + days{1};
  return make_trend(store::daily_counts(db, device, part, first - pool_reach), Step::day, first,
                    today);
}

std::vector<Mark> marks_of_tests(store::Database& db, store::DeviceId device, wear::Part part) {
  std::vector<Mark> marks;
  if (wear::spec_of(part).shape == wear::Shape::stick) {
    for (const store::KeptFinding& kept : store::findings_on_device(db, device)) {
      const wear::Finding& found = kept.finding;
      if (found.part == part && found.offset)
        marks.push_back({"test", found.result, found.at, found.score, found.offset});
    }
  } else if (const wear::Judging* judging = wear::spec_of(part).judging) {
    // The value of a polling test is a rate, and no score.
    for (const auto& test : store::load_results(db, {std::string{judging->test}, {}, device})) {
      const bool has_score = test.has_verdict && test.kind != "polling";
      marks.push_back({"test", test.id, test.at, has_score ? test.value : std::nullopt});
    }
  }
  // Whatever else found a fault in the part is marked too.
  for (const store::KeptFinding& kept : store::findings_on_device(db, device)) {
    const wear::Finding& found = kept.finding;
    if (found.part != part || !wear::is_faulty(found.state)) continue;
    auto mark = std::ranges::find(marks, found.result, &Mark::id);
    if (mark == marks.end())
      mark = marks.insert(mark, {"test", found.result, found.at, found.score});
    mark->faults.push_back(found);
  }
  return marks;
}

void add_kinds(Trend& trend, const std::map<LocalDay, store::FaultsByKind>& days_with_faults) {
  for (const auto& [day, kinds] : days_with_faults) {
    for (const auto& [kind, count] : kinds) {
      if (count.faults > 0) trend.kinds.insert(kind);
    }
    if (trend.step == Step::hour) continue;
    const Period start = trend.step == Step::week ? monday_of(day) : day;
    const auto point = std::ranges::lower_bound(trend.points, start, {}, &TrendPoint::start);
    if (point == trend.points.end() || point->start != start) continue;
    for (const auto& [kind, count] : kinds) {
      point->kinds[kind].faults += count.faults;
      point->kinds[kind].doubts += count.doubts;
    }
  }
}

}  // namespace

Trend trend_of(store::Database& db, const EventLoop& loop, store::DeviceId device, wear::Part part,
               Range range) {
  Trend trend = counts_of(db, loop, device, part, range);
  const LocalDay first_day = trend.step == Step::hour
                                 ? loop.day_of(std::get<input::UtcHour>(trend.first))
                                 : std::get<LocalDay>(trend.first);
  add_kinds(trend, store::daily_faults(db, device, part, first_day));
  const std::vector<Mark> tests = marks_of_tests(db, device, part);
  // A stick has tests in place of counts.
  if (range == Range::all && wear::spec_of(part).shape == wear::Shape::stick && !tests.empty())
    trend.first =
        std::min<Period>(trend.first, std::max(earliest_day, loop.day_of(tests.front().at)));
  const auto add = [&](const Mark& mark) {
    if (mark.at > loop.utc_now() + furthest_ahead) return;
    const auto* hour = std::get_if<input::UtcHour>(&trend.first);
    if (hour != nullptr ? mark.at >= *hour : loop.day_of(mark.at) >= std::get<1>(trend.first))
      trend.marks.push_back(mark);
  };
  const std::vector<store::Alert> alerts = store::load_alerts(db, device);
  for (const store::Alert& alert : std::views::reverse(alerts)) {
    if (alert.part != part) continue;
    add({"alert", alert.id, alert.raised_at});
    if (alert.escalated_at) add({"escalation", alert.id, *alert.escalated_at});
  }
  for (const store::Note& note : store::load_notes(db, device)) {
    if (note.part == part && (note.is_fix() || note.kind == store::NoteKind::note))
      add({name_of(note.kind), note.id, note.at});
  }
  for (const Mark& mark : tests) add(mark);
  return trend;
}

wear::Outlook outlook_of(store::Database& db, const EventLoop& loop, store::DeviceId device,
                         wear::Part part) {
  const wear::Judging* judging = wear::spec_of(part).judging;
  if (judging == nullptr || wear::spec_of(part).shape == wear::Shape::stick) return {};
  const LocalDay today = loop.today();
  const std::vector<input::UtcTime> fixes = fix_times(db, device, part, loop.utc_now());
  // The use since the last fix is number 0, the use between that and the fix before it 1, and so
  // on.
  const auto use_in = [&](std::size_t number) {
    const wear::DayRange range{
        number < fixes.size() ? loop.day_of(fixes[number]) + days{1} : earliest_day,
        number > 0 ? loop.day_of(fixes[number - 1]) - days{1} : today + furthest_ahead};
    return wear::latest_use(
        store::last_days_of_use(db, device, part, range, wear::outlook_span.count() + 1));
  };
  const double failing_rate = judging->boundaries.back().worsens_above;
  const std::vector<wear::DayTally> latest = use_in(0);
  wear::Outlook outlook = wear::outlook_for(latest, failing_rate);
  outlook.days = latest.size();
  if (outlook.direction == wear::Direction::unknown && !fixes.empty()) {
    outlook.fixed_on = loop.day_of(fixes.front());
    for (std::size_t i = 1; i <= fixes.size() && outlook.before_fix == wear::Direction::unknown;
         ++i)
      outlook.before_fix = wear::outlook_for(use_in(i), failing_rate).direction;
  }
  // A forecast assumes that use goes on as before.
  if (!latest.empty() &&
      (today - latest.back().day > wear::longest_break || is_retired(db, device))) {
    outlook.last_used_on = latest.back().day;
    outlook.failing.reset();
  }
  return outlook;
}

wear::FilterAdvice filter_advice_for(store::Database& db, const EventLoop& loop,
                                     store::DeviceId device, wear::Part part) {
  if (wear::spec_of(part).shape != wear::Shape::button) return {};
  const std::vector<input::UtcTime> fixes = fix_times(db, device, part, loop.utc_now());
  store::EventsFrom from = store::start_of_recent_use(db, device, loop.utc_now());
  if (!fixes.empty()) from.time = std::max(from.time, fixes.front());
  wear::FilterAdviser adviser{part};
  store::replay_events(db, device, from, [&adviser](auto events) { adviser.on_events(events); });
  return adviser.finish();
}

}  // namespace detent::service
