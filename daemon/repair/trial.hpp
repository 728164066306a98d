#pragma once

#include <functional>
#include <span>

#include "input/macros.hpp"
#include "repair/plan.hpp"

namespace detent::repair {

// What repair does to one part's events. They are a wheel's ticks or a button's clicks. False ones
// are those that the detector finds, so a false one that it misses is counted as true.
struct Effect {
  std::int64_t events = 0;
  std::int64_t false_events = 0;
  std::int64_t false_removed = 0;
  std::int64_t true_lost = 0;
  std::int64_t delayed = 0;
  input::Duration longest_delay{};
};

struct Trial {
  Plan plan;  // tuned to these events
  ByPart<Effect> effects;
};

// Calls its argument with a mouse's events, in order and in batches.
using Replay = std::function<void(const std::function<void(std::span<const input::Event>)>&)>;

// Is told of each signal in turn, with the time of the decision.
using OnDecision = std::function<void(const input::Decision&, input::MonotonicTime)>;

// Of a mouse. The strength is the wheel's.
Plan every_part(Strength strength = Strength::normal);

// With the holds that these events leave the buttons with that are on.
Plan tuned_to(const Replay& replay, Plan plan);

// Replays the events twice, in constant memory: to tune the plan, and to filter them. A part that
// is off gets no figures. `on_decision` may be empty.
Trial try_repair(const Replay& replay, const Plan& plan, const OnDecision& on_decision = {},
                 input::Pace pace = {});

}  // namespace detent::repair
