#include "service/watch/hands_off_input.hpp"

#include <algorithm>

#include "input/roles.hpp"

namespace detent::service {
namespace {

// A mouse that lies still can report a count or two. A hand moves it further at once.
constexpr int counts_of_a_hand = 40;

void look_for_a_hand(const std::vector<input::Report>& reports, scoring::HandsOffScorer& scorer) {
  int counts = 0;
  for (const input::Report& report : reports) {
    counts += report.travel;
    if (counts >= counts_of_a_hand) return scorer.on_pointer_moved(report.at);
  }
}

}  // namespace

HandsOffInput::HandsOffInput(const Registry& registry, LiveFeed& feed, KeyChannel& keystrokes,
                             const Environment& environment)
    : registry_{registry}, environment_{environment} {
  // The demo's simulated hand never leaves its devices alone.
  if (environment.is_demo) return;
  feed.events.listen([this](const EventsArrived& arrived) { on_events(arrived); });
  keystrokes.listen([this](input::Handle handle, std::span<const input::Keystroke> typed) {
    const auto device = registry_.id_of(handle);
    if (!device || !is_judged(*device)) return;
    for (const auto& [at, key, is_down] : typed)
      on_press({*device, wear::Part::keys, key}, at, is_down);
  });
  feed.on_change_of({Subject::devices, Subject::settings}, [this] { on_devices_changed(); });
}

bool HandsOffInput::is_judged(DeviceId device) const {
  const auto known = registry_.all().find(device);
  return known != registry_.all().end() && !known->second.description.is_virtual;
}

void HandsOffInput::on_events(const EventsArrived& arrived) {
  if (!is_judged(arrived.device)) return;
  for (const input::Event& event : arrived.events) {
    if (event.type == input::EventType::gap) {
      release_all_of(arrived.device);
    } else if (input::is_button(event.type)) {
      on_press({arrived.device, wear::Part{name_of(event.type)}}, event.at, event.value != 0);
    } else if (scorer_ != nullptr && event.type != input::EventType::motion) {
      scorer_->on_act({arrived.device, wear::Part{name_of(event.type)}}, event.at);
    }
  }
}

void HandsOffInput::on_press(const scoring::Actor& actor, input::MonotonicTime at, bool is_down) {
  std::erase(held_, actor);
  if (is_down) held_.push_back(actor);
  if (scorer_ != nullptr) is_down ? scorer_->on_down(actor, at) : scorer_->on_up(actor, at);
}

void HandsOffInput::release_all_of(DeviceId device) {
  std::erase_if(held_, [device](const scoring::Actor& actor) { return actor.device == device; });
  if (scorer_ != nullptr) scorer_->on_gap(device);
}

// A release is not seen while a device is unplugged or ignored, or Detent is paused.
void HandsOffInput::on_devices_changed() {
  std::set<DeviceId> unread = scorer_ != nullptr ? devices_ : std::set<DeviceId>{};
  for (const scoring::Actor& actor : held_) unread.insert(actor.device);

  for (const input::AttachedDevice& device : registry_.wanted())
    unread.erase(registry_.id_of(device.handle).value_or(0));
  // A pause ends a watch, and what was down until then still counts.
  if (!registry_.is_paused()) {
    for (const DeviceId device : unread) release_all_of(device);
    gone_.insert(unread.begin(), unread.end());
  }
  std::erase_if(held_, [&](const scoring::Actor& actor) { return unread.contains(actor.device); });
  std::erase_if(readers_, [this](const auto& entry) { return !registry_.may_listen(entry.first); });
}

void HandsOffInput::begin(scoring::HandsOffScorer& scorer) {
  scorer_ = &scorer;
  devices_.clear();
  gone_.clear();
  for (const scoring::Actor& actor : held_) scorer.on_down(actor, input::MonotonicTime{});
}

void HandsOffInput::open(const input::AttachedDevice& device) {
  const DeviceId id = registry_.id_of(device.handle).value_or(0);
  if (!is_judged(id)) return;
  if (environment_.is_demo || registry_.capture_status(id).capture == Capture::live)
    devices_.insert(id);
  if (environment_.is_demo || readers_.contains(device.handle)) return;

  const bool is_controller = device.description.kind == input::DeviceKind::controller;
  auto read =
      is_controller ? std::optional{device} : input::in_role(device, input::DeviceKind::mouse);
  if (!read || !(is_controller || environment_.may_sample_rates)) return;
  // Reports through a remapper cannot be timed, but they do show a hand on the mouse.
  read->detours.clear();
  Reader reader{id, environment_.open_reports(*read)};
  if (!reader.reports) return;
  if (is_controller) reader.controls.emplace(id);
  readers_.emplace(device.handle, std::move(reader));
}

void HandsOffInput::collect(input::MonotonicTime now) {
  for (const input::AttachedDevice& device : registry_.wanted()) open(device);
  for (auto& [handle, reader] : readers_) {
    const std::vector<input::Report> reports = reader.reports->take();
    if (!reader.controls) {
      look_for_a_hand(reports, *scorer_);
      continue;
    }
    const input::ControlStream stream = reader.reports->take_controls();
    if (!stream.declared.axes.empty() || !stream.declared.buttons.empty())
      devices_.insert(reader.device);
    reader.controls->pass_on(stream, now, *scorer_);
  }
}

void HandsOffInput::end() {
  scorer_ = nullptr;
  readers_.clear();
}

}  // namespace detent::service
