#include "repair/shown_faults.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <iterator>

#include "wear/faults.hpp"
#include "wear/shapes.hpp"

namespace detent::repair {
namespace {

using namespace std::chrono_literals;
using input::Duration;

enum class Control : std::uint8_t { wheel, button, key };

constexpr wear::FaultKind late_echo{"late_echo"};

struct RuleSpec {
  Control of;
  wear::FaultKind fault;
  // The rule's time is the longest usual gap with a margin, within these limits.
  Duration least;
  Duration first;  // the least until enough gaps are known
  Duration most;
  double margin;
  // Showing it takes so many matches, with no more than this use for each.
  std::size_t matches_to_show;
  std::int64_t uses_for_each;
  std::int64_t uses_to_end;
  void (*set)(Rules& rules, Duration time);
};

constexpr std::uint8_t whole_ms(Duration time) {
  return static_cast<std::uint8_t>(std::chrono::ceil<std::chrono::milliseconds>(time).count());
}

// A fast hand's ticks are nearly as close as repeats, so only that rule has a narrow margin.
constexpr auto rule_specs = std::to_array<RuleSpec>({
    {Control::wheel, wear::FaultKind{"counts_twice"}, 1ms, wear::quickest_notch, 20ms, 1.06, 3, 15,
     2000,
     [](Rules& rules, Duration time) {
       rules.repeat_us = static_cast<std::uint16_t>(time.count());
     }},
    {Control::wheel, wear::FaultKind{"starts_wrong"}, 200ms, 200ms, 200ms, 1, 2, 100, 2000,
     [](Rules& rules, Duration time) { rules.start_ms = whole_ms(time); }},
    {Control::button, wear::FaultKind{"lets_go"}, 160ms, 200ms, 200ms, 1.3, 2, 100, 3000,
     [](Rules& rules, Duration time) { rules.break_ms = whole_ms(time); }},
    {Control::key, late_echo, 35ms, 160ms, 200ms, 1.4, 2, 200, 20'000,
     [](Rules& rules, Duration time) { rules.echo_ms = whole_ms(time); }},
    {Control::key, wear::FaultKind{"brings_another"}, 5ms, 5ms, 10ms, 1.5, 3, 100, 20'000,
     [](Rules& rules, Duration time) {
       rules.together_ms = std::max(rules.together_ms, whole_ms(time));
     }},
});

constexpr std::size_t most_recent_matches = 32;
constexpr std::size_t matches_to_tune = 8;
constexpr Duration length_of_showing = 30s;

const RuleSpec* spec_for(const RuleId& rule) {
  const Control of = key_in(rule.sender)                                 ? Control::key
                     : rule.sender == sender_of(input::EventType::wheel) ? Control::wheel
                                                                         : Control::button;
  const auto* found = std::ranges::find_if(
      rule_specs, [&](const RuleSpec& spec) { return spec.of == of && spec.fault == rule.fault; });
  return found != rule_specs.end() ? found : nullptr;
}

std::optional<RuleId> rule_against(wear::Part part, const wear::Cause& cause) {
  const auto [fault, key, other_key] = cause;
  std::optional<Sender> sender;
  if (part != wear::Part::keys) {
    sender = sender_for(part);
  } else if (key > 0 && std::max(key, other_key) < input::key_codes) {
    sender = input::sender_of_key(other_key > 0 ? other_key : key);
  }
  if (!sender) return std::nullopt;
  const RuleId rule{*sender, fault, other_key > 0 ? key : input::KeyCode{}};
  return spec_for(rule) != nullptr ? std::optional{rule} : std::nullopt;
}

// The space bar and the letters, from the commonest in text to the rarest. Other keys come last.
std::ptrdiff_t rarity_of(input::KeyCode key) {
  constexpr auto by_use = std::to_array<input::KeyCode>(
      {57, 18, 20, 30, 24, 23, 49, 31, 19, 35, 38, 32, 46, 22, 50, 33, 25, 34, 17, 21, 48, 47, 37});
  return std::ranges::find(by_use, key) - by_use.begin();
}

// The false key of a pair mostly comes second, but a keyboard may scan it first. The finger is then
// taken to be on the key that is typed more.
wear::Cause with_false_key_second(wear::Cause pair, bool is_order_known) {
  const bool is_first_rare = rarity_of(pair.key) == rarity_of(0) && !wear::is_modifier(pair.key);
  if ((is_first_rare || !is_order_known) && rarity_of(pair.other_key) < rarity_of(pair.key))
    std::swap(pair.key, pair.other_key);
  return pair;
}

RuleId mirror_of(const RuleId& rule) {
  return {input::sender_of_key(rule.brought_by), rule.fault, key_in(rule.sender).value_or(0)};
}

}  // namespace

std::optional<Match> match_of(wear::Part part, const wear::ShapeSeen& shape,
                              input::MonotonicTime at) {
  const Duration gap = std::chrono::abs(shape.window.value_or(Duration{}));
  const wear::Cause& cause = shape.cause;
  // A key's bounce has no rule, but can explain what looked like late echoes.
  if (cause.key > 0 && is_bounce({.kind = cause.kind}) && shape.certainty == Certainty::sure)
    return Match{{input::sender_of_key(cause.key), wear::FaultKind::counts_twice}, at};
  const auto rule = rule_against(part, with_false_key_second(cause, gap > Duration{}));
  return rule ? std::optional{Match{*rule, at, gap, shape.certainty}} : std::nullopt;
}

// Where one key brings another, the keys come in pairs.
std::vector<RuleId> rules_against(wear::Part part, const wear::FaultInUse& fault) {
  std::vector<RuleId> rules;
  const auto add = [&](int key, int other_key) {
    const wear::Cause cause{fault.kind, static_cast<input::KeyCode>(key),
                            static_cast<input::KeyCode>(other_key)};
    if (const auto rule = rule_against(part, with_false_key_second(cause, true)))
      rules.push_back(*rule);
  };
  if (part != wear::Part::keys) add(0, 0);
  const wear::FaultSpec* row = wear::spec_of(part, fault.kind);
  const bool is_pair = row != nullptr && row->is_about_pairs;
  if (is_pair && fault.keys.size() == 2) add(fault.keys[0].code, fault.keys[1].code);
  for (const wear::Control& key : is_pair ? wear::Controls{} : fault.keys) add(key.code, 0);
  return rules;
}

// A hand makes the shape too, with longer gaps. Those must not widen the rule.
Duration ShownFaults::gap_for(const RuleId& rule) const {
  const RuleSpec& spec = *spec_for(rule);
  std::vector<Duration> gaps;
  if (const auto seen = recent_.find(rule); seen != recent_.end()) {
    for (const Seen& one : seen->second) gaps.push_back(one.gap);
  }
  Duration least = spec.least;
  if (gaps.size() < matches_to_tune)
    least = in_force_.contains(rule) ? in_force_.at(rule).gap : spec.first;
  if (gaps.empty()) return least;
  std::ranges::sort(gaps);
  const Duration longest = *std::prev(std::ranges::upper_bound(gaps, 2 * gaps[gaps.size() / 2]));
  // Such echoes are hardly late, and give no reason to expect later ones.
  if (rule.fault == late_echo && longest <= spec.least) return spec.least;
  const auto needed = std::chrono::ceil<Duration>(spec.margin * longest);
  return std::min(std::max(needed, least), spec.most);
}

bool ShownFaults::on_match(const Match& match) {
  if (spec_for(match.rule) == nullptr) {
    const auto echo = in_force_.find({match.rule.sender, late_echo});
    const bool is_explained = echo != in_force_.end() && !echo->second.is_sure;
    if (is_explained) in_force_.erase(echo);
    return is_explained;
  }
  const RuleId rule = as_first_seen(match.rule);
  std::deque<Seen>& seen = recent_[rule];
  seen.push_back({match.at, match.gap, uses_[judged_part_of(rule.sender)]});
  if (seen.size() > most_recent_matches) seen.pop_front();
  const bool is_reported = match.certainty != Certainty::too_seldom;
  if (!is_reported && !in_force_.contains(rule)) return false;
  const Duration gap = gap_for(rule);
  Rule& state = in_force_[rule];
  const Rule before = state;
  state.gap = gap;
  state.is_sure = state.is_sure || match.certainty == Certainty::sure;
  if (is_reported) state.uses_left = spec_for(rule)->uses_to_end;
  return state.gap != before.gap || state.is_sure != before.is_sure;
}

// Of two keys that come together, only one may be taken for the false one.
RuleId ShownFaults::as_first_seen(const RuleId& rule) const {
  if (rule.brought_by == 0 || in_force_.contains(rule)) return rule;
  const RuleId mirror = mirror_of(rule);
  return in_force_.contains(mirror) || recent_.contains(mirror) ? mirror : rule;
}

bool ShownFaults::on_use(wear::Part part, std::int64_t uses) {
  // Use is only ever counted from a match.
  if (recent_.empty() && in_force_.empty()) return false;
  const std::int64_t so_far = uses_[part] += uses;
  // Which keys a sound hand has slipped on is not kept for long.
  std::erase_if(recent_, [&](const auto& entry) {
    return judged_part_of(entry.first.sender) == part &&
           so_far - entry.second.back().at_use > 10 * spec_for(entry.first)->uses_for_each;
  });
  for (auto& [rule, state] : in_force_)
    state.uses_left -= judged_part_of(rule.sender) == part ? uses : 0;
  return std::erase_if(in_force_, [](const auto& entry) { return entry.second.uses_left <= 0; }) >
         0;
}

void ShownFaults::begin(const RuleId& given, std::optional<Duration> gap) {
  const RuleId rule = as_first_seen(given);
  if (const RuleSpec* spec = spec_for(rule))
    in_force_.insert_or_assign(rule, Rule{gap.value_or(gap_for(rule)), spec->uses_to_end, true});
}

void ShownFaults::begin_those_shown(input::MonotonicTime since,
                                    const std::function<bool(const RuleId&)>& is_meant) {
  for (auto& [rule, state] : in_force_) state.is_sure = state.is_sure || is_meant(rule);
  for (const auto& [rule, seen] : recent_) {
    const RuleSpec& spec = *spec_for(rule);
    const std::size_t steps = spec.matches_to_show - 1;
    bool was_shown = false;
    for (std::size_t last = steps; last < seen.size(); ++last) {
      const Seen& first = seen[last - steps];
      was_shown =
          was_shown || (first.at >= since && seen[last].at - first.at <= length_of_showing &&
                        seen[last].at_use - first.at_use <=
                            static_cast<std::int64_t>(steps) * spec.uses_for_each);
    }
    if (was_shown && is_meant(rule)) begin(rule);
  }
}

void ShownFaults::end_where(const std::function<bool(const RuleId&)>& is_over) {
  std::erase_if(in_force_, [&is_over](const auto& entry) { return is_over(entry.first); });
  std::erase_if(recent_, [&is_over](const auto& entry) { return is_over(entry.first); });
}

void ShownFaults::restore(const std::map<RuleId, Rule>& rules) {
  in_force_ = rules;
  std::erase_if(in_force_, [](const auto& entry) { return spec_for(entry.first) == nullptr; });
}

input::MonotonicTime ShownFaults::first_shown_at(const RuleId& rule) const {
  const std::deque<Seen>& seen = recent_.at(rule);
  const std::int64_t longest_pause = 4 * spec_for(rule)->uses_for_each;
  std::size_t first = seen.size() - 1;
  while (first > 0 && seen[first].at_use - seen[first - 1].at_use <= longest_pause) --first;
  return seen[first].at;
}

void add_rule(const RuleId& rule, Duration gap, Rules& rules) {
  const RuleSpec* spec = spec_for(rule);
  if (spec == nullptr) return;
  spec->set(rules, std::clamp(gap, spec->least, spec->most));
  auto* free = std::ranges::find(rules.brought_by, 0);
  if (free != rules.brought_by.end()) *free = static_cast<std::uint8_t>(rule.brought_by);
}

Rules rules_for(Sender sender, const ShownFaults& shown) {
  Rules rules;
  for (const auto& [rule, state] : shown.in_force()) {
    if (rule.sender == sender) add_rule(rule, state.gap, rules);
  }
  return rules;
}

}  // namespace detent::repair
