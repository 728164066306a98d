#include "service/watch/repairs.hpp"

#include <spdlog/spdlog.h>

#include "input/roles.hpp"
#include "service/runtime/refusal.hpp"
#include "wear/faults.hpp"

namespace detent::service {

using input::DeviceKind;
using input::EventType;
using repair::part_for;

Repairs::Repairs(History& history, GatedLoop& loop, Journal& journal, const Registry& registry,
                 const Facts& facts, LiveFeed& feed, const Environment& environment)
    : history_{history},
      loop_{loop},
      journal_{journal},
      registry_{registry},
      facts_{facts},
      feed_{feed},
      environment_{environment},
      rules_{loop, facts, feed, std::bind_front(&Repairs::follow_rules, this)},
      update_{loop.make_timer([this] { update(); })},
      collect_{loop.make_timer([this] {
        restart_deaf_hooks();
        collect();
      })},
      confirmation_{loop.ungated().make_timer([this] { end_unconfirmed(); })},
      pause_{loop.ungated().make_timer([this] { set_paused(false); })} {
  load();
  history.before_merge.listen([this] { collect(); });
  history.after_merge.listen([this](input::UtcTime /*now*/) { load(); });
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
void Repairs::load() {
  for (const auto& [device, stored] : history_.repairs()) {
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
  find_needs(device, record->second);
  follow_rules(device);
}

void Repairs::follow_rules(DeviceId device) {
  if (!records_.contains(device)) return;
  change_record(device, [&](RepairRecord& record) { return record.set_rules(rules_.of(device)); });
  update_->start({});
}

bool Repairs::needs_repair(DeviceId device, EventType type) const {
  return wear::repair_can_help(facts_.health_of(device, part_for(type)));
}

// Stored events come back with the time of the wall clock.
repair::Replay Repairs::use_since(DeviceId device, EventsFrom from) {
  std::map<EventType, input::Duration> fixed_at;
  for (const Note& note : history_.notes(device)) {
    const auto* type =
        std::ranges::find(repair::covered, note.part, [](EventType one) { return part_for(one); });
    if (note.is_fix() && type != repair::covered.end())
      fixed_at.emplace(*type, note.at.time_since_epoch());
  }
  const auto is_before_fix = [fixed_at](const input::Event& event) {
    const auto fix = fixed_at.find(event.type);
    return fix != fixed_at.end() && event.at.time_since_epoch() < fix->second;
  };
  return [=, this](const auto& take) {
    std::vector<input::Event> kept;
    history_.replay_events(device, from, [&](std::span<const input::Event> events) {
      kept.clear();
      std::ranges::remove_copy_if(events, std::back_inserter(kept), is_before_fix);
      take(kept);
    });
  };
}

repair::Trial Repairs::preview(DeviceId device, wear::Part part, repair::Strength strength) {
  repair::Plan plan;
  for (const EventType type : repair::covered) {
    plan[type].is_on = needs_repair(device, type);
    if (part_for(type) == part) plan[type].strength = strength;
  }
  return repair::try_repair(use_since(device, history_.start_of_recent_use(device)), plan);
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

std::optional<input::AttachedDevice> Repairs::attached_as(DeviceId device, DeviceKind role) const {
  for (const input::AttachedDevice& one : registry_.attached()) {
    auto found = registry_.id_of(one.handle) == device ? input::in_role(one, role) : std::nullopt;
    if (found) return found;
  }
  return std::nullopt;
}

bool Repairs::can_relay(DeviceId device, DeviceKind role) const {
  const auto attached = attached_as(device, role);
  return attached && attached->access == input::Access::readable;
}

bool Repairs::is_worth_offering(DeviceId device) const {
  if (records_.contains(device) || registry_.get(device).ignored) return false;
  const wear::Health keys = facts_.health_of(device, wear::Part::keys);
  return (can_relay(device, DeviceKind::keyboard) && wear::repair_can_help(keys) &&
          wear::is_faulty(keys.state)) ||
         (can_relay(device, DeviceKind::mouse) &&
          std::ranges::any_of(repair::covered,
                              [&](EventType type) { return needs_repair(device, type); }));
}

// Those that have chattered in everyday use of late and since the last new switch, or in a test.
std::vector<input::KeyCode> Repairs::chattering_keys(DeviceId device) {
  input::LocalDay since = loop_.today() - std::chrono::days{90};
  for (const Note& note : history_.notes(device)) {
    if (note.part == wear::Part::keys && note.kind == NoteKind::replaced)
      since = std::max(since, loop_.day_of(note.at) + std::chrono::days{1});
  }
  std::vector<input::KeyCode> keys = keys_to_repair(device);
  for (const KeyHistory& key : history_.keys(device)) {
    if (key.last_day >= since && key.fault == wear::FaultKind::counts_twice)
      keys.push_back(key.key);
  }
  return keys;
}

std::vector<input::KeyCode> Repairs::keys_to_repair(DeviceId device) const {
  std::vector<input::KeyCode> keys;
  for (const wear::FaultInUse& fault :
       wear::known_faults(facts_.health_of(device, wear::Part::keys))) {
    if (fault.kind != wear::FaultKind::counts_twice) continue;
    for (const wear::Control& key : fault.keys) {
      if (key.code > 0 && key.code < input::key_codes)
        keys.push_back(static_cast<input::KeyCode>(key.code));
    }
  }
  return keys;
}

RepairRecord Repairs::new_record(DeviceId device) {
  const repair::Replay last_week = use_since(device, {loop_.utc_now() - std::chrono::days{7}});
  RepairRecord record{loop_.utc_now(), repair::tuned_to(last_week, repair::every_part())};
  record.confirm_by = loop_.now() + time_to_confirm;
  find_needs(device, record);
  record.start_after_fixes();
  return record;
}

void Repairs::find_needs(DeviceId device, RepairRecord& record) const {
  std::map<wear::Part, RepairRecord::Need> needs{{wear::Part::keys, {}}};
  for (const EventType type : repair::covered) needs[part_for(type)] = {needs_repair(device, type)};
  for (auto& [part, need] : needs) {
    const PartFacts& facts = facts_.of(device, part);
    if (const Note* fix = facts.latest_fix()) need.fixed_at = fix->at;
    if (const Note* fix = facts.latest({NoteKind::replaced})) need.replaced_at = fix->at;
  }
  record.follow(needs,
                record.covers_keys() ? keys_to_repair(device) : std::vector<input::KeyCode>{});
}

void Repairs::check_role(DeviceId device, DeviceKind role, bool must_be_there) const {
  const Device& known = registry_.get(device);
  const auto attached = attached_as(device, role);
  const bool was_used_so =
      std::ranges::any_of(facts_.health(device), [role](const wear::Health& health) {
        return health.lifetime.uses > 0 &&
               (role == DeviceKind::keyboard ? health.part == wear::Part::keys
                                             : repair::sender_for(health.part).has_value());
      });
  if (!input::can_wear(known.description) ||
      (known.description.kind != role && !attached && !was_used_so)) {
    throw Conflict{fmt::format("This repair is for a {}, and \"{}\" is not one.", name_of(role),
                               known.name())};
  }
  if (!attached && must_be_there)
    throw Conflict{fmt::format("Connect \"{}\" first, so that you can try it.", known.name())};
  if (!attached || (role == DeviceKind::mouse && !must_be_there)) return;
  if (const auto problem = testing_problem(*attached, environment_.permit, true))
    throw Conflict{problem->message + (problem->command ? " Run: " + *problem->command : "")};
}

DeviceKind Repairs::role_for(DeviceId device, const RepairWish& wish, const RepairRecord& record) {
  const auto is_key = [](repair::Sender part) { return repair::key_in(part).has_value(); };
  const bool is_new = !records_.contains(device);
  const bool is_for_keys =
      wish.parts.empty() ? registry_.get(device).description.kind == DeviceKind::keyboard ||
                               (is_new && !record.filters(DeviceKind::mouse) &&
                                (!chattering_keys(device).empty() ||
                                 wear::repair_can_help(facts_.health_of(device, wear::Part::keys))))
                         : std::ranges::any_of(wish.parts, is_key);
  const DeviceKind role = is_for_keys ? DeviceKind::keyboard : DeviceKind::mouse;
  check_role(device, role, is_new && wish.needs_confirming);
  if (!std::ranges::all_of(wish.parts, is_key)) check_role(device, DeviceKind::mouse, false);
  return role;
}

// Adds what Detent knows to be faulty to what the owner has named.
void Repairs::choose_parts(DeviceId device, DeviceKind role, RepairWish& wish,
                           RepairRecord& record) {
  const bool is_for_keys = role == DeviceKind::keyboard;
  if (is_for_keys && !record.filters(role)) {
    for (const input::KeyCode key : chattering_keys(device)) record.add_failed_key(key);
  }
  rules_.on_turned_on(device, wish.parts);
  record.set_rules(rules_.of(device), is_for_keys);
  if (!wish.parts.empty() || record.filters(role) || record.filters(DeviceKind::mouse)) return;
  if (is_for_keys) throw Conflict{"No key has been seen to misbehave. Name the keys that do."};
  for (const EventType type : repair::covered) wish.parts.push_back(sender_of(type));
}

// The dashboard can be worked with a left button, or with Tab and Enter. A hook switches a key or
// a button off on every device.
bool Repairs::has_way_back(DeviceId device, const std::vector<repair::Sender>& without) const {
  constexpr input::KeyCode tab = 15;
  constexpr input::KeyCode enter = 28;
  const auto works = [&](DeviceId on, repair::Sender sender) {
    const auto reaches = [&](DeviceId owner) {
      return owner == on || environment_.is_relay_a_hook;
    };
    if (reaches(device) && std::ranges::count(without, sender) > 0) return false;
    return std::ranges::none_of(records_, [&](const auto& other) {
      return reaches(other.first) && other.second.is_switched_off(sender);
    });
  };
  const auto is_way = [&](DeviceId one) {
    const input::Description& known = registry_.get(one).description;
    const auto was_used = [&](wear::Part part) {
      return facts_.health_of(one, part).lifetime.uses > 0;
    };
    const bool types = known.kind == DeviceKind::keyboard;
    const bool points = types ? was_used(wear::Part::left) : known.kind != DeviceKind::controller;
    return (!known.is_virtual || one == device) &&
           ((points && works(one, sender_of(EventType::left))) ||
            (types && works(one, input::sender_of_key(tab)) &&
             works(one, input::sender_of_key(enter))));
  };
  return is_way(device) || std::ranges::any_of(registry_.attached(), [&](const auto& attached) {
           const auto one = registry_.id_of(attached.handle);
           return one && is_way(*one);
         });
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
  if (wish.is_switched_off == true && !has_way_back(device, wish.parts)) {
    throw Conflict{
        "Detent will not switch that off, because you need it to switch it back on. "
        "Connect another mouse or keyboard first."};
  }
  record.apply(wish, loop_.today());
  find_needs(device, record);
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
  std::erase_if(links_, [device](const auto& entry) {
    return entry.second.device == device && entry.second.relay->status().failure;
  });
  update();
  for (auto& [node, link] : links_) {
    if (link.device == device) link.relay->on_plan_changed();
  }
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

// They have no relays yet.
std::map<Repairs::Node, Repairs::Link> Repairs::wanted_links() const {
  std::map<Node, Link> wanted;
  if (registry_.is_user_away() || is_paused() || !environment_.may_relay()) return wanted;
  for (const input::AttachedDevice& one : registry_.attached()) {
    const DeviceId device = *registry_.id_of(one.handle);
    const auto record = records_.find(device);
    if (record == records_.end() || registry_.get(device).ignored) continue;
    for (const DeviceKind kind : {DeviceKind::mouse, DeviceKind::keyboard}) {
      if (!record->second.filters(kind) || !input::is_heard_as(one, kind)) continue;
      const input::Role* role = input::find_role(one, kind);
      std::vector<std::string> nodes = role != nullptr ? role->nodes : std::vector{one.node};
      if (environment_.is_relay_a_hook) nodes.resize(1);
      for (const std::string& node : nodes)
        wanted.try_emplace({one.handle, node}, Link{device, kind});
    }
  }
  return wanted;
}

void Repairs::update_links() {
  std::map<Node, Link> wanted = wanted_links();
  std::erase_if(links_, [&wanted](const auto& entry) {
    const auto found = wanted.find(entry.first);
    return found == wanted.end() || found->second.device != entry.second.device;
  });
  links_.merge(wanted);
  for (auto& [node, link] : links_) {
    if (link.relay) continue;
    const platform::RelayRequest request{
        *registry_.attached(node.first), node.second, link.role,
        std::bind_front(repair::make_live_filter, records_.at(link.device).shared()),
        std::bind_front(&Repairs::on_relay_status, this, link.device)};
    link.relay = std::make_unique<KeptRelay>(loop_.ungated(), environment_,
                                             registry_.get(link.device).name(), request);
  }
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
  if (!records_.contains(heard.device)) return;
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
  for (auto& [node, link] : links_) {
    if (link.device != device) continue;
    collect_->start(std::chrono::seconds{1});
    if (link.role == role && link.relay->status().is_working) link.heard_at = at;
    link.relay->on_use();
  }
}

// A hook that has been removed hears nothing of what the capture hears.
void Repairs::restart_deaf_hooks() {
  for (auto& [node, link] : links_) {
    const auto heard_at = std::exchange(link.heard_at, std::nullopt);
    if (environment_.is_relay_a_hook && heard_at &&
        records_.at(link.device).shared()->used_at.load() < *heard_at - std::chrono::seconds{1})
      link.relay->restart("the system has removed its hook");
  }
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
