#include "wear/device_wear.hpp"

#include <algorithm>
#include <list>
#include <utility>

#include "wear/faults.hpp"
#include "wear/parts.hpp"
#include "wear/rate.hpp"

namespace detent::wear {
namespace {

// `causes` are the worst first. One with no key is the whole keyboard's.
bool is_on_all_keys(FaultKind kind, std::span<const std::pair<Cause, double>> causes) {
  constexpr int fewest_keys = 6;
  int keys = 0;
  double worst = 0;
  double total = 0;
  for (const auto& [cause, weight] : causes) {
    if (cause.kind != kind || cause.key == 0) continue;
    ++keys;
    worst = std::max(worst, weight);
    total += weight;
  }
  return keys == 0 || (keys >= fewest_keys && 3 * worst <= total);
}

// The kinds that make up at least that share of the blame, each with its worst keys.
std::vector<FaultInUse> main_faults_in(Part part, const std::map<Cause, double>& blame,
                                       double smallest_share) {
  constexpr std::size_t most_keys_named = 3;
  std::vector<std::pair<Cause, double>> causes{blame.begin(), blame.end()};
  std::ranges::stable_sort(causes, std::greater{}, [](const auto& one) { return one.second; });
  double total = 0;
  for (const auto& [cause, weight] : causes) total += weight;
  std::vector<FaultInUse> faults;
  for (const auto& [cause, weight] : causes) {
    auto fault = std::ranges::find(faults, cause.kind, &FaultInUse::kind);
    if (fault == faults.end()) fault = faults.insert(fault, {cause.kind, 0});
    fault->share += weight / total;
    if (fault->keys.size() >= most_keys_named) continue;
    for (const input::KeyCode key : {cause.key, cause.other_key}) {
      if (key != 0 && std::ranges::count(fault->keys, key, &Control::code) == 0)
        fault->keys.push_back({key, input::key_name(key)});
    }
  }
  for (FaultInUse& fault : faults)
    fault.is_on_all_keys = part == Part::keys && is_on_all_keys(fault.kind, causes);
  std::ranges::stable_sort(faults, std::greater{}, &FaultInUse::share);
  while (faults.size() > 1 && faults.back().share < smallest_share) faults.pop_back();
  return faults;
}

}  // namespace

// One detector of a part: its own, or that of one row in the table of faults.
class DeviceWear::Lookout final : public DetectorSink {
 public:
  Lookout(PartWear& owner, Part part, const FaultSpec* row)
      : owner_{owner}, part_{part}, row_{row} {
    const FaultSpec* named = row != nullptr ? row : usual_fault_of(part);
    if (named != nullptr) kind_ = named->fault;
    start_over();
  }

  void start_over() {
    detector = row_ != nullptr ? row_->make_detector(part_) : spec_of(part_).make_detector();
  }

  // Its place in the judge's memory.
  DetectorState& state_in(JudgeMemory& memory) const {
    return row_ != nullptr ? memory.kind_states[kind_] : memory.detector_state;
  }

  void add_doubts(std::map<Cause, double>& doubts) const {
    for (Cause doubt : detector->doubts()) {
      if (!doubt.kind.is_given()) doubt.kind = kind_;
      doubts[doubt] = 1;
    }
  }

  void on_use(input::MonotonicTime at, std::int32_t count, bool up) override;
  void on_fault(const Fault& fault) override;
  void on_dismissed(const Dismissal& dismissal) override;
  void on_question() override;

  std::unique_ptr<Detector> detector;

 private:
  PartWear& owner_;
  Part part_;
  const FaultSpec* row_;
  FaultKind kind_;
};

class DeviceWear::PartWear {
 public:
  PartWear(Part name, WearObserver& listener, const JudgeMemory& memory)
      : part{name},
        spec{spec_of(name)},
        observer{listener},
        judge{spec.judging != nullptr ? spec.judging->boundaries : Boundaries{}, memory} {
    lookouts.emplace_back(*this, part, nullptr);
    for (const FaultSpec* row : faults_of(part)) {
      if (row->make_detector != nullptr) lookouts.emplace_back(*this, part, row);
    }
    JudgeMemory stored = memory;
    for (Lookout& one : lookouts) one.detector->restore(one.state_in(stored));
  }

