#include "service/watch/rule_watch.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "wear/faults.hpp"

namespace detent::service {
namespace {

// The owner may have to find their password between showing a fault and turning repair on.
constexpr std::chrono::minutes time_to_turn_on{10};

std::vector<wear::Part> parts_with_rules() {
  std::vector<wear::Part> parts{wear::Part::keys};
  for (const input::EventType type : repair::covered) parts.push_back(repair::part_for(type));
  return parts;
}

}  // namespace

RuleWatch::RuleWatch(EventLoop& loop, const Facts& facts, LiveFeed& feed,
                     std::function<void(DeviceId)> on_change)
    : loop_{loop}, facts_{facts}, on_change_{std::move(on_change)} {
  feed.shapes.listen(std::bind_front(&RuleWatch::on_shape, this));
  feed.counted.listen([this](DeviceId device, wear::Part part, const wear::Counts& counts) {
    const auto found = devices_.find(device);
    if (found != devices_.end() && found->second.shown.on_use(part, counts.all.uses))
      on_change_(device);
  });
}

RuleWatch::Watched& RuleWatch::watched(DeviceId device) {
  if (!devices_.contains(device)) devices_[device].fixed_at = latest_fixes(device);
  return devices_.at(device);
}

std::map<wear::Part, input::UtcTime> RuleWatch::latest_fixes(DeviceId device) const {
  std::map<wear::Part, input::UtcTime> times;
  for (const wear::Part part : parts_with_rules()) {
    const Note* fix = facts_.of(device, part).latest_fix();
    times[part] = fix != nullptr ? fix->at : input::UtcTime{};
  }
  return times;
}

bool RuleWatch::is_denied(DeviceId device, const repair::RuleId& rule) const {
  const std::vector<Note>& log = facts_.of(device, repair::judged_part_of(rule.sender)).log;
  for (const Note& note : std::views::reverse(log)) {
    if (note.kind == NoteKind::replaced) break;
    if (note.is_answer() && note.fault == rule.fault) return note.kind != NoteKind::confirmed;
  }
  return false;
}

void RuleWatch::on_shape(DeviceId device, wear::Part part, const wear::ShapeSeen& shape) {
  auto match = repair::match_of(part, shape, loop_.now());
  if (!match) return;
  if (match->certainty == repair::Certainty::may_be_habit && is_denied(device, match->rule))
    match->certainty = repair::Certainty::too_seldom;
  if (watched(device).shown.on_match(*match)) on_change_(device);
}

RuleWatch::Rules RuleWatch::of(DeviceId device) const {
  const auto found = devices_.find(device);
  return found != devices_.end() ? found->second.shown.in_force() : Rules{};
}

void RuleWatch::restore(DeviceId device, const Rules& rules) {
  devices_.erase(device);
  if (!rules.empty()) watched(device).shown.restore(rules);
}

void RuleWatch::follow_facts(DeviceId device, bool is_repair_on) {
  if (!is_repair_on && !devices_.contains(device)) return;
  Watched& one = watched(device);
  const auto fixed_before = std::exchange(one.fixed_at, latest_fixes(device));
  const Rules rules = one.shown.in_force();
  one.shown.end_where([&](const repair::RuleId& rule) {
    const wear::Part part = repair::judged_part_of(rule.sender);
    const bool is_doubtful = rules.contains(rule) && !rules.at(rule).is_sure;
    return one.fixed_at.at(part) > fixed_before.at(part) ||
           (is_doubtful && is_denied(device, rule));
  });
  if (!is_repair_on) return;
  for (const wear::Part part : parts_with_rules()) {
    for (const wear::FaultInUse& fault : wear::known_faults(facts_.health_of(device, part))) {
      for (const repair::RuleId& rule : repair::rules_against(part, fault)) one.shown.begin(rule);
    }
  }
}

void RuleWatch::on_turned_on(DeviceId device, const std::vector<repair::Sender>& named) {
  follow_facts(device, true);
  watched(device).shown.begin_those_shown(
      loop_.now() - time_to_turn_on, [&named](const repair::RuleId& rule) {
        return named.empty() || std::ranges::count(named, rule.sender) > 0 ||
               std::ranges::count(named, input::sender_of_key(rule.brought_by)) > 0;
      });
}

}  // namespace detent::service
