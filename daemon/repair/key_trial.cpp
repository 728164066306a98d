#include "repair/key_trial.hpp"

#include "repair/filter.hpp"
#include "wear/key_detector.hpp"

namespace detent::repair {
namespace {

struct KeyTuner final : wear::DetectorSink {
  explicit KeyTuner(Plan& tuned) : plan{tuned} {}

  void on_use(input::MonotonicTime /*at*/, std::int32_t /*count*/, bool /*up*/) override {}
  void on_fault(const wear::Fault& fault) override {
    Tuning& tuning = plan[input::sender_of_key(fault.key)];
    tuning.is_on = true;
    HoldTuner::on_fault(fault, tuning);
  }

  Plan& plan;
};

}  // namespace

Trial try_key_repair(const KeyReplay& replay, Plan plan, Strength strength,
                     const std::function<void(const input::Keystroke&)>& deliver) {
  KeyTuner tuner{plan};
  wear::KeyDetector detector;
  replay([&](const input::Keystroke& keystroke) { detector.on_key(keystroke, tuner); });
  detector.settle(tuner);
  for (unsigned key = 0; key < input::key_codes; ++key) {
    const Sender sender = input::sender_of_key(key);
    plan[sender].strength = strength;
    plan[sender] = with_holds_of_strength(with_longer_holds(plan[sender], first_holds(sender)));
  }

  Trial trial{plan};
  Filter filter{[&](const input::Decision& decision, input::MonotonicTime at) {
    const auto& [signal, is_dropped, is_added] = decision;
    if (!is_dropped) deliver({at, *key_in(signal.sender), signal.value != 0});
    if (!plan[signal.sender].is_on || is_added) return;
    Effect& effect = trial.effects[signal.sender];
    if (signal.value != 0) ++effect.events;
    if (signal.value != 0 && is_dropped) effect.false_removed = ++effect.false_events;
    if (is_dropped || at == signal.at) return;
    ++effect.delayed;
    effect.longest_delay = std::max(effect.longest_delay, at - signal.at);
  }};
  replay([&](const input::Keystroke& keystroke) {
    const Sender sender = input::sender_of_key(keystroke.key);
    filter.on_signal({keystroke.at, sender, keystroke.is_down ? 1 : 0}, plan[sender]);
  });
  filter.finish();
  return trial;
}

}  // namespace detent::repair
