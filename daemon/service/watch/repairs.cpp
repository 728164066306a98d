#include "service/watch/repairs.hpp"

#include <spdlog/spdlog.h>

#include "service/runtime/refusal.hpp"
#include "wear/faults.hpp"

namespace detent::service {

using input::DeviceKind;
using input::EventType;

Repairs::Repairs(History& history, GatedLoop& loop, Journal& journal, const Registry& registry,
                 const Facts& facts, LiveFeed& feed, const Environment& environment)
    : loop_{loop},
      journal_{journal},
      registry_{registry},
      facts_{facts},
      feed_{feed},
      environment_{environment},
      needs_{history, loop, facts},
      checks_{registry, facts, environment, records_},
      links_{loop.ungated(), registry, environment,
             std::bind_front(&Repairs::on_relay_status, this)},
      rules_{loop, facts, feed, std::bind_front(&Repairs::follow_rules, this)},
      update_{loop.make_timer([this] { update(); })},
      collect_{loop.make_timer([this] {
        links_.restart_deaf_hooks();
        collect();
      })},
      confirmation_{loop.ungated().make_timer([this] { end_unconfirmed(); })},
      pause_{loop.ungated().make_timer([this] { set_paused(false); })} {
  load(history);
  history.before_merge.listen([this] { collect(); });
  history.after_merge.listen([this, &history](input::UtcTime /*now*/) { load(history); });
  feed.on_change_of({Subject::devices, Subject::settings}, [this] {
    rules_.forget_where([this](DeviceId device) { return !registry_.all().contains(device); });
    if (!records_.empty()) update_->start({});
  });
  feed.events.listen([this](const EventsArrived& heard) { on_heard(heard); });
  // Keys are counted some seconds after they are typed.
  feed.counted.listen([this](DeviceId device, wear::Part part, const wear::Counts& /*counts*/) {
    if (part == wear::Part::keys && !records_.empty())
      on_used(device, DeviceKind::keyboard, loop_.now() - std::chrono::seconds{10});
  });
  feed.faults.listen([this](const FaultFound& found) {
    change_record(found.device, [&found](RepairRecord& record) {
      const auto sender = repair::sender_for(found.part);
      return sender && record.on_fault(*sender, found.fault);
    });
  });
  feed.key_chattered.listen([this](DeviceId device, const wear::Fault& fault) {
    // Repair for a receiver's mouse does not take hold of its keyboard unasked.
    change_record(device, [&](RepairRecord& record) {
      return record.covers_keys() && record.on_fault(input::sender_of_key(fault.key), fault);
    });
  });
}

// A retired entry keeps its settings in the database, for when it is brought back.
void Repairs::load(History& history) {
  for (const auto& [device, stored] : history.repairs()) {
    if (registry_.get(device).retired) continue;
    RepairRecord& record = records_.try_emplace(device, stored).first->second;
    record.restore(stored);
    rules_.restore(device, record.rules());
  }
}

void Repairs::follow_facts(DeviceId device) {
  const auto record = records_.find(device);
  rules_.follow_facts(device, record != records_.end());
  if (record == records_.end()) return;
  needs_.find_needs(device, record->second);
  follow_rules(device);
}

void Repairs::follow_rules(DeviceId device) {
  if (!records_.contains(device)) return;
  change_record(device, [&](RepairRecord& record) { return record.set_rules(rules_.of(device)); });
  update_->start({});
}

std::optional<Problem> Repairs::obstacle() const {
  if (environment_.may_relay()) return std::nullopt;
  return Problem{Cause::no_access,
                 "Repair passes the device on through a virtual one, and making that needs your "
                 "consent.",
                 environment_.permit + " --repair"};
}

std::string_view Repairs::warning(DeviceId device) const {
  return registry_.get(device).description.kind == DeviceKind::keyboard
             ? environment_.key_relay_warning
             : environment_.relay_warning;
}

bool Repairs::is_worth_offering(DeviceId device) const {
  if (records_.contains(device) || registry_.get(device).ignored) return false;
  const wear::Health keys = facts_.health_of(device, wear::Part::keys);
  return (checks_.can_relay(device, DeviceKind::keyboard) && wear::repair_can_help(keys) &&
          wear::is_faulty(keys.state)) ||
         (checks_.can_relay(device, DeviceKind::mouse) &&
          std::ranges::any_of(repair::covered,
                              [&](EventType type) { return needs_.needs_repair(device, type); }));
}

RepairRecord Repairs::new_record(DeviceId device) {
  const repair::Replay last_week =
      needs_.use_since(device, {loop_.utc_now() - std::chrono::days{7}});
  RepairRecord record{loop_.utc_now(), repair::tuned_to(last_week, repair::every_part())};
  record.confirm_by = loop_.now() + time_to_confirm;
  needs_.find_needs(device, record);
  record.start_after_fixes();
  return record;
}

DeviceKind Repairs::role_for(DeviceId device, const RepairWish& wish, const RepairRecord& record) {
  const auto is_key = [](repair::Sender part) { return repair::key_in(part).has_value(); };
  const bool is_new = !records_.contains(device);
  const bool is_for_keys =
      wish.parts.empty() ? registry_.get(device).description.kind == DeviceKind::keyboard ||
                               (is_new && !record.filters(DeviceKind::mouse) &&
                                (!needs_.chattering_keys(device).empty() ||
                                 wear::repair_can_help(facts_.health_of(device, wear::Part::keys))))
                         : std::ranges::any_of(wish.parts, is_key);
  const DeviceKind role = is_for_keys ? DeviceKind::keyboard : DeviceKind::mouse;
  checks_.check_role(device, role, is_new && wish.needs_confirming);
  if (!std::ranges::all_of(wish.parts, is_key))
    checks_.check_role(device, DeviceKind::mouse, false);
  return role;
}

// Adds what Detent knows to be faulty to what the owner has named.
void Repairs::choose_parts(DeviceId device, DeviceKind role, RepairWish& wish,
                           RepairRecord& record) {
  const bool is_for_keys = role == DeviceKind::keyboard;
  if (is_for_keys && !record.filters(role)) {
    for (const input::KeyCode key : needs_.chattering_keys(device)) record.add_failed_key(key);
  }
  rules_.on_turned_on(device, wish.parts);
  record.set_rules(rules_.of(device), is_for_keys);
  if (!wish.parts.empty() || record.filters(role) || record.filters(DeviceKind::mouse)) return;
  if (is_for_keys) throw Conflict{"No key has been seen to misbehave. Name the keys that do."};
  for (const EventType type : repair::covered) wish.parts.push_back(sender_of(type));
}

void Repairs::turn_on(DeviceId device, RepairWish wish) {
  const Device& known = registry_.get(device);
  const bool is_new = !records_.contains(device);
  if (is_new && wish.is_switched_off == false) return;
  if (known.retired || known.ignored)
    throw Conflict{fmt::format("Detent no longer watches \"{}\".", known.name())};
  RepairRecord record = is_new ? new_record(device) : records_.at(device);
  const DeviceKind role = role_for(device, wish, record);
  if (const auto problem = obstacle())
    throw Conflict{fmt::format("{} Run: {}", problem->message, *problem->command)};

  if (wish.is_filtered && !wish.is_switched_off) choose_parts(device, role, wish, record);
  if (wish.is_switched_off == true && !checks_.has_way_back(device, wish.parts)) {
    throw Conflict{
        "Detent will not switch that off, because you need it to switch it back on. "
        "Connect another mouse or keyboard first."};
  }
  record.apply(wish, loop_.today());
  needs_.find_needs(device, record);
  if (wish.is_switched_off == false && !record.filters(DeviceKind::mouse) &&
      !record.filters(DeviceKind::keyboard))
    return turn_off(device);
  if (!wish.needs_confirming) record.confirm_by.reset();
  if (record.confirm_by) confirmation_->start(time_to_confirm);
  if (is_new) spdlog::info(R"(Repair is turned on for "{}")", known.name());
  journal_.save(device, record.as_stored());
  records_.insert_or_assign(device, std::move(record));
  not_confirmed_.erase(device);
  pause_->cancel();
  links_.end_failed(device);
  update();
  links_.on_plan_changed(device);
}

void Repairs::set_paused(bool is_paused) {
  pause_->cancel();
  if (is_paused) pause_->start(length_of_pause);
  update_links();
}

void Repairs::keep(DeviceId device) {
  const std::string name = registry_.get(device).name();
  const auto found = records_.find(device);
  if (found == records_.end()) throw Conflict{words_for(status(device))};
  RepairRecord& record = found->second;
  // Nobody's hand is on the demo's mouse.
  if (record.confirm_by && record.shared()->used_at.load() == input::MonotonicTime::min() &&
      !environment_.is_demo) {
    throw Conflict{fmt::format("{} with \"{}\" first, to see that it works.",
                               record.filters(DeviceKind::mouse) ? "Click or scroll" : "Type",
                               name)};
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
  loop_.when_open([this, device] {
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
  collect();
  std::erase_if(records_, [this](const auto& entry) {
    const auto device = registry_.all().find(entry.first);
    return device == registry_.all().end() || device->second.retired;
  });
  for (auto& [device, record] : records_) {
    record.shared()->is_private = registry_.is_paused();
  }
  update_links();
}

void Repairs::update_links() {
  const RelayLinks::Records none;
  const bool may_relay = !registry_.is_user_away() && !is_paused() && environment_.may_relay();
  links_.follow(may_relay ? records_ : none);
  feed_.changes.publish(Subject::repair);
}

// The owner has the whole time to confirm from the moment that there is something to try.
void Repairs::on_relay_status(DeviceId device, const platform::RelayStatus& status) {
  RepairRecord& record = records_.at(device);
  if (status.is_working && !std::exchange(record.has_worked, true) && record.confirm_by)
    record.confirm_by = loop_.now() + time_to_confirm;
  feed_.changes.publish(Subject::repair);
}

void Repairs::on_heard(const EventsArrived& heard) {
  if (records_.empty()) return;
  for (const input::Event& event : heard.events) {
    if (event.type == EventType::wheel || input::is_button(event.type))
      on_used(heard.device, DeviceKind::mouse, event.at);
    if (!input::is_button(event.type) || event.value == 0) continue;
    change_record(heard.device, [&event](RepairRecord& record) {
      return record.on_press(sender_of(event.type));
    });
  }
}

void Repairs::on_used(DeviceId device, DeviceKind role, input::MonotonicTime at) {
  if (links_.on_used(device, role, at)) collect_->start(std::chrono::seconds{1});
}

void Repairs::change_record(DeviceId device, const std::function<bool(RepairRecord&)>& change) {
  const auto found = records_.find(device);
  if (found == records_.end() || !change(found->second)) return;
  journal_.note_repair(device, found->second.as_stored());
  feed_.changes.publish(Subject::repair);
}

void Repairs::collect() {
  for (const auto& [device, record] : records_) {
    if (!registry_.all().contains(device) || (registry_.is_paused() && record.shared()->is_private))
      continue;
    change_record(device, [this](RepairRecord& one) { return one.take_dropped(loop_.today()); });
    if (status(device).state == RepairState::working) tell_of_quiet(device);
  }
}

void Repairs::tell_of_quiet(DeviceId device) {
  change_record(device, [&](RepairRecord& record) {
    const std::vector<repair::Sender> quiet = record.take_newly_quiet(loop_.today());
    for (const repair::Sender sender : quiet) {
      environment_.tell(fmt::format("{} has been quiet for a week", repair::label_of(sender)),
                        fmt::format("It is switched off on {}. It may work again, and you can "
                                    "switch it back on from that device's page.",
                                    registry_.get(device).name()));
    }
    return !quiet.empty();
  });
}

RepairStatus Repairs::status(DeviceId device) const {
  const auto found = records_.find(device);
  if (found == records_.end()) return {.was_not_confirmed = not_confirmed_.contains(device)};
  const RepairRecord& record = found->second;
  RepairStatus status = record.status(loop_.today());
  status.state = RepairState::waiting;
  status.is_ignored = registry_.get(device).ignored;
  status.is_paused = is_paused();
  status.is_keyboard = registry_.get(device).description.kind == DeviceKind::keyboard;
  if (record.confirm_by) status.confirm_within = *record.confirm_by - loop_.now();
  if (status.is_ignored || status.is_paused) return status;
  if (!record.filters(DeviceKind::mouse) && !record.filters(DeviceKind::keyboard)) {
    status.state = RepairState::not_needed;
    return status;
  }
  status.problem = obstacle();
  links_.describe(device, status);
  for (const DeviceKind role : {DeviceKind::mouse, DeviceKind::keyboard}) {
    if (!status.problem && record.filters(role))
      status.problem = checks_.grab_problem(device, role);
  }
  if (status.problem) status.state = RepairState::failed;
  return status;
}

}  // namespace detent::service
