#include "service/watch/repair_record.hpp"

#include <algorithm>
#include <utility>

namespace detent::service {

using input::EventType;
using repair::key_in;
using repair::Sender;
using repair::Tuning;

RepairRecord::Need RepairRecord::need_of(Sender sender) const {
  const auto known = needs_.find(repair::judged_part_of(sender));
  Need need = known != needs_.end() ? known->second : Need{};
  if (key_in(sender)) need.is_faulty = faulty_keys_.contains(sender);
  return need;
}

RepairRecord::Setting RepairRecord::in_force(Sender sender) const {
  const Need need = need_of(sender);
  const auto stored = settings_.find(sender);
  if (stored == settings_.end())
    return {.tuning = repair::first_holds(sender), .after_fix = need.fixed_at};
  Setting setting = stored->second;
  if (setting.after_fix >= need.fixed_at) return setting;
  if (setting.after_fix < need.replaced_at) setting = {.dropped = setting.dropped};
  const bool is_measured = !key_in(sender) && setting.wish != true;
  const Tuning first = is_measured ? Tuning{} : repair::first_holds(sender);
  if (!setting.is_click_hold_by_hand) setting.tuning.click_hold_ms = first.click_hold_ms;
  if (!setting.is_drag_hold_by_hand) setting.tuning.drag_hold_ms = first.drag_hold_ms;
  setting.after_fix = need.fixed_at;
  return setting;
}

bool RepairRecord::is_on(Sender sender) const {
  const Setting setting = in_force(sender);
  return setting.wish.value_or(setting.tuning.is_on || need_of(sender).is_faulty);
}

// What a habit could explain is hidden only on a part or a key that is repaired anyway.
std::vector<repair::RuleId> RepairRecord::rules_used_for(Sender sender) const {
  std::vector<repair::RuleId> used;
  if (in_force(sender).wish == false) return used;
  for (const auto& [rule, state] : rules_) {
    if (rule.sender != sender) continue;
    if (state.is_sure || is_on(sender) || is_on(input::sender_of_key(rule.brought_by)))
      used.push_back(rule);
  }
  return used;
}

Tuning RepairRecord::applied(Sender sender) const {
  const Setting setting = in_force(sender);
  Tuning result = repair::with_holds_of_strength(setting.tuning);
  result.is_on = is_on(sender);
  for (const repair::RuleId& rule : rules_used_for(sender))
    repair::add_rule(rule, rules_.at(rule).gap, result.rules);
  if (setting.is_drag_hold_by_hand) result.rules.break_ms = 0;
  if (setting.is_click_hold_by_hand) result.click_hold_ms = setting.tuning.click_hold_ms;
  if (setting.is_drag_hold_by_hand) result.drag_hold_ms = setting.tuning.drag_hold_ms;
  return result;
}

RepairRecord::RepairRecord(input::UtcTime since, const repair::Plan& tuned) : since_{since} {
  for (const EventType type : repair::covered) {
    settings_[sender_of(type)].tuning = {false, tuned[type].click_hold_ms,
                                         tuned[type].drag_hold_ms};
  }
}

RepairRecord::RepairRecord(const Repair& stored) { restore(stored); }

void RepairRecord::restore(const Repair& stored) {
  since_ = stored.since;
  settings_ = RepairRecord{since_, {}}.settings_;
  rules_.clear();
  confirm_by.reset();
  const auto hold = [](int ms) {
    return static_cast<std::uint16_t>(std::clamp<int>(ms, 1, Tuning::longest_hold_by_hand_ms));
  };
  for (const auto& [part, row] : stored.parts) {
    const auto sender = repair::sender_for(part);
    if (!sender) continue;
    settings_[*sender] = {
        .tuning = {row.has_failed, hold(row.click_hold_ms), hold(row.drag_hold_ms),
                   from_name<repair::Strength>(row.strength).value_or(repair::Strength::normal),
                   row.is_switched_off},
        .wish = row.wish,
        .is_click_hold_by_hand = row.is_click_hold_by_hand,
        .is_drag_hold_by_hand = row.is_drag_hold_by_hand,
        .dropped = row.dropped,
        .after_fix = row.after_fix,
        .was_told_quiet = row.was_told_quiet,
        .last_day = row.last_day,
        .dropped_on_last_day = row.dropped_on_last_day};
    for (const RepairRule& rule : row.rules) {
      rules_[{*sender, rule.fault, static_cast<std::uint8_t>(rule.brought_by)}] = {
          input::Duration{rule.gap_us}, rule.uses_left, rule.is_sure};
    }
  }
  share();
}

Repair RepairRecord::as_stored() const {
  Repair stored{since_};
  if (confirm_by) return stored;
  for (const auto& [sender, setting] : settings_) {
    stored.parts[repair::part_for(sender)] = {setting.tuning.click_hold_ms,
                                              setting.tuning.drag_hold_ms,
                                              setting.dropped,
                                              std::string{name_of(setting.tuning.strength)},
                                              setting.wish,
                                              setting.is_click_hold_by_hand,
                                              setting.is_drag_hold_by_hand,
                                              setting.tuning.is_on,
                                              setting.after_fix,
                                              setting.tuning.is_switched_off,
                                              setting.was_told_quiet,
                                              setting.last_day,
                                              setting.dropped_on_last_day};
  }
  for (const auto& [rule, state] : rules_) {
    stored.parts.at(repair::part_for(rule.sender))
        .rules.push_back({rule.fault, rule.brought_by, static_cast<int>(state.gap.count()),
                          state.uses_left, state.is_sure});
  }
  return stored;
}

RepairRecord::Setting& RepairRecord::setting_of(Sender sender) {
  return settings_.insert_or_assign(sender, in_force(sender)).first->second;
}

void RepairRecord::share() {
  repair::Plan plan;
  for (const auto& [sender, setting] : settings_) plan[sender] = applied(sender);
  std::ranges::copy(plan.values, shared_->plan.values.begin());
}

// With no part named, the strength is the wheel's and the keys'. It is the buttons' only where the
// wheel is not repaired, since a wheel that needs it gentle says nothing of the buttons.
void RepairRecord::apply(const RepairWish& wish, input::LocalDay today) {
  for (const Sender sender : wish.parts) {
    Setting& setting = setting_of(sender);
    setting.tuning.is_switched_off = wish.is_switched_off.value_or(false);
    if (!wish.is_switched_off) {
      apply(wish, sender);
      continue;
    }
    if (std::exchange(setting.last_day, today) != today) setting.dropped_on_last_day = 0;
    setting.was_told_quiet = false;
  }
  const Sender wheel = sender_of(EventType::wheel);
  const bool filters_wheel = applied(wheel).is_on;
  for (const auto& [sender, setting] : settings_) {
    const bool is_meant = wish.parts.empty() ? sender == wheel || key_in(sender) || !filters_wheel
                                             : std::ranges::count(wish.parts, sender) > 0;
    if (wish.strength && is_meant) setting_of(sender).tuning.strength = *wish.strength;
  }
  share();
}

void RepairRecord::apply(const RepairWish& wish, Sender sender) {
  Setting& setting = setting_of(sender);
  const Tuning first = repair::first_holds(sender);
  if (!applied(sender).is_on && !setting.is_click_hold_by_hand && !setting.is_drag_hold_by_hand)
    setting.tuning = repair::with_longer_holds(setting.tuning, first);
  setting.wish = wish.is_filtered;
  const auto set_hold = [&](std::optional<int> ms, auto hold, bool& is_by_hand) {
    if (!ms || (*ms == 0 && !is_by_hand)) return;
    is_by_hand = *ms > 0;
    setting.tuning.*hold = is_by_hand ? static_cast<std::uint16_t>(*ms) : first.*hold;
  };
  set_hold(wish.click_hold_ms, &Tuning::click_hold_ms, setting.is_click_hold_by_hand);
  set_hold(wish.drag_hold_ms, &Tuning::drag_hold_ms, setting.is_drag_hold_by_hand);
}

void RepairRecord::follow(const std::map<wear::Part, Need>& needs,
                          const std::vector<input::KeyCode>& faulty_keys) {
  needs_ = needs;
  faulty_keys_.clear();
  for (const input::KeyCode key : faulty_keys) faulty_keys_.insert(input::sender_of_key(key));
  for (const Sender key : faulty_keys_) settings_.try_emplace(key, in_force(key));
  share();
}

void RepairRecord::start_after_fixes() {
  for (auto& [sender, setting] : settings_) setting.after_fix = need_of(sender).fixed_at;
  share();
}

void RepairRecord::add_failed_key(input::KeyCode key) {
  setting_of(input::sender_of_key(key)).tuning.is_on = true;
  share();
}

bool RepairRecord::tune(Sender sender, const std::function<void(Setting&)>& change) {
  Setting setting = in_force(sender);
  const Tuning before = setting.tuning;
  change(setting);
  if (setting.is_click_hold_by_hand) setting.tuning.click_hold_ms = before.click_hold_ms;
  if (setting.is_drag_hold_by_hand) setting.tuning.drag_hold_ms = before.drag_hold_ms;
  if (setting.tuning == before) {
    settings_.try_emplace(sender, setting).first->second.tuner = setting.tuner;
    return false;
  }
  settings_[sender] = setting;
  shared_->plan[sender] = applied(sender);
  return true;
}

bool RepairRecord::on_fault(Sender sender, const wear::Fault& fault) {
  return sender != sender_of(EventType::wheel) && repair::is_bounce(fault) &&
         tune(sender, [&](Setting& setting) {
           repair::HoldTuner::on_fault(fault, setting.tuning);
           if (key_in(sender)) setting.tuning.is_on = true;
         });
}

bool RepairRecord::on_press(Sender sender) {
  return tune(sender, [](Setting& setting) { setting.tuner.on_press(setting.tuning); });
}

// A key that is stuck down sends nothing new, but is not quiet.
bool RepairRecord::take_dropped(input::LocalDay today) {
  bool has_changed = false;
  for (auto& [sender, setting] : settings_) {
    const std::int64_t more = shared_->dropped[sender].exchange(0);
    if (more == 0 && (!shared_->is_held_down[sender] || setting.last_day == today)) continue;
    if (std::exchange(setting.last_day, today) != today) setting.dropped_on_last_day = 0;
    setting.dropped += more;
    setting.dropped_on_last_day += more;
    setting.was_told_quiet = false;
    has_changed = true;
  }
  return has_changed;
}

bool RepairRecord::set_rules(const RuleSet& rules, bool adds_keys) {
  RuleSet wanted = rules;
  if (!adds_keys && !covers_keys())
    std::erase_if(wanted, [](const auto& entry) { return key_in(entry.first.sender).has_value(); });
  if (wanted == rules_) return false;
  rules_ = std::move(wanted);
  for (const auto& [rule, state] : rules_)
    settings_.try_emplace(rule.sender, in_force(rule.sender));
  share();
  return true;
}

std::vector<Sender> RepairRecord::take_newly_quiet(input::LocalDay today) {
  std::vector<Sender> quiet;
  for (const RepairStatus::Part& part : status(today).parts) {
    if (part.is_quiet && !std::exchange(settings_.at(part.sender).was_told_quiet, true))
      quiet.push_back(part.sender);
  }
  return quiet;
}

bool RepairRecord::is_switched_off(Sender sender) const {
  return in_force(sender).tuning.is_switched_off;
}

bool RepairRecord::filters(input::DeviceKind role) const {
  return std::ranges::any_of(settings_, [this, role](const auto& entry) {
    return applied(entry.first).is_in_use() &&
           key_in(entry.first).has_value() == (role == input::DeviceKind::keyboard);
  });
}

bool RepairRecord::covers_keys() const {
  return std::ranges::any_of(settings_,
                             [](const auto& entry) { return key_in(entry.first).has_value(); });
}

RepairStatus RepairRecord::status(input::LocalDay today) const {
  RepairStatus status{.since = since_,
                      .strength = in_force(sender_of(EventType::wheel)).tuning.strength};
  for (const auto& [sender, stored] : settings_) {
    const Setting setting = in_force(sender);
    const bool is_new_key = key_in(sender) && stored.after_fix < need_of(sender).replaced_at;
    const Tuning tuning = applied(sender);
    if (!tuning.is_in_use() && (setting.dropped == 0 || is_new_key)) continue;
    RepairStatus::Part& part = status.parts.emplace_back(
        RepairStatus::Part{sender, tuning, setting.dropped, setting.is_click_hold_by_hand,
                           setting.is_drag_hold_by_hand});
    part.dropped_today = setting.last_day == today ? setting.dropped_on_last_day : 0;
    part.is_quiet = tuning.is_switched_off && today - setting.last_day >= std::chrono::weeks{1} &&
                    !shared_->is_held_down[sender];
    for (const repair::RuleId& rule : rules_used_for(sender)) {
      if (std::ranges::count(part.rules, rule.fault) == 0) part.rules.push_back(rule.fault);
    }
  }
  if (!status.parts.empty()) status.strength = status.parts.front().tuning.strength;
  return status;
}

}  // namespace detent::service
