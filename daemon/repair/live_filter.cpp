#include "repair/live_filter.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "repair/remapped_filter.hpp"

namespace detent::repair {
namespace {

using input::Decisions;
using input::MonotonicTime;

class LiveFilter final : public input::EventFilter {
 public:
  LiveFilter(std::vector<std::shared_ptr<Shared>> plans, input::Pace pace)
      : plans_{std::move(plans)},
        filter_{pace, [this](const input::Decision& decision, MonotonicTime /*at*/) {
                  on_decision(decision);
                }} {}

  void set(input::DesktopNeeds desktop) override { filter_.rules().set(desktop); }

  void on_signal(const input::Signal& signal, Decisions& decisions) override {
    follow_plan(signal.at, decisions);
    for (const auto& shared : plans_) {
      if (!signal.is(input::EventType::gap)) shared->used_at = signal.at;
    }
    filter_.on_signal(signal, tuning_of(signal.sender));
  }

  void on_time(MonotonicTime now, Decisions& decisions) override {
    follow_plan(now, decisions);
    filter_.on_time(now);
  }

  void end_holds(MonotonicTime now, Decisions& decisions) override {
    follow_plan(now, decisions);
    filter_.end_holds(now);
  }

  [[nodiscard]] bool is_switched_off(Sender sender) const override {
    return tuning_of(sender).is_switched_off;
  }

  [[nodiscard]] std::optional<MonotonicTime> deadline() const override {
    return filter_.deadline();
  }

 private:
  // For a sender that is covered.
  [[nodiscard]] Shared& shared_for(Sender sender) const {
    return **std::find_if(plans_.begin(), plans_.end() - 1, [sender](const auto& shared) {
      return shared->plan[sender].load().is_in_use();
    });
  }

  [[nodiscard]] Tuning tuning_of(Sender sender) const {
    return is_covered(sender) ? shared_for(sender).plan[sender].load() : Tuning{};
  }

  void follow_plan(MonotonicTime now, Decisions& decisions) {
    decisions_ = &decisions;
    filter_.rules().set_learning(!plans_.front()->is_private);
    filter_.rules().release_where([this](Sender sender) { return is_switched_off(sender); }, now);
  }

  // What is only debounced in the desktop's place is not counted.
  void on_decision(const input::Decision& decision) {
    decisions_->push_back(decision);
    const input::Signal& signal = decision.signal;
    const Tuning tuning = tuning_of(signal.sender);
    if (!tuning.is_in_use()) return;
    Shared& shared = shared_for(signal.sender);
    shared.is_held_down[signal.sender] = tuning.is_switched_off &&
                                         !signal.is(input::EventType::wheel) &&
                                         (signal.value != 0 || decision.is_added);
    if (decision.is_dropped && signal.value != 0 && !shared.is_private)
      ++shared.dropped[signal.sender];
  }

  std::vector<std::shared_ptr<Shared>> plans_;
  Decisions* decisions_ = nullptr;
  RemappedFilter filter_;
};

}  // namespace

SharedTuning& SharedTuning::operator=(const Tuning& tuning) {
  std::array<std::uint64_t, sizeof(Tuning) / sizeof(std::uint64_t)> words{};
  std::memcpy(words.data(), &tuning, sizeof tuning);
  std::ranges::copy(words, words_.begin());
  return *this;
}

Tuning SharedTuning::load() const {
  std::array<std::uint64_t, sizeof(Tuning) / sizeof(std::uint64_t)> words{};
  std::ranges::copy(words_, words.begin());
  return std::bit_cast<Tuning>(words);
}

std::unique_ptr<input::EventFilter> make_live_filter(std::vector<std::shared_ptr<Shared>> plans,
                                                     input::Pace pace) {
  return std::make_unique<LiveFilter>(std::move(plans), pace);
}

}  // namespace detent::repair
