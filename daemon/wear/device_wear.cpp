#include "wear/device_wear.hpp"

#include <algorithm>
#include <utility>

#include "wear/faults.hpp"
#include "wear/parts.hpp"
#include "wear/rate.hpp"

namespace detent::wear {

class DeviceWear::PartWear final : public DetectorSink {
 public:
  PartWear(Part part, const PartSpec& spec, WearObserver& observer, const JudgeMemory& memory)
      : part_{part},
        spec_{spec},
        observer_{observer},
        detector_{spec.make_detector()},
        judge_{spec.judging != nullptr ? spec.judging->boundaries : Boundaries{}, memory} {
    detector_->restore(memory.detector_state);
  }

  void describe(const input::Description& device) {
    const auto [wheel, buttons, keys] = device.unjudged;
    const Shape shape = spec_.shape;
    const bool is_unjudged = shape == Shape::wheel  ? wheel
                             : shape == Shape::keys ? keys
                                                    : shape == Shape::button && buttons;
    is_judged_ = input::can_wear(device) && !is_unjudged && spec_.judging != nullptr;
    may_be_absent_ = shape != Shape::stick && device.declares_wheel && !device.has_wheel;
  }
  [[nodiscard]] bool needs(input::EventType type) const { return detector_->needs(type); }
  void on_event(const input::Event& event) { detector_->on_event(event, *this); }
  void on_key(const input::Keystroke& keystroke) { detector_->on_key(keystroke, *this); }
  void settle() { detector_->settle(*this); }
  [[nodiscard]] Part part() const { return part_; }
  Judge& judge() { return judge_; }
  [[nodiscard]] JudgeMemory memory() const {
    JudgeMemory memory = judge_.memory();
    memory.detector_state = detector_->state();
    return memory;
  }
  KeyFaults& key_faults() { return key_faults_; }

  [[nodiscard]] Health health() const {
    if (findings.empty()) return health_in_use();
    // What is not judged in use sends by design what a worn part would. It can still be dead.
    std::vector<Finding> believed = findings;
    if (!is_judged_ && spec_.judging != nullptr) {
      std::erase_if(believed, [this](const Finding& found) {
        return found.fault == usual_fault_of(part_)->fault;
      });
    }
    return with_findings(health_in_use(), believed);
  }

  [[nodiscard]] Health health_in_use() const {
    Health health{
        .part = part_, .state = State::not_applicable, .lifetime = judge_.memory().lifetime};
    if (!is_judged_) return health;
    health.note = detector_->note();
    health.gets_impossible_values = detector_->gets_impossible_values();
    if (health.gets_impossible_values && !is_faulty(judge_.memory().state)) return health;
    if (may_be_absent_ && health.lifetime.uses == 0) return health;
    health.state = judge_.memory().state;
    if (!is_faulty(health.state)) health.question = question();
    if (spec_.shape == Shape::stick) {
      if (const auto score = detector_->tested_score(); score && health.state != State::learning)
        health.score = score_within(health.state, *score);
      return health;
    }
    health.rate = judge_.recent_rate();
    if (health.rate) health.score = score_within(health.state, score_for(part_, *health.rate));
    return health;
  }

  void on_test(input::MonotonicTime at, const TestedWear& found) {
    if (!is_judged_) return;
    const State before = judge_.memory().state;
    if (found.score) {
      detector_->on_test(*found.score);
      judge_.on_deciding_test(found.state, found.tally);
      count_at(at, found.tally, false);
    } else {
      judge_.on_test(found.state, found.tally);
    }
    announce_change(before, at);
  }

  void start_over() {
    settle();
    detector_ = spec_.make_detector();
    judge_.start_over();
    key_faults_.clear();
  }

  void on_dismissed(const Dismissal& dismissal) override {
    if (is_judged_) observer_.on_dismissed(part_, dismissal);
  }

  void on_question() override {
    if (is_judged_) observer_.on_question(part_);
  }

  void on_use(input::MonotonicTime at, std::int32_t count, bool up) override {
    const State before = judge_.memory().state;
    judge_.on_use(count);
    count_at(at, {.uses = count}, up);
    announce_change(before, at);
  }

  void on_fault(const Fault& fault) override {
    if (!is_judged_) return;
    const State before = judge_.memory().state;
    const std::int64_t counted = judge_.on_fault(fault);
    if (fault.key != 0) key_faults_[fault.key] += fault.count;
    observer_.on_fault(part_, fault, counted > 0);
    if (counted > 0) count_at(fault.at, {.faults = counted}, fault.up);
    announce_change(before, fault.at);
  }

  Answer answer = Answer::none;
  std::vector<Finding> findings;