  void describe(const input::Description& device) {
    const auto [wheel, buttons, keys] = device.unjudged;
    const Shape shape = spec.shape;
    const bool is_unjudged = shape == Shape::wheel  ? wheel
                             : shape == Shape::keys ? keys
                                                    : shape == Shape::button && buttons;
    is_judged = input::can_wear(device) && !is_unjudged && spec.judging != nullptr;
    may_be_absent_ = shape != Shape::stick && device.declares_wheel && !device.has_wheel;
  }

  void settle() {
    for (Lookout& one : lookouts) one.detector->settle(one);
  }

  [[nodiscard]] JudgeMemory memory() const {
    JudgeMemory memory = judge.memory();
    for (const Lookout& one : lookouts) one.state_in(memory) = one.detector->state();
    std::erase_if(memory.kind_states, [](const auto& one) { return one.second.empty(); });
    return memory;
  }

  [[nodiscard]] Health health() const {
    const JudgeMemory& memory = judge.memory();
    Health health{.part = part, .lifetime = memory.lifetime, .is_judged = is_judged};
    if (!is_judged) return health;
    const Detector& own = *lookouts.front().detector;
    health.note = own.note();
    health.gets_impossible_values = own.gets_impossible_values();
    if (health.gets_impossible_values && !is_faulty(memory.state)) return health;
    if (may_be_absent_ && health.lifetime.uses == 0) return health;
    health.state = memory.state;
    health.rate = judge.recent_rate();
    if (health.rate) health.score = score_within(health.state, score_for(part, *health.rate));
    if (is_faulty(health.state)) {
      health.faults_in_use = main_faults_in(part, memory.blame, 0.2);
      return health;
    }
    std::map<Cause, double> doubts;
    for (const Lookout& one : lookouts) one.add_doubts(doubts);
    health.doubts = main_faults_in(part, doubts, 0);
    if (!health.doubts.empty()) {
      health.question = Question::open;
      health.asks_about = health.doubts.front();
    }
    return health;
  }

  void start_over() {
    settle();
    for (Lookout& one : lookouts) one.start_over();
    judge.start_over();
  }

  void on_use(input::MonotonicTime at, std::int32_t count, bool up) {
    const State before = judge.memory().state;
    judge.on_use(count);
    count_at(at, {.uses = count}, up);
    announce_change(before, at);
  }

  void on_fault(const Fault& fault) {
    if (!is_judged) return;
    if (fault.needs_owners_word) return observer.on_fault(part, fault, 0);
    const State before = judge.memory().state;
    const std::int64_t counted = judge.on_fault(fault);
    observer.on_fault(part, fault, counted);
    if (counted > 0) count_at(fault.at, {.faults = counted}, fault.up);
    announce_change(before, fault.at);
  }

  Part part;
  const PartSpec& spec;
  WearObserver& observer;
  Judge judge;
  std::list<Lookout> lookouts;  // the part's own is the first
  bool is_judged = false;

 private:
  void count_at(input::MonotonicTime at, Tally tally, bool up) {
    observer.on_counts(part, at, {.all = tally, .up = up ? tally : Tally{}});
  }

  void announce_change(State before, input::MonotonicTime at) {
    if (is_judged && judge.memory().state != before) observer.on_verdict(part, at, judge);
  }

