#include "service/watch/repair_record.hpp"

#include <algorithm>

namespace detent::service {

using input::EventType;
using repair::key_in;
using repair::Sender;
using repair::Tuning;

Tuning RepairRecord::Setting::applied() const {
  Tuning result = repair::with_holds_of_strength(tuning);
  result.is_on = wish.value_or(tuning.is_on);
  if (is_click_hold_by_hand) result.click_hold_ms = tuning.click_hold_ms;
  if (is_drag_hold_by_hand) result.drag_hold_ms = tuning.drag_hold_ms;
  return result;
}

RepairRecord::RepairRecord(input::UtcTime since, const repair::Plan& tuned) : since_{since} {
  for (const EventType type : repair::covered) {
    settings_[sender_of(type)].tuning = {false, tuned[type].click_hold_ms,
                                         tuned[type].drag_hold_ms};
  }
}

RepairRecord::RepairRecord(const Repair& stored) : RepairRecord{stored.since, {}} {
  const auto hold = [](int ms) {
    return static_cast<std::uint8_t>(std::clamp<int>(ms, 1, Tuning::longest_hold_by_hand_ms));
  };
  for (const auto& [part, row] : stored.parts) {
    const auto sender = repair::sender_for(part);
    if (!sender) continue;
    const auto says = [&choices = row.choices](std::string_view word) {
      return choices.find(word) != std::string::npos;
    };
    Setting& setting = settings_[*sender];
    setting = {
        .tuning = {key_in(*sender).has_value(), hold(row.click_hold_ms), hold(row.drag_hold_ms),
                   from_name<repair::Strength>(row.strength).value_or(repair::Strength::normal)},
        .is_click_hold_by_hand = says("click_hold"),
        .is_drag_hold_by_hand = says("drag_hold"),
        .dropped = row.dropped};
    if (says("always") || says("never")) setting.wish = says("always");
  }
  share();
}

Repair RepairRecord::as_stored() const {
  Repair stored{since_};
  if (confirm_by) return stored;
  for (const auto& [sender, setting] : settings_) {
    std::string choices = setting.wish == true ? "always " : setting.wish == false ? "never " : "";
    if (setting.is_click_hold_by_hand) choices += "click_hold ";
    if (setting.is_drag_hold_by_hand) choices += "drag_hold ";
    stored.parts[repair::part_for(sender)] = {
        setting.tuning.click_hold_ms, setting.tuning.drag_hold_ms, setting.dropped,
        std::string{name_of(setting.tuning.strength)}, choices};
  }
  return stored;
}

RepairRecord::Setting& RepairRecord::setting_of(Sender sender) {
  return settings_.try_emplace(sender, Setting{repair::first_holds(sender)}).first->second;
}

void RepairRecord::share() {
  repair::Plan plan;
  for (const auto& [sender, setting] : settings_) plan[sender] = setting.applied();
  std::ranges::copy(plan.values, shared_->plan.values.begin());
}

// With no part named, the strength is the wheel's and the keys'. It is the buttons' only where the
// wheel is not repaired, since a wheel that needs it gentle says nothing of the buttons.
void RepairRecord::apply(const RepairWish& wish) {
  for (const Sender sender : wish.parts) apply(wish, sender);
  const Sender wheel = sender_of(EventType::wheel);
  const bool filters_wheel = settings_.at(wheel).applied().is_on;
  for (auto& [sender, setting] : settings_) {
    const bool is_meant = wish.parts.empty() ? sender == wheel || key_in(sender) || !filters_wheel
                                             : std::ranges::count(wish.parts, sender) > 0;
    if (wish.strength && is_meant) setting.tuning.strength = *wish.strength;
  }
  share();
}

void RepairRecord::apply(const RepairWish& wish, Sender sender) {
  Setting& setting = setting_of(sender);
  const Tuning first = repair::first_holds(sender);
  if (!setting.applied().is_on && !setting.is_click_hold_by_hand && !setting.is_drag_hold_by_hand)
    setting.tuning = repair::with_longer_holds(setting.tuning, first);
  setting.wish = wish.is_filtered;
  const auto set_hold = [&](std::optional<int> ms, auto hold, bool& is_by_hand) {
    if (!ms || (*ms == 0 && !is_by_hand)) return;
    is_by_hand = *ms > 0;
    setting.tuning.*hold = is_by_hand ? static_cast<std::uint8_t>(*ms) : first.*hold;
  };
  set_hold(wish.click_hold_ms, &Tuning::click_hold_ms, setting.is_click_hold_by_hand);
  set_hold(wish.drag_hold_ms, &Tuning::drag_hold_ms, setting.is_drag_hold_by_hand);
}

void RepairRecord::set_needed(Sender sender, bool is_needed) {
  Setting& setting = setting_of(sender);
  setting.tuning.is_on = is_needed;
  shared_->plan[sender] = setting.applied();
}

bool RepairRecord::tune(Sender sender, const std::function<void(Setting&)>& change) {
  Setting& setting = setting_of(sender);
  const Tuning before = setting.tuning;
  change(setting);
  if (setting.is_click_hold_by_hand) setting.tuning.click_hold_ms = before.click_hold_ms;
  if (setting.is_drag_hold_by_hand) setting.tuning.drag_hold_ms = before.drag_hold_ms;
  shared_->plan[sender] = setting.applied();
  return setting.tuning != before;
}

bool RepairRecord::on_fault(Sender sender, const wear::Fault& fault) {
  return sender != sender_of(EventType::wheel) && tune(sender, [&](Setting& setting) {
           repair::HoldTuner::on_fault(fault, setting.tuning);
           if (key_in(sender)) setting.tuning.is_on = true;
         });
}

bool RepairRecord::on_press(Sender sender) {
  return tune(sender, [](Setting& setting) { setting.tuner.on_press(setting.tuning); });
}

void RepairRecord::on_fix(wear::Part part, bool is_replaced) {
  const auto is_fixed = [part](Sender sender) {
    return part == (key_in(sender) ? wear::Part::keys : repair::part_for(sender));
  };
  for (auto& [sender, setting] : settings_) {
    if (!is_fixed(sender)) continue;
    if (is_replaced) setting = {.dropped = setting.dropped};
    const bool is_measured = !key_in(sender) && setting.wish != true;
    tune(sender, [first = is_measured ? Tuning{} : repair::first_holds(sender)](Setting& fresh) {
      fresh.tuning.click_hold_ms = first.click_hold_ms;
      fresh.tuning.drag_hold_ms = first.drag_hold_ms;
    });
  }
  if (is_replaced && part == wear::Part::keys)
    std::erase_if(settings_, [](const auto& entry) { return key_in(entry.first).has_value(); });
  share();
}

bool RepairRecord::take_dropped(bool is_kept) {
  bool has_changed = false;
  for (auto& [sender, setting] : settings_) {
    const std::int64_t more = shared_->dropped[sender].exchange(0);
    if (more == 0 || !is_kept) continue;
    setting.dropped += more;
    has_changed = true;
  }
  return has_changed;
}

bool RepairRecord::filters(input::DeviceKind role) const {
  return std::ranges::any_of(settings_, [role](const auto& entry) {
    return entry.second.applied().is_on &&
           key_in(entry.first).has_value() == (role == input::DeviceKind::keyboard);
  });
}

RepairStatus RepairRecord::status() const {
  RepairStatus status{.since = since_,
                      .strength = settings_.at(sender_of(EventType::wheel)).tuning.strength};
  for (const auto& [sender, setting] : settings_) {
    if (!setting.applied().is_on && setting.dropped == 0) continue;
    status.parts.push_back({sender, setting.applied(), setting.dropped,
                            setting.is_click_hold_by_hand, setting.is_drag_hold_by_hand});
  }
  if (!status.parts.empty()) status.strength = status.parts.front().tuning.strength;
  return status;
}

}  // namespace detent::service
