#include "wear/judge.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "wear/rate.hpp"

namespace detent::wear {
namespace {

constexpr double score_memory_uses = 2000;
constexpr int most_doublings = 2;
constexpr std::int64_t fewest_overwhelming_faults = 6;
// The factor for each `Sensitivity`. The one for high comes down to about the most evidence that a
// healthy wheel gave in ten million notches.
constexpr std::array evidence_factors{1.0, 2.0, 0.87};

constexpr State state_before(std::size_t boundary) {
  return static_cast<State>(static_cast<std::size_t>(State::healthy) + boundary);
}
constexpr State state_beyond(std::size_t boundary) { return state_before(boundary + 1); }

void add_evidence(Crossing& crossing, double evidence, Tally tally) {
  crossing.evidence += evidence;
  crossing.since_zero += tally;
  if (crossing.evidence <= 0) crossing = {};
}

}  // namespace

bool Judge::is_beyond(std::size_t boundary) const {
  return memory_.state >= state_beyond(boundary);
}

// A part that hovers at the first boundary would otherwise alert, recover and alert again.
double Judge::evidence_to_worsen(std::size_t boundary) const {
  const double usual = boundaries_.at(boundary).evidence_to_worsen;
  if (boundary > 0) return usual;
  return std::ldexp(usual * evidence_factors.at(static_cast<std::size_t>(sensitivity_)),
                    std::min(memory_.recoveries, most_doublings));
}

void Judge::on_use(std::int32_t count) {
  memory_.lifetime.uses += count;
  const auto kept_after = [](double uses) {
    return score_memory_uses / (score_memory_uses + uses);
  };
  // Nearly every count is one, which then needs no division.
  double kept = count == 1 ? kept_after(1) : kept_after(count);
  if (memory_.state == State::learning) kept = 1;
  memory_.recent_uses = memory_.recent_uses * kept + count;
  memory_.recent_faults *= kept;

#pragma GCC unroll 3
  for (std::size_t i = 0; i < boundaries_.size(); ++i) {
    if (memory_.crossings.at(i).evidence == 0 && !is_beyond(i)) continue;
    const Boundary& boundary = boundaries_.at(i);
    Crossing& crossing = memory_.crossings.at(i);
    const double rate = is_beyond(i) ? boundary.recovers_below : -boundary.worsens_above;
    add_evidence(crossing, rate * (count / 1000.0), {.uses = count});
    if (is_beyond(i) && crossing.evidence >= boundary.evidence_to_recover) {
      if (i == 0) ++memory_.recoveries;
      move_to(state_before(i), crossing.since_zero);
    }
  }

  if (memory_.crossings[0].evidence == 0) {
    memory_.doubtful_faults = 0;
    if (!memory_.blame.empty() && !is_faulty(memory_.state)) memory_.blame.clear();
  }
  if (memory_.state == State::learning && memory_.recent_uses >= smallest_sample) {
    memory_.state = State::healthy;
  }
}

std::int64_t Judge::on_fault(const Fault& fault) {
  const bool believed = fault.certain || is_faulty(memory_.state);
  std::int64_t counted = believed ? fault.count : 0;
  memory_.doubtful_faults += fault.count - counted;
  memory_.recent_faults += static_cast<double>(counted);
  blame(fault);

  const State before = memory_.state;
  for (std::size_t i = 0; i < boundaries_.size(); ++i) {
    // The first boundary goes by the weight of the evidence. The later ones go by the count of
    // faults.
    const double evidence = i > 0 && believed ? fault.count : fault.weight;
    Crossing& crossing = memory_.crossings.at(i);
    const std::int64_t earlier =
        std::max<std::int64_t>(0, fault.within_uses - crossing.since_zero.uses);
    const double allowed =
        i > 0 ? boundaries_.at(i).worsens_above * static_cast<double>(earlier) / 1000 : 0;
    add_evidence(crossing, is_beyond(i) ? -evidence : evidence - allowed, {earlier, fault.count});
    if (!is_beyond(i) && crossing.evidence >= evidence_to_worsen(i)) {
      counted += std::exchange(memory_.doubtful_faults, 0);
      // All the faults may have come within one use, such as one minute of a connection.
      const auto [uses, faults] = crossing.since_zero;
      move_to(state_beyond(i), {std::max<std::int64_t>(1, uses), faults});
    }
  }
  // Overwhelming evidence need not wait at each boundary in turn.
  if (is_faulty(memory_.state) && memory_.state != State::failing) {
    const Tally lately = memory_.state != before ? grounds_ : recent();
    if (proves_failing(lately)) move_to(State::failing, lately);
  }
  memory_.lifetime.faults += counted;
  return counted;
}

void Judge::blame(const Fault& fault) {
  constexpr double kept_by_a_fault = 0.95;
  constexpr double forgotten_below = 0.05;
  for (auto& [cause, weight] : memory_.blame) weight *= std::pow(kept_by_a_fault, fault.count);
  std::erase_if(memory_.blame, [](const std::pair<const Cause, double>& one) {
    return one.second < forgotten_below;
  });
  memory_.blame[fault.cause()] += fault.count;
}

bool Judge::proves_failing(Tally tally) const {
  return tally.faults >= fewest_overwhelming_faults && tally.uses > 0 &&
         lowest_likely_rate(tally) > boundaries_.back().worsens_above;
}

void Judge::move_to(State state, Tally grounds) {
  grounds_ = grounds;
  for (std::size_t i = 0; i < boundaries_.size(); ++i) {
    if (is_beyond(i) != (state >= state_beyond(i))) memory_.crossings.at(i) = {};
  }

  // Use before the change of state no longer describes the part, so the rate starts again from the
  // grounds. Those begin and end on a fault, which overstates the rate, so a first alert spreads
  // them over a full sample.
  const double sample =
      is_faulty(memory_.state) ? 1.0 : std::clamp<double>(memory_.recent_uses, 1, smallest_sample);
  memory_.recent_uses = std::max(static_cast<double>(grounds_.uses), sample);
  memory_.recent_faults = is_faulty(state) ? static_cast<double>(grounds_.faults) : 0;
  memory_.state = state;
}

Tally Judge::recent() const {
  return {.uses = std::llround(memory_.recent_uses), .faults = std::llround(memory_.recent_faults)};
}

std::optional<double> Judge::recent_rate() const {
  if (memory_.state == State::learning) return std::nullopt;
  return 1000 * memory_.recent_faults / memory_.recent_uses;
}

}  // namespace detent::wear
