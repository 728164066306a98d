#include "scoring/findings.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "wear/rate.hpp"

namespace detent::scoring {

using wear::FaultKind;
using wear::Finding;
using wear::Part;
using wear::State;

Finding broken(Part part, FaultKind fault, wear::Controls controls) {
  return {part, fault, State::failing, 0, std::move(controls)};
}

Finding scored(Part part, FaultKind fault, int score, std::string detail) {
  constexpr int best_faulty_score = 89;
  score = std::clamp(score, 0, best_faulty_score);
  return {.part = part,
          .fault = fault,
          .state = state_for(score),
          .score = score,
          .detail = std::move(detail)};
}

Finding unsure(Part part, FaultKind fault, std::string detail) {
  return {.part = part, .fault = fault, .state = State::learning, .detail = std::move(detail)};
}

Finding measured_as(Finding found, wear::Tally tally, bool is_long) {
  found.measured = tally;
  if (is_long && found.state >= State::worn) found.origin = wear::Origin::long_test;
  return found;
}

Findings merged(const Findings& findings) {
  const auto rank = [](const Finding& one) {
    return std::tuple{wear::is_faulty(one.state), is_unsure(one), -one.score};
  };
  Findings worst;
  for (const Finding& found : findings) {
    const auto same = std::ranges::find_if(worst, [&found](const Finding& other) {
      return other.part == found.part && other.fault == found.fault;
    });
    if (same == worst.end()) {
      worst.push_back(found);
    } else if (rank(found) > rank(*same)) {
      *same = found;
    }
  }
  return worst;
}

std::optional<Finding> finding_of(const Freezes& freezes) {
  if (freezes.count == 0) return std::nullopt;
  const double longest = input::to_ms(freezes.longest);
  const std::string detail = freezes.count == 1 ? fmt::format("froze once, for {:.0f} ms", longest)
                                                : fmt::format("froze {} times, for up to {:.0f} ms",
                                                              freezes.count, longest);
  if (freezes.count == 1 || freezes.may_all_be_lifts()) {
    return measured_as(unsure(Part::connection, FaultKind::drops_out,
                              "the pointer " + detail + ", as it does when the mouse is lifted"),
                       {0, freezes.count}, false);
  }
  const auto score = static_cast<int>(std::max<std::int64_t>(20, 95 - 6 * freezes.count));
  return scored(Part::connection, FaultKind::drops_out, score, "it " + detail);
}

}  // namespace detent::scoring