  bool may_be_absent_ = false;
};

void DeviceWear::Lookout::on_use(input::MonotonicTime at, std::int32_t count, bool up) {
  if (row_ == nullptr) owner_.on_use(at, count, up);
}

void DeviceWear::Lookout::on_fault(const Fault& fault) {
  Fault with_kind = fault;
  if (!fault.kind.is_given()) with_kind.kind = kind_;
  owner_.on_fault(with_kind);
}

void DeviceWear::Lookout::on_dismissed(const Dismissal& dismissal) {
  if (owner_.is_judged) owner_.observer.on_dismissed(part_, dismissal);
}

void DeviceWear::Lookout::on_question() {
  if (owner_.is_judged) owner_.observer.on_question(part_);
}

DeviceWear::DeviceWear(const input::Description& device, WearObserver& observer,
                       const JudgeMemories& memories) {
  for (const PartSpec& spec : all_parts()) {
    const auto known = memories.find(spec.part);
    parts_.push_back(std::make_unique<PartWear>(
        spec.part, observer, known != memories.end() ? known->second : JudgeMemory{}));
  }
  for (const auto& [part, memory] : memories) {
    if (std::ranges::count(parts_, part, &PartWear::part) == 0)
      parts_.push_back(std::make_unique<PartWear>(part, observer, memory));
  }
  for (const auto& part : parts_) {
    for (Lookout& one : part->lookouts) {
      if (part->spec.shape == Shape::keys) key_listeners_.push_back(&one);
      for (std::size_t type = 0; type < listeners_.size(); ++type) {
        if (one.detector->needs(static_cast<input::EventType>(type)))
          listeners_.at(type).push_back(&one);
      }
    }
  }
  describe(device);
}

DeviceWear::PartWear& DeviceWear::find(Part part) const {
  return *parts_.at(
      static_cast<std::size_t>(std::ranges::find(parts_, part, &PartWear::part) - parts_.begin()));
}

void DeviceWear::describe(const input::Description& device) {
  has_wheel_ = device.has_wheel || device.declares_wheel;
  for (const auto& part : parts_) part->describe(device);
}

void DeviceWear::set_sensitivity(Sensitivity sensitivity) {
  for (const auto& part : parts_) part->judge.set_sensitivity(sensitivity);
}

DeviceWear::~DeviceWear() = default;

void DeviceWear::on_events(std::span<const input::Event> events) {
  for (const input::Event& event : events) on_event(event);
}

void DeviceWear::on_event(const input::Event& event) {
  if (event.type == input::EventType::motion) return;
  for (Lookout* one : listeners_.at(static_cast<std::size_t>(event.type)))
    one->detector->on_event(event, *one);
}

void DeviceWear::on_keys(std::span<const input::Keystroke> keystrokes) {
  for (const input::Keystroke& keystroke : keystrokes) {
    for (Lookout* one : key_listeners_) one->detector->on_key(keystroke, *one);
  }
}

void DeviceWear::on_time(input::MonotonicTime now) {
  for (Lookout* one : key_listeners_) one->detector->on_time(now, *one);
}

std::optional<input::MonotonicTime> DeviceWear::deadline() const {
  std::optional<input::MonotonicTime> first;
  for (const Lookout* one : key_listeners_) {
    if (const auto at = one->detector->deadline()) first = std::min(*at, first.value_or(*at));
  }
  return first;
}

void DeviceWear::settle() {
  for (const auto& part : parts_) part->settle();
}

void DeviceWear::start_over(Part part) { find(part).start_over(); }

void DeviceWear::on_use(Part part, input::MonotonicTime at) {
  Lookout& own = find(part).lookouts.front();
  own.detector->on_told_of_use(at, own);
}

void DeviceWear::on_fault(Part part, const Fault& fault) {
  Lookout& own = find(part).lookouts.front();
  own.detector->on_told_of_fault(fault, own);
}

std::vector<Health> DeviceWear::health() const {
  std::vector<Health> all;
  for (const auto& part : parts_) {
    if (Health health = part->health(); is_listed(health)) all.push_back(std::move(health));
  }
  return all;
}

bool DeviceWear::is_listed(const Health& health) const {
  if (health.state >= State::healthy || health.question != Question::none) return true;
  if (health.part == Part::connection) return health.lifetime.faults > 0;
  return health.lifetime.uses > 0 || health.gets_impossible_values ||
         (health.part == Part::wheel && has_wheel_);
}

std::vector<Part> DeviceWear::parts() const {
  std::vector<Part> all(parts_.size());
  std::ranges::transform(parts_, all.begin(), &PartWear::part);
  return all;
}

Health DeviceWear::health_of(Part part) const {
  const auto known = std::ranges::find(parts_, part, &PartWear::part);
  return known != parts_.end() ? (*known)->health() : Health{.part = part};
}

JudgeMemory DeviceWear::memory(Part part) const { return find(part).memory(); }

JudgeMemories DeviceWear::memories() const {
  JudgeMemories all;
  for (const auto& part : parts_) all[part->part] = part->memory();
  return all;
}

const Judge& DeviceWear::judge(Part part) const { return find(part).judge; }

}  // namespace detent::wear
