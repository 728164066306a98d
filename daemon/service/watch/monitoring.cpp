#include "service/watch/monitoring.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <set>
#include <utility>

#include "service/watch/wheel_silence.hpp"
#include "wear/parts.hpp"

namespace detent::service {

using input::EventType;
using wear::Part;

class Monitoring::Monitor final : private wear::WearObserver {
 public:
  Monitor(Monitoring& owner, const Device& device, const wear::JudgeMemories& memories,
          WheelSilence silence = {})
      : owner_{owner},
        device_{device.id},
        silence_{silence},
        wear_{device.description, *this, memories},
        settle_timer_{owner.loop_.make_timer([this] { on_timer(); })},
        deadline_timer_{owner.loop_.make_timer([this] { on_deadline(); })} {}

  void on_events(std::span<const input::Event> events) {
    for (const input::Event& event : events) {
      if (event.type == EventType::gap && event.value == input::overflow) ++overflows_;
    }
    judge_keys();
    heard_until(events.back().at);
    wear_.on_events(events);
    pass_on();
  }

  // Keystrokes wait for the timer before they are counted, so that watching the API's counts does
  // not show when a key is pressed.
  void on_keys(std::span<const input::Keystroke> keystrokes) {
    keystrokes_.insert(keystrokes_.end(), keystrokes.begin(), keystrokes.end());
    heard_until(keystrokes.back().at);
  }

  void catch_up() {
    if (!is_waiting()) return;
    if (silence() >= (keystrokes_.empty() ? wear::settling_time : longest_wait)) {
      settle_timer_->cancel();
      settle();
    } else if (keystrokes_.empty()) {
      settle_timer_->cancel();
      settle_timer_->start(wear::settling_time - silence());
    }
  }

  [[nodiscard]] bool is_waiting() const { return settle_timer_->is_running(); }

  // Does now what the timer would do later.
  void hurry() {
    if (!is_waiting()) return;
    settle_timer_->cancel();
    on_timer();
  }

  void settle() {
    judge_keys();
    wear_.settle();
    judged_.merge(unsettled_);
    pass_on();
    unsettled_.clear();
    deadline_timer_->cancel();
    if (const auto deadline = wear_.deadline())
      deadline_timer_->start(std::max<input::Duration>(*deadline - owner_.loop_.now(), {}));
  }

  void on_interruption(const wear::Fault& fault) {
    used_at_ = fault.at;
    count_minute();
    wear_.on_fault(Part::connection, fault);
    pass_on();
    owner_.feed_.changes.publish(Subject::health);
  }

  [[nodiscard]] input::Use use() const {
    input::Use use{.is_wheel_silent = silence_.is_suspicious()};
    for (const wear::PartSpec& spec : wear::all_parts()) {
      if (wear_.judge(spec.part).memory().lifetime.uses == 0) continue;
      if (spec.shape == wear::Shape::keys) use.keys = true;
      if (spec.shape == wear::Shape::wheel || spec.shape == wear::Shape::button) use.pointer = true;
    }
    return use;
  }

  wear::DeviceWear& wear() { return wear_; }
  [[nodiscard]] std::int64_t overflows() const { return overflows_; }

