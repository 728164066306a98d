#include "repair/key_trial.hpp"

#include <vector>

#include "repair/remapped_filter.hpp"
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

input::Signal signal_of(const input::Keystroke& keystroke) {
  return {keystroke.at, input::sender_of_key(keystroke.key), keystroke.is_down ? 1 : 0};
}

// Finds the faults in what a hand has typed.
class HandsFaults {
 public:
  HandsFaults(input::Pace pace, KeyTuner& tuner) : macros_{pace}, tuner_{tuner} {}

  void on_key(const input::Keystroke& keystroke) {
    macros_.add(signal_of(keystroke));
    judge_until(keystroke.at);
  }
  void finish() {
    judge_until(input::MonotonicTime::max());
    detector_.settle(tuner_);
  }

 private:
  void judge_until(input::MonotonicTime now) {
    typed_.clear();
    macros_.take(now, typed_);
    for (const auto& [at, sender, value] : typed_)
      detector_.on_key({at, key_in(sender).value_or(0), value != 0}, tuner_);
  }

  input::MacroRemover macros_;
  std::vector<input::Signal> typed_;
  wear::KeyDetector detector_;
  KeyTuner& tuner_;
};

// Two whole presses, with no time to speak of in or between them, are a program's.
bool has_macro(const KeyReplay& replay) {
  bool has_one = false;
  int changes = 0;  // in a row, from a press on
  input::Keystroke last;
  replay([&](const input::Keystroke& keystroke) {
    const bool goes_on = keystroke.at - last.at <= input::keyd_pace.step &&
                         keystroke.is_down != last.is_down &&
                         (keystroke.is_down || keystroke.key == last.key);
    changes = goes_on && changes > 0 ? changes + 1 : int{keystroke.is_down};
    has_one = has_one || changes == 4;
    last = keystroke;
  });
  return has_one;
}

}  // namespace

Trial try_key_repair(const KeyReplay& replay, Plan plan, Strength strength,
                     const OnDecision& on_decision, input::Pace pace) {
  if (pace == input::Pace{} && has_macro(replay)) pace = input::keyd_pace;
  KeyTuner tuner{plan};
  HandsFaults first_reading{pace, tuner};
  replay([&](const input::Keystroke& keystroke) { first_reading.on_key(keystroke); });
  first_reading.finish();
  plan = tuner.plan;
  for (unsigned key = 0; key < input::key_codes; ++key) {
    const Sender sender = input::sender_of_key(key);
    plan[sender].strength = strength;
    plan[sender] = with_holds_of_strength(with_longer_holds(plan[sender], first_holds(sender)));
  }

  Trial trial{plan};
  ByPart<bool> is_repaired;
  HandsFaults second_reading{pace, tuner};
  tuner.rules.rewind();
  const auto count = [&](const input::Decision& decision, input::MonotonicTime at) {
    const auto& [signal, is_dropped, is_added] = decision;
    on_decision(decision, at);
    if (!is_repaired[signal.sender] || is_added) return;
    Effect& effect = trial.effects[signal.sender];
    if (signal.value != 0) ++effect.events;
    if (signal.value != 0 && is_dropped) effect.false_removed = ++effect.false_events;
    if (is_dropped || at == signal.at) return;
    ++effect.delayed;
    effect.longest_delay = std::max(effect.longest_delay, at - signal.at);
  };
  RemappedFilter filter{pace, count};
  replay([&](const input::Keystroke& keystroke) {
    const Sender sender = input::sender_of_key(keystroke.key);
    second_reading.on_key(keystroke);
    Tuning tuning = plan[sender];
    tuning.rules = tuner.rules.rules_at(keystroke.at, sender);
    is_repaired[sender] = is_repaired[sender] || tuning.is_in_use();
    filter.on_signal(signal_of(keystroke), tuning);
  });
  filter.finish();
  return trial;
}

}  // namespace detent::repair
