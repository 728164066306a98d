#include "repair/key_trial.hpp"

#include "repair/filter.hpp"
#include "repair/rule_replay.hpp"
#include "wear/key_detector.hpp"

namespace detent::repair {
namespace {

struct KeyTuner final : wear::DetectorSink {
  explicit KeyTuner(const Plan& given) : plan{given} {}

  void on_use(input::MonotonicTime /*at*/, std::int32_t count, bool /*up*/) override {
    rules.on_use(wear::Part::keys, count);
  }
  void on_fault(const wear::Fault& fault) override {
    rules.on_seen(wear::Part::keys, fault);
    if (!is_bounce(fault)) return;
    Tuning& tuning = plan[input::sender_of_key(fault.key)];
    tuning.is_on = true;
    HoldTuner::on_fault(fault, tuning);
  }
  void on_dismissed(const wear::Dismissal& dismissal) override {
    rules.on_seen(wear::Part::keys, dismissal);
  }

  Plan plan;
  RuleReplay rules;
};

}  // namespace

Trial try_key_repair(const KeyReplay& replay, Plan plan, Strength strength,
                     const OnDecision& on_decision) {
  KeyTuner tuner{plan};
  wear::KeyDetector detector;
  replay([&](const input::Keystroke& keystroke) { detector.on_key(keystroke, tuner); });
  detector.settle(tuner);
  plan = tuner.plan;
  for (unsigned key = 0; key < input::key_codes; ++key) {
    const Sender sender = input::sender_of_key(key);
    plan[sender].strength = strength;
    plan[sender] = with_holds_of_strength(with_longer_holds(plan[sender], first_holds(sender)));
  }

  Trial trial{plan};
  ByPart<bool> is_repaired;
  wear::KeyDetector second_detector;
  tuner.rules.rewind();
  Filter filter{[&](const input::Decision& decision, input::MonotonicTime at) {
    const auto& [signal, is_dropped, is_added] = decision;
    on_decision(decision, at);
    if (!is_repaired[signal.sender] || is_added) return;
    Effect& effect = trial.effects[signal.sender];
    if (signal.value != 0) ++effect.events;
    if (signal.value != 0 && is_dropped) effect.false_removed = ++effect.false_events;
    if (is_dropped || at == signal.at) return;
    ++effect.delayed;
    effect.longest_delay = std::max(effect.longest_delay, at - signal.at);
  }};
  replay([&](const input::Keystroke& keystroke) {
    const Sender sender = input::sender_of_key(keystroke.key);
    second_detector.on_key(keystroke, tuner);
    Tuning tuning = plan[sender];
    tuning.rules = tuner.rules.rules_at(keystroke.at, sender);
    is_repaired[sender] = is_repaired[sender] || tuning.is_in_use();
    filter.on_signal({keystroke.at, sender, keystroke.is_down ? 1 : 0}, tuning);
  });
  filter.finish();
  return trial;
}

}  // namespace detent::repair
