#include "service/analysis/logged_drop_outs.hpp"

#include <fmt/format.h>

#include "scoring/findings.hpp"
#include "wear/interruption.hpp"
#include "wear/parts.hpp"

namespace detent::service {
namespace {

constexpr std::size_t most_drop_outs_shown = 8;
constexpr std::int64_t fewest_telling_drop_outs = 3;

std::string as_time_span(input::Duration span) {
  const double seconds = input::to_ms(span) / 1000;
  if (seconds < 120) return fmt::format("{:.1f} s", seconds);
  return seconds < 7200 ? fmt::format("{:.0f} minutes", seconds / 60)
                        : fmt::format("{:.0f} hours", seconds / 3600);
}

}  // namespace

void LoggedDropOuts::add(input::MonotonicTime at, input::Duration away) {
  if (count_++ == 0) first_at_ = at;
  last_at_ = at;
  if (evidence_.size() < most_drop_outs_shown)
    evidence_.push_back(wear::interruption(wear::Reason::dropped_off, at, away).evidence);
}

void LoggedDropOuts::describe(AnalysedDevice& found) const {
  wear::Health health{.part = wear::Part::connection,
                      .state = wear::State::not_applicable,
                      .lifetime = {.faults = count_}};
  const input::Duration apart = (last_at_ - first_at_) / std::max<std::int64_t>(1, count_ - 1);
  if (count_ >= fewest_telling_drop_outs && apart < std::chrono::days{1}) {
    // In everyday use too, six within half an hour make a connection failing.
    const bool is_failing = count_ >= 6 && apart <= std::chrono::minutes{5};
    const wear::Finding fault = scoring::scored(
        health.part, wear::FaultKind::drops_out, is_failing ? 40 : 80,
        fmt::format("it dropped off {} times, about {} apart", count_, as_time_span(apart)));
    health = wear::with_findings(health, {&fault, 1});
  } else if (count_ > 0) {
    found.notes.push_back(
        fmt::format("It dropped off and came back {}, which is too seldom to call a fault.",
                    wear::counted(count_, {"time", "times"})));
  } else {
    found.notes.emplace_back("It never dropped off and came back by itself in this log.");
  }
  found.parts.push_back({.health = health, .evidence = evidence_});
}

}  // namespace detent::service
