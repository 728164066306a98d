#pragma once

#include "wear/health.hpp"

namespace detent::wear {

// Fewer uses than this say too little for a rate or a score.
inline constexpr std::int64_t smallest_sample = 500;

// Faults per 1,000 uses, with a 95% confidence interval.
struct Rate {
  double value = 0;
  double low = 0;
  double high = 0;
};

// `tally.uses` must be positive.
Rate rate_of(Tally tally);

// The rate that the true one exceeds 99 times in 100. `tally.uses` must be positive.
double lowest_likely_rate(Tally tally);

// 100 with no faults; 90 at 3 per 1,000, 71 at 15 and 60 at 30.
int score_for(double rate);

// The nearest score within the band of a state from healthy to failing.
int score_within(State state, int score);

enum class Effect : std::uint8_t { too_early, helped, no_change, worse };
constexpr auto names_of(Effect /*tag*/) {
  return names("too_early", "helped", "no_change", "worse");
}

// Beyond this much use after a fix, the figures would tell of new wear, and no longer of the fix.
inline constexpr std::int64_t uses_followed_after_fix = 10'000;

// What a fix did. It claims a difference only where the two intervals do not overlap.
Effect effect_of_fix(Tally before, Tally after);

}  // namespace detent::wear
