#include "service/watch/repairs.hpp"

#include <spdlog/spdlog.h>

#include "input/roles.hpp"
#include "service/runtime/refusal.hpp"

namespace detent::service {

using input::EventType;
using repair::HoldTuner;
using repair::part_for;
using repair::Tuning;

Repair Repairs::Record::as_stored() const {
  Repair stored{since};
  if (confirm_by) return stored;
  for (const EventType type : repair::covered)
    stored.parts[part_for(type)] = {plan[type].click_hold_ms, plan[type].drag_hold_ms,
                                    dropped[type], std::string{name_of(plan[type].strength)}};
  return stored;
}

bool Repairs::Record::is_needed() const {
  return confirm_by || std::ranges::any_of(plan.values, &Tuning::is_on);
}

Repairs::Repairs(History& history, EventLoop& loop, Journal& journal, const Registry& registry,
                 Monitoring& monitoring, LiveFeed& feed, const Environment& environment)
    : history_{history},
      loop_{loop},
      journal_{journal},
      registry_{registry},
      monitoring_{monitoring},
      feed_{feed},
      environment_{environment},
      update_{loop.make_timer([this] { journal_.when_free([this] { update(); }); })},
      collect_{loop.make_timer([this] {
        restart_deaf_hooks();
        journal_.when_free([this] { collect(); });
      })},
      confirmation_{loop.make_timer([this] { end_unconfirmed(); })} {
  load();
  history.before_merge.listen([this] { collect(); });
  history.after_merge.listen([this](input::UtcTime /*now*/) { load(); });
  feed.on_change_of({Subject::devices, Subject::health, Subject::settings}, [this] {
    if (!records_.empty()) update_->start({});
  });
  feed.events.listen([this](const EventsArrived& heard) { on_heard(heard); });
  feed.faults.listen([this](const FaultFound& found) {
    tune(found.device, found.part, [&found](Tuning& tuning, HoldTuner& /*tuner*/) {
      HoldTuner::on_fault(found.fault, tuning);
    });
  });
  feed.fixed.listen([this](DeviceId device, wear::Part part) {
    tune(device, part, [](Tuning& tuning, HoldTuner& /*tuner*/) { tuning = {tuning.is_on}; });
  });
}

void Repairs::load() {
  const auto hold = [](int ms) {
    return static_cast<std::uint8_t>(
        std::clamp<int>(ms, Tuning::shortest_hold_ms, Tuning::longest_hold_ms));
  };
  for (auto& [device, stored] : history_.repairs()) {
    Record& record = records_[device];
    record.since = stored.since;
    for (const EventType type : repair::covered) {
      const auto [click_ms, drag_ms, dropped, strength] = stored.parts[part_for(type)];
      record.plan[type] = {
          needs_repair(device, type), hold(click_ms), hold(drag_ms),
          from_name<repair::Strength>(strength).value_or(repair::Strength::normal)};
      record.dropped[type] = dropped;
    }
  }
}

bool Repairs::needs_repair(DeviceId device, EventType type) const {
  return monitoring_.wear_of(device).health_of(part_for(type)).repair_can_help();
}

// Stored events come back with the time of the wall clock.
repair::Replay Repairs::recent_use(DeviceId device) {
  std::map<EventType, input::Duration> fixed_at;
  for (const Note& note : history_.notes(device)) {
    const auto* type = std::ranges::find(repair::covered, note.part, part_for);
    if (note.is_fix() && type != repair::covered.end())
      fixed_at.emplace(*type, note.at.time_since_epoch());
  }
  const auto is_before_fix = [fixed_at](const input::Event& event) {
    const auto fix = fixed_at.find(event.type);
    return fix != fixed_at.end() && event.at.time_since_epoch() < fix->second;
  };
  return [=, this, since = loop_.utc_now() - std::chrono::days{7}](const auto& take) {
    std::vector<input::Event> kept;
    history_.replay_events(device, since, [&](std::span<const input::Event> events) {
      kept.clear();
      std::ranges::remove_copy_if(events, std::back_inserter(kept), is_before_fix);
      take(kept);
    });
  };
}

repair::Trial Repairs::preview(DeviceId device, repair::Strength strength) {
  repair::Plan plan = repair::every_part(strength);
  for (const EventType type : repair::covered) plan[type].is_on = needs_repair(device, type);
  return repair::try_repair(recent_use(device), plan);
}

std::optional<Problem> Repairs::obstacle() const {
  if (environment_.may_relay()) return std::nullopt;
  return Problem{Cause::no_access,
                 "Repair passes the mouse on through a virtual one, and making that needs your "
                 "consent.",
                 environment_.permit + " --repair"};
}

bool Repairs::can_relay(DeviceId device) const {
  return std::ranges::any_of(registry_.attached(), [&](const input::AttachedDevice& one) {
    return registry_.id_of(one.handle) == device &&
           input::is_heard_as(one, input::DeviceKind::mouse);
  });
}

bool Repairs::is_worth_offering(DeviceId device) const {
  return !records_.contains(device) && !registry_.get(device).ignored && can_relay(device) &&
         std::ranges::any_of(repair::covered,
                             [&](EventType type) { return needs_repair(device, type); });
}

void Repairs::turn_on(DeviceId device, const Wish& wish) {
  const Device& mouse = registry_.get(device);
  const bool has_pointed = std::ranges::any_of(repair::covered, [&](EventType type) {
    return monitoring_.wear_of(device).health_of(part_for(type)).lifetime.uses > 0;
  });
  if (!input::can_wear(mouse.description) ||
      (mouse.description.kind != input::DeviceKind::mouse && !has_pointed)) {
    throw Conflict{fmt::format("Repair is for mice, and \"{}\" is not one.", mouse.name())};
  }
  if (mouse.retired || mouse.ignored)
    throw Conflict{fmt::format("Detent no longer watches \"{}\".", mouse.name())};
  if (const auto problem = obstacle())
    throw Conflict{fmt::format("{} Run: {}", problem->message, *problem->command)};
  if (!records_.contains(device)) {
    if (wish.needs_confirming && !can_relay(device))
      throw Conflict{fmt::format("Connect \"{}\" first, so that you can try it.", mouse.name())};
    records_[device] = {.since = loop_.utc_now(),
                        .plan = repair::tuned_to(recent_use(device), repair::every_part()),
                        .confirm_by = loop_.now() + time_to_confirm};
    spdlog::info("Repair is turned on for \"{}\"", mouse.name());
  }
  Record& record = records_[device];
  not_confirmed_.erase(device);
  if (!wish.needs_confirming) record.confirm_by.reset();
  if (record.confirm_by) confirmation_->start(time_to_confirm);
  if (wish.strength) record.plan[EventType::wheel].strength = *wish.strength;
  journal_.save(device, record.as_stored());
  std::erase_if(links_, [device](const auto& entry) {
    return entry.second.device == device && entry.second.relay->status().failure;
  });
  update();
}

void Repairs::keep(DeviceId device) {
  const std::string name = registry_.get(device).name();
  const auto found = records_.find(device);
  if (found == records_.end()) throw Conflict{words_for(status(device))};
  Record& record = found->second;
  // Nobody's hand is on the demo's mouse.
  if (record.confirm_by && record.shared->used_at.load() == input::MonotonicTime::min() &&
      !environment_.is_demo) {
    throw Conflict{fmt::format("Click or scroll with \"{}\" first, to see that it works.", name)};
  }
  record.confirm_by.reset();
  journal_.save(device, record.as_stored());
  update();
}

void Repairs::turn_off(DeviceId device) {
  const std::string name = registry_.get(device).name();
  not_confirmed_.erase(device);
  if (records_.erase(device) == 0) return;
  spdlog::info("Repair is turned off for \"{}\"", name);
  update_links();
  // The end of an import loads what is stored again.
  journal_.when_free([this, device] {
    records_.erase(device);
    journal_.save(device, Repair{});
    update_links();
  });
}

void Repairs::end_unconfirmed() {
  std::vector<DeviceId> ended;
  std::optional<input::MonotonicTime> next;
  for (const auto& [device, record] : records_) {
    if (!record.confirm_by || !registry_.all().contains(device)) continue;
    if (*record.confirm_by <= loop_.now()) {
      ended.push_back(device);
    } else {
      next = std::min(*record.confirm_by, next.value_or(*record.confirm_by));
    }
  }
  if (next) confirmation_->start(*next - loop_.now());
  for (const DeviceId device : ended) {
    turn_off(device);
    not_confirmed_.insert(device);
    environment_.tell(words_for(status(device)),
                      fmt::format("{} works as it did before.", registry_.get(device).name()));
  }
}

void Repairs::update() {
  collect();  // while it is still known whether capture was paused
  was_paused_ = registry_.is_paused();
  std::erase_if(records_, [this](const auto& entry) {
    const auto device = registry_.all().find(entry.first);
    if (device == registry_.all().end()) return true;
    if (device->second.retired) journal_.save(entry.first, Repair{});
    return device->second.retired;
  });
  for (auto& [device, record] : records_) {
    for (const EventType type : repair::covered) {
      record.plan[type].is_on = needs_repair(device, type);
      record.shared->plan[type] = record.plan[type];
    }
  }
  update_links();
}

std::map<Repairs::Node, DeviceId> Repairs::wanted_nodes() const {
  std::map<Node, DeviceId> wanted;
  if (registry_.is_user_away() || !environment_.may_relay()) return wanted;
  for (const input::AttachedDevice& mouse : registry_.attached()) {
    const DeviceId device = *registry_.id_of(mouse.handle);
    const auto record = records_.find(device);
    if (record == records_.end() || !record->second.is_needed() || registry_.get(device).ignored ||
        !input::is_heard_as(mouse, input::DeviceKind::mouse))
      continue;
    const input::Role* role = input::find_role(mouse, input::DeviceKind::mouse);
    std::vector<std::string> nodes = role != nullptr ? role->nodes : std::vector{mouse.node};
    if (environment_.is_relay_a_hook) nodes.resize(1);
    for (const std::string& node : nodes) wanted[{mouse.handle, node}] = device;
  }
  return wanted;
}

void Repairs::update_links() {
  const std::map<Node, DeviceId> wanted = wanted_nodes();
  std::erase_if(links_, [&wanted](const auto& entry) {
    const auto found = wanted.find(entry.first);
    return found == wanted.end() || found->second != entry.second.device;
  });
  for (const auto& [node, device] : wanted) {
    if (links_.contains(node)) continue;
    const platform::RelayRequest request{
        *registry_.attached(node.first), node.second,
        std::bind_front(repair::make_live_filter, records_.at(device).shared),
        std::bind_front(&Repairs::on_relay_status, this, device)};
    links_[node] = {device, std::make_unique<KeptRelay>(loop_, environment_,
                                                        registry_.get(device).name(), request)};
  }
  feed_.changes.publish(Subject::repair);
}

// The owner has the whole time to confirm from the moment that there is something to try.
void Repairs::on_relay_status(DeviceId device, const platform::RelayStatus& status) {
  Record& record = records_.at(device);
  if (status.is_working && !std::exchange(record.has_worked, true) && record.confirm_by)
    record.confirm_by = loop_.now() + time_to_confirm;
  feed_.changes.publish(Subject::repair);
}

void Repairs::on_heard(const EventsArrived& heard) {
  if (!records_.contains(heard.device)) return;
  collect_->start(std::chrono::seconds{2});
  std::optional<input::MonotonicTime> used_at;
  for (const input::Event& event : heard.events) {
    if (event.type == EventType::wheel || input::is_button(event.type)) used_at = event.at;
    if (!input::is_button(event.type) || event.value == 0) continue;
    tune(heard.device, part_for(event.type),
         [](Tuning& tuning, HoldTuner& tuner) { tuner.on_press(tuning); });
  }
  for (auto& [node, link] : links_) {
    if (node.first != heard.handle || !used_at) continue;
    if (link.relay->status().is_working) link.heard_at = used_at;
    link.relay->on_use();
  }
}

// A hook that has been removed hears nothing of what the capture hears.
void Repairs::restart_deaf_hooks() {
  for (auto& [node, link] : links_) {
    const auto heard_at = std::exchange(link.heard_at, std::nullopt);
    if (environment_.is_relay_a_hook && heard_at &&
        records_.at(link.device).shared->used_at.load() < *heard_at - std::chrono::seconds{1})
      link.relay->restart("the system has removed its hook");
  }
}

void Repairs::tune(DeviceId device, wear::Part part,
                   const std::function<void(Tuning&, HoldTuner&)>& change) {
  const auto found = records_.find(device);
  const auto* type = std::ranges::find(repair::covered, part, part_for);
  if (found == records_.end() || type == repair::covered.end() || !input::is_button(*type)) return;
  Record& record = found->second;
  const Tuning before = record.plan[*type];
  change(record.plan[*type], record.tuners[*type]);
  if (record.plan[*type] == before) return;
  record.shared->plan[*type] = record.plan[*type];
  journal_.note_repair(device, record.as_stored());
  feed_.changes.publish(Subject::repair);
}

void Repairs::collect() {
  for (auto& [device, record] : records_) {
    const auto before = record.dropped;
    for (const EventType type : repair::covered)
      record.dropped[type] += record.shared->dropped[type].exchange(0);
    // While capture is paused, nothing is recorded, and this is no exception.
    if (was_paused_ || !registry_.all().contains(device)) record.dropped = before;
    if (record.dropped == before) continue;
    journal_.note_repair(device, record.as_stored());
    feed_.changes.publish(Subject::repair);
  }
}

RepairStatus Repairs::status(DeviceId device) const {
  const auto found = records_.find(device);
  if (found == records_.end()) return {.was_not_confirmed = not_confirmed_.contains(device)};
  const Record& record = found->second;
  RepairStatus status{.state = RepairState::waiting,
                      .since = record.since,
                      .strength = record.plan[EventType::wheel].strength,
                      .is_ignored = registry_.get(device).ignored};
  if (record.confirm_by) status.confirm_within = *record.confirm_by - loop_.now();
  for (const EventType type : repair::covered) {
    if (record.plan[type].is_on || record.dropped[type] > 0)
      status.parts.push_back({part_for(type), record.plan[type], record.dropped[type]});
  }
  if (status.is_ignored) return status;
  if (!record.is_needed()) {
    status.state = RepairState::not_needed;
    return status;
  }
  status.problem = obstacle();
  for (const auto& [node, link] : links_) {
    if (link.device != device) continue;
    const platform::RelayStatus& relay = link.relay->status();
    const RepairState state = relay.is_working ? RepairState::working : RepairState::starting;
    status.nodes.push_back({node.second, relay.failure ? RepairState::failed : state,
                            relay.has_priority, link.relay->interruptions()});
    if (status.state != RepairState::starting) status.state = state;
    if (!relay.failure) continue;
    status.problem = {Cause::no_access,
                      fmt::format("Repair cannot work, because {}.", *relay.failure)};
    if (relay.needs_permit) status.problem->command = environment_.permit + " --repair";
  }
  if (status.problem) status.state = RepairState::failed;
  return status;
}

}  // namespace detent::service
