#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <vector>

#include "input/macros.hpp"
#include "repair/plan.hpp"

namespace detent::repair {

// A tuning that one thread changes while others read it, with no lock. A reader may get some
// fields from before a change and some from after it, which is harmless.
class SharedTuning {
 public:
  SharedTuning() { *this = Tuning{}; }

  SharedTuning& operator=(const Tuning& tuning);
  [[nodiscard]] Tuning load() const;

 private:
  std::array<std::atomic<std::uint64_t>, sizeof(Tuning) / sizeof(std::uint64_t)> words_;
};

// What the loop shares with the threads that filter. Neither ever waits for the other.
struct Shared {
  ByPart<SharedTuning> plan;
  // While this is set, as behind a locked screen, the filters count and learn nothing.
  std::atomic<bool> is_private = false;
  ByPart<std::atomic<std::int64_t>> dropped;  // ticks or clicks, until the loop takes them
  ByPart<std::atomic<bool>> is_held_down;     // only of a key or button that is switched off
  std::atomic<input::MonotonicTime> used_at{input::MonotonicTime::min()};
};

// For a node, with a plan for each device that sends through it. Each key or part is filtered by
// the first that has it in use. `pace` is that of the remapper whose node it is.
std::unique_ptr<input::EventFilter> make_live_filter(std::vector<std::shared_ptr<Shared>> plans,
                                                     input::Pace pace);

}  // namespace detent::repair