 private:
  [[nodiscard]] Question question() const {
    if (answer == Answer::yes) return Question::confirmed;
    if (answer == Answer::no || !detector_->has_question()) return Question::none;
    return answer == Answer::yes_before_cleaning ? Question::confirmed : Question::open;
  }

  void count_at(input::MonotonicTime at, Tally tally, bool up) {
    observer_.on_counts(part_, at, {.all = tally, .up = up ? tally : Tally{}});
  }

  void announce_change(State before, input::MonotonicTime at) {
    if (is_judged_ && judge_.memory().state != before) observer_.on_verdict(part_, at, judge_);
  }

  Part part_;
  const PartSpec& spec_;
  bool is_judged_ = false;
  bool may_be_absent_ = false;
  WearObserver& observer_;
  std::unique_ptr<Detector> detector_;
  Judge judge_;
  KeyFaults key_faults_;
};

DeviceWear::DeviceWear(const input::Description& device, WearObserver& observer,
                       const JudgeMemories& memories) {
  for (const PartSpec& spec : all_parts()) {
    const auto known = memories.find(spec.part);
    parts_.push_back(std::make_unique<PartWear>(
        spec.part, spec, observer, known != memories.end() ? known->second : JudgeMemory{}));
  }
  for (const auto& [part, memory] : memories) {
    if (std::ranges::count(parts_, part, &PartWear::part) == 0)
      parts_.push_back(std::make_unique<PartWear>(part, spec_of(part), observer, memory));
  }
  for (std::size_t type = 0; type < listeners_.size(); ++type) {
    for (const auto& part : parts_) {
      if (part->needs(static_cast<input::EventType>(type)))
        listeners_.at(type).push_back(part.get());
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
  for (const auto& part : parts_) part->judge().set_sensitivity(sensitivity);
}

DeviceWear::~DeviceWear() = default;

void DeviceWear::on_events(std::span<const input::Event> events) {
  for (const input::Event& event : events) {
    if (event.type == input::EventType::motion) continue;
    for (PartWear* part : listeners_.at(static_cast<std::size_t>(event.type)))
      part->on_event(event);
  }
}

void DeviceWear::on_keys(std::span<const input::Keystroke> keystrokes) {
  for (const input::Keystroke& keystroke : keystrokes) {
    for (const auto& part : parts_) part->on_key(keystroke);
  }
}

const KeyFaults& DeviceWear::key_faults() const { return find(Part::keys).key_faults(); }

std::string worst_keys(const KeyFaults& faults) {
  constexpr std::size_t most_named = 3;
  std::vector<std::pair<input::KeyCode, std::int64_t>> keys{faults.begin(), faults.end()};
  std::ranges::stable_sort(keys, std::greater{}, [](const auto& key) { return key.second; });
  std::string names;
  for (std::size_t i = 0; i < std::min(most_named, keys.size()); ++i) {
    names.append(i > 0 ? ", " : "").append(input::key_name(keys[i].first));
  }
  return names;
}

void DeviceWear::settle() {
  for (const auto& part : parts_) part->settle();
}

bool DeviceWear::set_answer(Part part, Answer answer) {
  return std::exchange(find(part).answer, answer) != answer;
}

void DeviceWear::start_over(Part part) { find(part).start_over(); }

void DeviceWear::set_findings(Part part, std::vector<Finding> findings) {
  find(part).findings = std::move(findings);
}

void DeviceWear::on_test(input::MonotonicTime at, const TestedWear& found) {
  find(found.part).on_test(at, found);
}

void DeviceWear::on_use(Part part, input::MonotonicTime at) { find(part).on_use(at, 1, false); }

void DeviceWear::on_fault(Part part, const Fault& fault) { find(part).on_fault(fault); }

std::vector<Health> DeviceWear::health() const {
  std::vector<Health> all;
  for (const auto& part : parts_) {
    const Health health = part->health();
    if (health.part == Part::connection && health.state < State::healthy &&
        health.lifetime.faults == 0)
      continue;
    if (health.lifetime.uses > 0 || health.needs_fixing() || health.gets_impossible_values ||
        (health.part == Part::wheel && has_wheel_)) {
      all.push_back(health);
    }
  }
  return all;
}

Health DeviceWear::health_of(Part part) const { return find(part).health(); }

JudgeMemory DeviceWear::memory(Part part) const { return find(part).memory(); }

State DeviceWear::state_of(Part part) const {
  return std::ranges::count(parts_, part, &PartWear::part) > 0 ? health_of(part).state
                                                               : State::not_applicable;
}

JudgeMemories DeviceWear::memories() const {
  JudgeMemories all;
  for (const auto& part : parts_) all[part->part()] = part->memory();
  return all;
}

const Judge& DeviceWear::judge(Part part) const { return find(part).judge(); }

}  // namespace detent::wear
