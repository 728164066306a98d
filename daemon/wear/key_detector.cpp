#include "wear/key_detector.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace detent::wear {
namespace {

using namespace std::chrono_literals;

// Up and down again within the first, or a gap within the second, is beyond a finger, however light
// the trigger.
constexpr input::Duration impossible_cycle = 20ms;
constexpr input::Duration impossible_key_gap = 3500us;
constexpr input::Duration rapid_trigger_memory = 30s;

// The share of its own presses on which a sound key may show each. Recorded typists show about one
// in 10,000, but a fast one may double a letter that quickly far more often.
constexpr double tolerated_echoes = 0.002;
constexpr double tolerated_doubles = 0.04;
constexpr double evidence_of_chatter = 3.1;
constexpr double most_evidence = 13;
constexpr int most_unreported = 20;
// Anyone makes a fault's shape now and then, and that must leave no trace of the key.
constexpr double least_stored_excess = 2;

// Backspace, Delete and the arrows.
bool is_hammered(input::KeyCode key) {
  return key == 14 || key == 111 || key == 103 || key == 105 || key == 106 || key == 108;
}

// The gap, with the shorter of the presses beside it.
input::Duration cycle_of(const Evidence& evidence) {
  const auto& events = evidence.events;
  const input::Duration before = events[2].at - events[0].at;
  return events.size() > 3 ? std::min(before, events[3].at - events[1].at) : before;
}

}  // namespace

// Tells the detector which key a contact reports on, and lets it decide on each fault.
class KeyDetector::KeyFaultFilter final : public DetectorSink {
 public:
  KeyFaultFilter(KeyDetector& detector, input::KeyCode key, DetectorSink& sink)
      : detector_{detector}, key_{key}, sink_{sink} {}

  void on_use(input::MonotonicTime at, std::int32_t count, bool up) override {
    detector_.on_press(key_);
    sink_.on_use(at, count, up);
  }
  void on_fault(const Fault& fault) override {
    Fault on_key = fault;
    on_key.key = key_;
    detector_.weigh(on_key, sink_);
  }
  // Only a rapid trigger lets a finger leave so short a gap between whole presses all the time.
  void on_dismissed(const Dismissal& dismissal) override {
    if (dismissal.reason == Reason::whole_presses) detector_.rapid_trigger_at_ = dismissal.at;
    sink_.on_dismissed({dismissal.at, dismissal.reason, key_});
  }

 private:
  KeyDetector& detector_;
  input::KeyCode key_;
  DetectorSink& sink_;
};

PressHabits& KeyDetector::hand_for(input::KeyCode key) {
  return is_hammered(key) ? hammering_ : typing_;
}

Contact& KeyDetector::contact_for(input::KeyCode key) {
  for (auto& [its_key, contact] : std::span{contacts_}.first(busy_contacts_)) {
    if (its_key == key) return contact;
  }
  if (busy_contacts_ == contacts_.size()) contacts_.emplace_back();
  contacts_[busy_contacts_].first = key;
  return contacts_[busy_contacts_++].second;
}

void KeyDetector::settle_where(const auto& is_due, DetectorSink& sink) {
  for (std::size_t i = busy_contacts_; i-- > 0;) {
    auto& [key, contact] = contacts_[i];
    if (!is_due(contact)) continue;
    KeyFaultFilter filter{*this, key, sink};
    contact.settle(hand_for(key), filter);
    if (contact.is_held()) continue;
    key = 0;
    if (i != --busy_contacts_) std::swap(contacts_[i], contacts_[busy_contacts_]);
  }
}

void KeyDetector::on_event(const input::Event& event, DetectorSink& sink) {
  if (event.type != input::EventType::gap) return;
  settle_where([](const Contact& contact) { return !contact.is_held(); }, sink);
  contacts_.clear();
  busy_contacts_ = 0;
  shapes_.on_gap();
}

void KeyDetector::on_key(const input::Keystroke& keystroke, DetectorSink& sink) {
  settle_where([&](const Contact& contact) { return contact.is_at_rest(keystroke.at); }, sink);
  KeyFaultFilter filter{*this, keystroke.key, sink};
  PressHabits& hand = hand_for(keystroke.key);
  contact_for(keystroke.key).on_change(keystroke.at, keystroke.is_down, hand, filter);
  shapes_.on_key(keystroke,
                 {hand.usual_press(), is_chattering(keystroke.key), is_hammered(keystroke.key)},
                 sink);
}

