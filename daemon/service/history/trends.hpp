#pragma once

#include <set>
#include <variant>

#include "service/runtime/event_loop.hpp"
#include "store/counts.hpp"
#include "wear/filter_advice.hpp"
#include "wear/outlook.hpp"

// What `History` works out from a part's stored counts and events.
namespace detent::service {

enum class Range : std::uint8_t { day, week, month, year, all };
constexpr auto names_of(Range /*tag*/) { return names("day", "week", "month", "year", "all"); }

enum class Step : std::uint8_t { hour, day, week };
constexpr auto names_of(Step /*tag*/) { return names("hour", "day", "week"); }

using Period = std::variant<input::UtcHour, input::LocalDay>;

struct TrendPoint {
  Period start;
  wear::Counts counts;
  // This period, plus as many earlier ones as it takes to reach 500 uses. None until there are
  // enough.
  std::optional<wear::Tally> pool;
  store::FaultsByKind kinds;  // none for an hour
};

// Something that happened to the part, to draw on its trend.
struct Mark {
  std::string_view kind;
  std::int64_t id = 0;
  input::UtcTime at;
  std::optional<double> score;        // of a test
  std::optional<double> offset;       // of a stick in a test
  std::vector<wear::Finding> faults;  // that a test or a watch found in the part
};

struct Trend {
  Step step{};
  Period first;
  Period last;
  std::vector<TrendPoint> points;  // periods without use have none
  wear::Counts total;
  std::vector<Mark> marks;
  std::set<wear::FaultKind> kinds;  // of the faults on its days
};

Trend trend_of(store::Database& db, const EventLoop& loop, store::DeviceId device, wear::Part part,
               Range range);

// From the latest days of use since the last fix.
wear::Outlook outlook_of(store::Database& db, const EventLoop& loop, store::DeviceId device,
                         wear::Part part);

// From the last week's events since the last fix. Empty for any part but a button.
wear::FilterAdvice filter_advice_for(store::Database& db, const EventLoop& loop,
                                     store::DeviceId device, wear::Part part);

}  // namespace detent::service
