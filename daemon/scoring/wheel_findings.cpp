// What a wheel test says about the wheel's faults.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "scoring/findings.hpp"

namespace detent::scoring {
namespace {

using wear::FaultKind;
using wear::Finding;
using wear::Part;

constexpr FaultKind skips{"skips"};
constexpr FaultKind starts_wrong{"starts_wrong"};

void add_reversals(Findings& found, const WheelResult& result, bool is_guided) {
  const WheelReadouts& seen = result.readouts;
  if (seen.reversed_events == 0) return;
  const std::string detail =
      fmt::format("{} of {} steps went the wrong way", seen.reversed_events, seen.events);
  if (!has_false_reversals(seen) || (!is_guided && result.state < wear::State::worn)) {
    found.push_back(unsure(Part::wheel, FaultKind::jumps, detail));
    return;
  }
  const bool is_at_starts = 4 * seen.wrong_starts >= 3 * seen.reversed_events;
  found.push_back(measured_as(
      scored(Part::wheel, is_at_starts ? starts_wrong : FaultKind::jumps, result.score, detail),
      {seen.events, seen.reversed_events}, result.confidence == Confidence::high));
}

// A hand may lose count once. A browser does not say how large a notch is on a wheel that is not
// plainly notched.
void add_miscount(Findings& found, const WheelResult& result, FaultKind kind) {
  const WheelReadouts& seen = result.readouts;
  const int way = kind == skips ? -1 : 1;
  const auto miscounts = std::ranges::count_if(
      seen.surplus, [way](int surplus) { return way * surplus > miscount_allowed; });
  if (miscounts == 0) return;
  const std::string detail = fmt::format("it sent {} notches where you counted {}",
                                         fmt::join(seen.counted, " and "), counted_notches);
  const bool may_be_scaled = seen.mode && seen.type != WheelType::notched;
  if (miscounts > 1 && !may_be_scaled) {
    found.push_back(scored(Part::wheel, kind, result.score, detail));
  } else {
    const char* deed = kind == skips ? "skip notches" : "count notches twice";
    found.push_back(
        unsure(Part::wheel, kind, fmt::format("the wheel may {}, since {}", deed, detail)));
  }
}

Findings wheel_faults(const WheelResult& result, bool is_guided) {
  const WheelReadouts& seen = result.readouts;
  if (seen.has_dead_direction) return {broken(Part::wheel, FaultKind::one_way)};
  Findings found;
  add_reversals(found, result, is_guided);
  if (has_false_repeats(seen)) {
    found.push_back(measured_as(scored(Part::wheel, FaultKind::counts_twice, result.score,
                                       fmt::format("{} of {} notches counted twice", seen.repeats,
                                                   seen.events - seen.repeats)),
                                {seen.events, seen.repeats}, false));
  }
  if (const std::int64_t pairs = seen.repeats + seen.slow_repeats;
      pairs >= 3 && 20 * pairs >= seen.events) {
    found.push_back(unsure(Part::wheel, FaultKind::counts_twice,
                           fmt::format("{} notches may have counted twice", pairs)));
  }
  for (const FaultKind kind : {skips, FaultKind::counts_twice}) add_miscount(found, result, kind);
  return merged(found);
}

}  // namespace

Findings faults_in_step(const WheelResult& result) { return wheel_faults(result, true); }

Findings findings_of(const WheelResult& result, bool is_guided) {
  const WheelReadouts& seen = result.readouts;
  if (!result.has_grade || result.confidence == Confidence::low) return {};
  Findings found = wheel_faults(result, is_guided);
  if (seen.has_dead_direction) return found;
  if (!wear::is_faulty(result.state)) {
    std::erase_if(
        found, [](const Finding& one) { return one.fault == FaultKind::jumps && is_unsure(one); });
  } else if (found.empty()) {
    found.push_back(unsure(Part::wheel, FaultKind::jumps, "the wheel turned unevenly"));
  }
  const bool is_clean = found.empty();
  found.push_back({Part::wheel, FaultKind::dead});
  if (is_clean || seen.reversed_events == 0)
    found.insert(found.end(), {{Part::wheel, FaultKind::jumps}, {Part::wheel, starts_wrong}});
  if (is_guided) {
    for (const FaultKind kind : {FaultKind::one_way, skips, FaultKind::counts_twice})
      found.push_back({Part::wheel, kind});
  }
  return merged(found);
}

}  // namespace detent::scoring
