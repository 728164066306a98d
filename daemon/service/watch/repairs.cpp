#include "service/watch/repairs.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "input/roles.hpp"
#include "service/runtime/refusal.hpp"

namespace detent::service {

using input::EventType;
using repair::part_for;
using repair::Tuning;

std::string words_for(const RepairStatus& status) {
  if (status.state == RepairState::off) return "Repair is off.";
  std::int64_t ticks = 0;
  std::int64_t clicks = 0;
  for (const RepairStatus::Part& one : status.parts)
    (one.part == wear::Part::wheel ? ticks : clicks) += one.dropped;
  std::vector<std::string> dropped;
  if (ticks > 0) dropped.push_back(wear::counted(ticks, {"false tick", "false ticks"}));
  if (clicks > 0) dropped.push_back(wear::counted(clicks, {"false click", "false clicks"}));
  if (dropped.empty()) dropped.emplace_back("nothing yet");
  const std::map<RepairState, std::string_view> remarks{
      {RepairState::starting, " It takes hold of the mouse as soon as no button is down."},
      {RepairState::not_needed, " No part shows wear now, so the mouse is left alone."},
      {RepairState::waiting, " It is waiting for the mouse."},
      {RepairState::failed, " It is not working now."}};
  return fmt::format("Repair is on, and has dropped {}.{}", fmt::join(dropped, " and "),
                     remarks.contains(status.state) ? remarks.at(status.state) : "");
}

Repair Repairs::Record::as_stored() const {
  Repair stored{since};
  for (const EventType type : repair::covered)
    stored.parts[part_for(type)] = {plan[type].click_hold_ms, plan[type].drag_hold_ms,
                                    dropped[type], std::string{name_of(plan[type].strength)}};
  return stored;
}

bool Repairs::Record::is_needed() const { return std::ranges::any_of(plan.values, &Tuning::is_on); }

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
      collect_{loop.make_timer([this] { journal_.when_free([this] { collect(); }); })} {
  load();
  history.before_merge.listen([this] { collect(); });
  history.after_merge.listen([this](input::UtcTime /*now*/) { load(); });
  feed.on_change_of({Subject::devices, Subject::health, Subject::settings}, [this] {
    if (!records_.empty()) update_->start({});
  });
  feed.events.listen([this](const EventsArrived& heard) { on_heard(heard); });
  feed.faults.listen([this](const FaultFound& found) { on_fault(found); });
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

repair::Replay Repairs::last_week(DeviceId device) {
  const input::UtcTime since = loop_.utc_now() - std::chrono::days{7};
  return [this, device, since](const auto& take) { history_.replay_events(device, since, take); };
}

repair::Trial Repairs::preview(DeviceId device, repair::Strength strength) {
  repair::Plan plan = repair::every_part(strength);
  for (const EventType type : repair::covered) plan[type].is_on = needs_repair(device, type);
  return repair::try_repair(last_week(device), plan);
}

std::optional<Problem> Repairs::obstacle() const {
  if (environment_.may_relay()) return std::nullopt;
  return Problem{Cause::no_access,
                 "Repair passes the mouse on through a virtual one, and making that needs your "
                 "consent.",
                 environment_.permit + " --repair"};
}

void Repairs::turn_on(DeviceId device, std::optional<repair::Strength> strength) {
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
    records_[device] = {.since = loop_.utc_now(),
                        .plan = repair::tuned_to(last_week(device), repair::every_part())};
  }
  Record& record = records_[device];
  if (strength) record.plan[EventType::wheel].strength = *strength;
  journal_.save(device, record.as_stored());
  std::erase_if(links_, [](const auto& entry) { return entry.second.status->failure.has_value(); });
  update();
}

void Repairs::turn_off(DeviceId device) {
  if (records_.erase(registry_.get(device).id) == 0) return;
  journal_.save(device, Repair{});
  update();
}

bool Repairs::is_wanted(const input::AttachedDevice& mouse) const {
  const auto record = records_.find(*registry_.id_of(mouse.handle));
  const auto as_mouse = input::in_role(mouse, input::DeviceKind::mouse);
  return record != records_.end() && record->second.is_needed() && !registry_.is_user_away() &&
         as_mouse && as_mouse->access == input::Access::readable && environment_.may_relay();
}

void Repairs::update() {
  collect();  // while it is still known whether capture was paused
  was_paused_ = registry_.is_paused();
  std::erase_if(records_, [this](const auto& entry) {
    const auto device = registry_.all().find(entry.first);
    if (device == registry_.all().end()) return true;
    const bool has_ended = device->second.retired || device->second.ignored;
    if (has_ended) journal_.save(entry.first, Repair{});
    return has_ended;
  });
  for (auto& [device, record] : records_) {
    for (const EventType type : repair::covered) {
      record.plan[type].is_on = needs_repair(device, type);
      record.shared->plan[type] = record.plan[type];
    }
  }
  std::erase_if(links_, [&](const auto& entry) {
    const auto& [handle, link] = entry;
    const input::AttachedDevice* mouse = registry_.attached(handle);
    return mouse == nullptr || !is_wanted(*mouse) || registry_.id_of(handle) != link.device ||
           mouse->nodes != link.nodes;
  });
  for (const input::AttachedDevice& mouse : registry_.attached()) {
    if (links_.contains(mouse.handle) || !is_wanted(mouse)) continue;
    start(links_[mouse.handle] = {*registry_.id_of(mouse.handle), mouse.nodes}, mouse);
  }
  feed_.changes.publish(Subject::repair);
}

void Repairs::start(Link& link, const input::AttachedDevice& mouse) {
  link.relay.reset();
  link.status = std::make_shared<platform::RelayStatus>();
  link.retry_at = loop_.now() + link.patience;
  const auto on_status = [this, known = std::weak_ptr{link.status}](const auto& status) {
    loop_.post([this, known, status] {
      const auto current = known.lock();
      if (!current) return;
      *current = status;
      feed_.changes.publish(Subject::repair);
    });
  };
  link.relay = environment_.start_relay(
      {mouse, std::bind_front(repair::make_live_filter, records_.at(link.device).shared),
       on_status});
}

// A relay that has failed is tried again while its mouse is in use, less and less often.
void Repairs::on_heard(const EventsArrived& heard) {
  const auto entry = links_.find(heard.handle);
  if (entry == links_.end() || !records_.contains(entry->second.device)) return;
  collect_->start(std::chrono::seconds{2});
  Link& link = entry->second;
  const input::AttachedDevice& mouse = *registry_.attached(heard.handle);
  if (!link.status->failure || loop_.now() < link.retry_at || !is_wanted(mouse)) return;
  link.patience = std::min<input::Duration>(2 * link.patience, std::chrono::hours{1});
  start(link, mouse);
}

// A switch bounces for longer as it wears, and the holds follow it.
void Repairs::on_fault(const FaultFound& found) {
  const auto record = records_.find(found.device);
  const auto* type = std::ranges::find(repair::covered, found.part, part_for);
  if (record == records_.end() || type == repair::covered.end() || !input::is_button(*type)) return;
  Tuning& tuning = record->second.plan[*type];
  const Tuning before = tuning;
  tuning.cover(found.fault);
  if (tuning == before) return;
  record->second.shared->plan[*type] = tuning;
  journal_.note_repair(found.device, record->second.as_stored());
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
  if (found == records_.end()) return {};
  const Record& record = found->second;
  RepairStatus status{.state = RepairState::waiting,
                      .since = record.since,
                      .strength = record.plan[EventType::wheel].strength};
  for (const EventType type : repair::covered) {
    if (record.plan[type].is_on || record.dropped[type] > 0)
      status.parts.push_back({part_for(type), record.plan[type], record.dropped[type]});
  }
  if (!record.is_needed()) {
    status.state = RepairState::not_needed;
    return status;
  }
  status.problem = obstacle();
  for (const auto& [handle, link] : links_) {
    if (link.device != device) continue;
    const auto& [is_working, failure, needs_permit] = *link.status;
    status.state = is_working ? RepairState::working : RepairState::starting;
    if (!failure) continue;
    status.problem = {Cause::no_access, fmt::format("Repair cannot work, because {}.", *failure)};
    if (needs_permit) status.problem->command = environment_.permit + " --repair";
  }
  if (status.problem) status.state = RepairState::failed;
  return status;
}

}  // namespace detent::service
