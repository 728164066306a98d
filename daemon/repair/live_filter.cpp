#include "repair/live_filter.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "repair/filter.hpp"

namespace detent::repair {
namespace {

using input::Decisions;
using input::MonotonicTime;

class LiveFilter final : public input::EventFilter {
 public:
  explicit LiveFilter(std::shared_ptr<Shared> shared) : shared_{std::move(shared)} {}

  void set(input::DesktopNeeds desktop) override { filter_.set(desktop); }

  void on_signal(const input::Signal& signal, Decisions& decisions) override {
    follow_plan(signal.at, decisions);
    if (!signal.is(input::EventType::gap)) shared_->used_at = signal.at;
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
  [[nodiscard]] Tuning tuning_of(Sender sender) const {
    return is_covered(sender) ? shared_->plan[sender].load() : Tuning{};
  }

  void follow_plan(MonotonicTime now, Decisions& decisions) {
    decisions_ = &decisions;
    filter_.set_learning(!shared_->is_private);
    filter_.release_where([this](Sender sender) { return is_switched_off(sender); }, now);
  }

  // What is only debounced in the desktop's place is not counted.
  void on_decision(const input::Decision& decision) {
    decisions_->push_back(decision);
    const input::Signal& signal = decision.signal;
    const Tuning tuning = tuning_of(signal.sender);
    if (!tuning.is_in_use()) return;
    shared_->is_held_down[signal.sender] = tuning.is_switched_off &&
                                           !signal.is(input::EventType::wheel) &&
                                           (signal.value != 0 || decision.is_added);
    if (decision.is_dropped && signal.value != 0 && !shared_->is_private)
      ++shared_->dropped[signal.sender];
  }

  std::shared_ptr<Shared> shared_;
  Decisions* decisions_ = nullptr;
  Filter filter_{
      [this](const input::Decision& decision, MonotonicTime /*at*/) { on_decision(decision); }};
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

std::unique_ptr<input::EventFilter> make_live_filter(std::shared_ptr<Shared> shared) {
  return std::make_unique<LiveFilter>(std::move(shared));
}

}  // namespace detent::repair