void KeyDetector::settle(DetectorSink& sink) {
  settle_where([](const Contact& /*contact*/) { return true; }, sink);
  shapes_.forget_released();
}

bool KeyDetector::is_chattering(input::KeyCode key) const {
  const auto suspect = suspects_.find(key);
  return suspect != suspects_.end() && suspect->second.standing == Standing::chattering;
}

void KeyDetector::on_press(input::KeyCode key) {
  const auto found = suspects_.find(key);
  if (found == suspects_.end()) return;
  SuspectedKey& suspect = found->second;
  suspect.echo_evidence = std::max(0.0, suspect.echo_evidence - tolerated_echoes);
  suspect.double_evidence = std::max(0.0, suspect.double_evidence - tolerated_doubles);
  if (suspect.echo_evidence == 0 && suspect.double_evidence == 0) suspects_.erase(found);
}

std::optional<Reason> KeyDetector::excuse_for(const Fault& fault) {
  if (fault.reason == Reason::broken_hold) {
    rapid_trigger_at_ = fault.at;
    return Reason::rapid_trigger;
  }
  if (cycle_of(fault.evidence) <= impossible_cycle || fault.window <= impossible_key_gap)
    return std::nullopt;
  if (is_hammered(fault.key) && fault.reason != Reason::echo) return Reason::hammered_key;
  // A key that chatters makes such short gaps too, and must not excuse itself with them.
  if (is_chattering(fault.key)) return std::nullopt;
  if (rapid_trigger_at_ && fault.at - *rapid_trigger_at_ < rapid_trigger_memory)
    return Reason::rapid_trigger;
  return std::nullopt;
}

void KeyDetector::weigh(Fault fault, DetectorSink& sink) {
  if (const auto excuse = excuse_for(fault))
    return sink.on_dismissed({fault.at, *excuse, fault.key});

  SuspectedKey& suspect = suspects_[fault.key];
  const bool is_echo = fault.reason == Reason::echo;
  suspect.double_evidence = std::min(most_evidence, suspect.double_evidence + 1);
  if (is_echo) suspect.echo_evidence = std::min(most_evidence, suspect.echo_evidence + 1);
  const double evidence = std::max(suspect.double_evidence, is_echo ? suspect.echo_evidence : 0);
  if (evidence >= evidence_of_chatter) {
    suspect.standing = Standing::chattering;
  } else if (is_echo && suspect.echo_evidence > 1) {
    suspect.standing = std::max(suspect.standing, Standing::echoing);
  }

  const bool chatters = suspect.standing == Standing::chattering;
  const bool echoes = is_echo && suspect.standing == Standing::echoing;
  if (!chatters && !echoes) {
    suspect.unreported_faults = std::min(most_unreported, suspect.unreported_faults + 1);
    return sink.on_dismissed({fault.at, Reason::too_few_on_key, fault.key});
  }
  fault.evidence = {};
  fault.count = 1 + std::exchange(suspect.unreported_faults, 0);
  fault.weight = chatters ? evidence : 1;
  sink.on_fault(fault);
}

// How someone types is never stored. A few words teach it again.
DetectorState KeyDetector::state() const {
  std::vector<double> numbers = typing_.without_hand().numbers();
  for (const auto& [key, suspect] : suspects_) {
    numbers.insert(numbers.end(),
                   {1.0 * key, static_cast<double>(suspect.standing), suspect.echo_evidence,
                    suspect.double_evidence, 1.0 * suspect.unreported_faults});
  }
  return shapes_.evidence.added_to(state_from(numbers), least_stored_excess);
}

void KeyDetector::restore(const DetectorState& state) {
  StateReader numbers{state};
  typing_.restore(numbers);
  shapes_.evidence.restore(state);
  while (numbers.has_more()) {
    const auto key = static_cast<input::KeyCode>(numbers.take_whole(input::key_codes - 1));
    suspects_[key] = {
        static_cast<Standing>(numbers.take_whole(static_cast<int>(Standing::chattering))),
        numbers.take(most_evidence), numbers.take(most_evidence),
        numbers.take_whole(most_unreported)};
  }
}

}  // namespace detent::wear