 private:
  static constexpr std::chrono::seconds longest_wait{3};
  // Just under the journal's own delay, so that one write serves both.
  static constexpr std::chrono::milliseconds longest_unstored{59'500};

  [[nodiscard]] input::Duration silence() const { return owner_.loop_.now() - last_heard_at_; }

  void heard_until(input::MonotonicTime at) {
    last_heard_at_ = at;
    look_again_after(keystrokes_.empty() ? wear::settling_time : longest_wait);
  }

  void look_again_after(input::Duration delay) {
    if (is_waiting()) return;
    owner_.store_timer_->start(longest_unstored);
    settle_timer_->start(owner_.is_anyone_looking_() ? delay : owner_.let_input_gather());
  }

  void judge_keys() { wear_.on_keys(std::exchange(keystrokes_, {})); }

  void on_timer() {
    if (owner_.queue_ != nullptr) owner_.queue_->drain();
    if (silence() >= wear::settling_time) return settle();
    look_again_after(keystrokes_.empty() ? wear::settling_time - silence() : longest_wait);
    judge_keys();
    pass_on();
  }

  // A key is still down, unless its release came while nothing was read.
  void on_deadline() {
    if (owner_.queue_ != nullptr) owner_.queue_->drain();
    judge_keys();
    if (owner_.has_missed_input(device_)) {
      wear_.on_event({owner_.loop_.now(), EventType::gap});
    } else {
      wear_.on_time(owner_.loop_.now());
    }
    look_again_after(wear::settling_time);
  }

  // The connection's use is the minutes in which any other part was used.
  void count_minute() {
    const auto at = std::exchange(used_at_, {});
    if (!at || (minute_began_ && *at - *minute_began_ < std::chrono::minutes{1})) return;
    minute_began_ = at;
    wear_.on_use(Part::connection, *at);
  }

  // The judges go into the same transaction as the counts and alerts that they led to.
  void pass_on() {
    count_minute();
    if (judged_.empty()) return;
    for (const Part part : std::exchange(judged_, {})) {
      owner_.journal_.set_judge(device_, part, wear_.memory(part));
      unsettled_.insert(part);
    }
    owner_.feed_.used.publish(device_);
    owner_.registry_.set_use(device_, use());
    owner_.registry_.note_used(device_, owner_.loop_.utc_now());
  }

  void on_counts(Part part, input::MonotonicTime at, const wear::Counts& counts) override {
    judged_.insert(part);
    const input::UtcTime time = owner_.loop_.to_utc(at);
    owner_.journal_.add_counts(device_, part, time, counts);
    owner_.feed_.counted.publish(device_, part, counts);
    if (part != Part::connection) used_at_ = at;
    if (part == Part::wheel) silence_ = {};
    if (part == Part::left) silence_.add_clicks(owner_.loop_.day_of(time), counts.all.uses);
  }

  void on_fault(Part part, const wear::Fault& fault, std::int64_t counted) override {
    judged_.insert(part);
    log(part, counted > 0 ? "counted" : "doubtful", fault.reason);
    owner_.feed_.shapes.publish(device_, part, wear::ShapeSeen::of(fault));
    owner_.journal_.add_fault(device_, part, fault, counted);
    if (wear::spec_of(part).shape != wear::Shape::keys) {
      owner_.feed_.faults.publish({device_, part, fault, counted > 0});
    } else if (counted > 0) {
      owner_.feed_.key_chattered.publish(device_, {.reason = fault.reason,
                                                   .window = fault.window,
                                                   .key = fault.key,
                                                   .kind = fault.kind,
                                                   .other_key = fault.other_key});
    }
  }

  // Nothing is logged of keys, since even the time of a line would tell when someone typed.
  void log(Part part, std::string_view outcome, wear::Reason reason) const {
    if (wear::spec_of(part).shape == wear::Shape::keys) return;
    spdlog::debug("Device {}, {}: {}, because {}", device_, part.name(), outcome,
                  wear::explanation_of(reason));
  }

  void on_dismissed(Part part, const wear::Dismissal& dismissal) override {
    log(part, "not counted", dismissal.reason);
    if (dismissal.kind.is_given())
      owner_.feed_.shapes.publish(device_, part, wear::ShapeSeen::of(dismissal));
    // An impossible value is no use, but the state that it leaves must be stored and shown.
    if (dismissal.reason == wear::Reason::impossible_value) judged_.insert(part);
  }

  void on_question(Part part) override {
    judged_.insert(part);
    owner_.feed_.changes.publish(Subject::health);
  }

  void on_verdict(Part part, input::MonotonicTime at, const wear::Judge& /*judge*/) override {
    owner_.feed_.facts.publish(
        {device_, FactsChanged::By::measurement, owner_.loop_.to_utc(at), part});
  }

  Monitoring& owner_;
  DeviceId device_;
  WheelSilence silence_;
  wear::DeviceWear wear_;
  std::set<Part> judged_;     // since they were last passed on
  std::set<Part> unsettled_;  // whose detector's state the next settling may change
  std::int64_t overflows_ = 0;
  input::MonotonicTime last_heard_at_;
  std::optional<input::MonotonicTime> used_at_;  // until that is counted for the connection
  std::optional<input::MonotonicTime> minute_began_;
  std::vector<input::Keystroke> keystrokes_;
  std::unique_ptr<Timer> settle_timer_;
  std::unique_ptr<Timer> deadline_timer_;
};

Monitoring::Monitoring(History& history, EventLoop& loop, Journal& journal, Registry& registry,
                       LiveFeed& feed, const KeyChannel& keystrokes)
    : loop_{loop},
      journal_{journal},
      registry_{registry},
      feed_{feed},
      keystrokes_{keystrokes},
      store_timer_{loop.make_timer([this] { store(); })} {
  load(history);
  history.before_merge.listen([this] { settle(); });
  history.after_merge.listen([this, &history](input::UtcTime /*now*/) { load(history); });
  feed.interrupted.listen([this](DeviceId device, const wear::Fault& fault) {
    monitor(device).on_interruption(fault);
  });
}

void Monitoring::load(History& history) {
  monitors_.clear();
  for (const auto& [id, device] : registry_.all()) {
    monitors_[id] = std::make_unique<Monitor>(*this, device, history.judges(id),
                                              WheelSilence::load(history, id, loop_.today()));
  }
  for (const auto& [id, device] : registry_.all()) registry_.set_use(id, monitors_[id]->use());
}

Monitoring::~Monitoring() = default;

Monitoring::Monitor& Monitoring::monitor(DeviceId device) {
  const Device& record = registry_.get(device);
  std::unique_ptr<Monitor>& found = monitors_[device];
  if (!found) found = std::make_unique<Monitor>(*this, record, wear::JudgeMemories{});
  // A device's nodes may arrive one by one, the wheel's last.
  found->wear().describe(record.description);
  found->wear().set_sensitivity(sensitivity_);
  return *found;
}

void Monitoring::on_devices(std::vector<input::AttachedDevice> devices) {
  registry_.on_devices(std::move(devices), loop_.utc_now());
}

std::optional<DeviceId> Monitoring::admit(input::Handle handle, input::MonotonicTime at) {
  const auto device = registry_.id_of(handle);
  if (!device) return std::nullopt;
  if (!registry_.may_listen(handle)) {
    interrupted_.insert(*device);
    return std::nullopt;
  }
  if (interrupted_.erase(*device) > 0) {
    const input::Event gap{at, EventType::gap};
    on_events(handle, {&gap, 1});
  }
  return device;
}

bool Monitoring::has_missed_input(DeviceId device) const {
  return interrupted_.contains(device) || registry_.capture_status(device).capture != Capture::live;
}

void Monitoring::on_keys(input::Handle handle, std::span<const input::Keystroke> keystrokes) {
  const auto device = admit(handle, keystrokes.front().at);
  if (!device) return;
  keystrokes_.publish(handle, keystrokes);
  monitor(*device).on_keys(keystrokes);
}

void Monitoring::on_events(input::Handle handle, std::span<const input::Event> events) {
  const auto device = admit(handle, events.front().at);
  if (!device) return;
  feed_.events.publish({*device, handle, events});
  // Where keys are heard, a gap on its own can have a keystroke's time.
  const bool may_time_a_key =
      std::ranges::count(events, EventType::gap, &input::Event::type) == std::ssize(events) &&
      input::is_heard_as(*registry_.attached(handle), input::DeviceKind::keyboard);
  if (!may_time_a_key) journal_.add_events(*device, events);
  monitor(*device).on_events(events);
}

void Monitoring::gather_in(CaptureQueue& queue, std::function<bool()> is_anyone_looking) {
  queue_ = &queue;
  is_anyone_looking_ = std::move(is_anyone_looking);
}

// Returns for how long. Keystrokes are kept in memory for no more than a few seconds.
input::Duration Monitoring::let_input_gather() {
  const bool hears_keys = std::ranges::any_of(registry_.attached(), [](const auto& device) {
    return input::is_heard_as(device, input::DeviceKind::keyboard);
  });
  const std::chrono::seconds time{hears_keys ? 5 : 20};
  queue_->hold_until(loop_.now() + time);
  return time;
}

// What has been waiting here or in the queue must not miss this minute's write.
void Monitoring::store() {
  if (queue_ != nullptr) queue_->drain();
  for (const auto& [device, one] : monitors_) one->hurry();
  journal_.end_minute();
}

void Monitoring::catch_up() {
  if (queue_ == nullptr || journal_.loop().is_shut()) return;
  queue_->drain();
  for (const auto& [device, one] : monitors_) one->catch_up();
  queue_->hold_until(input::MonotonicTime::min());
}

void Monitoring::settle() {
  for (const auto& [device, one] : monitors_) one->settle();
  if (std::ranges::none_of(monitors_, [](const auto& one) { return one.second->is_waiting(); }))
    store_timer_->cancel();
}

const wear::DeviceWear& Monitoring::wear_of(DeviceId device) { return monitor(device).wear(); }

// A new mouse is not called unused while nothing else on the desk has been used either.
bool Monitoring::is_unused(DeviceId device) {
  const auto is_used = [this](const auto& entry) {
    const input::Use use = monitor(entry.first).use();
    return use.pointer || use.keys;
  };
  const Device& record = registry_.get(device);
  const Capture capture = registry_.capture_status(device).capture;
  const bool may_be_used_unheard =
      record.ignored || capture == Capture::no_access || capture == Capture::silent;
  if (record.description.kind != input::DeviceKind::mouse || may_be_used_unheard ||
      is_used(*registry_.all().find(device))) {
    return false;
  }
  return loop_.utc_now() - record.first_seen > std::chrono::days{1} ||
         std::ranges::any_of(registry_.all(), [&](const auto& other) {
           return is_used(other) && !other.second.description.is_virtual &&
                  registry_.capture_status(other.first).capture != Capture::unplugged;
         });
}

std::int64_t Monitoring::overflows(DeviceId device) { return monitor(device).overflows(); }

void Monitoring::start_over(DeviceId device, Part part) {
  wear::DeviceWear& wear = monitor(device).wear();
  wear.start_over(part);
  journal_.set_judge(device, part, wear.judge(part).memory());
}

void Monitoring::forget(DeviceId device) { monitors_.erase(device); }

}  // namespace detent::service
