#include "wear/shape_evidence.hpp"

#include <algorithm>
#include <utility>

#include "wear/shapes.hpp"

namespace detent::wear {
namespace {

constexpr double shape_memory = 50;
constexpr double most_near_misses_per_fault = 0.25;
constexpr int most_unreported_shapes = 100;
constexpr char evidence_mark = '|';

}  // namespace

void ShapeEvidence::Suspicion::add_shape(int count) {
  const double excess_to_alert = 2 * rule->excess_to_ask;
  excess = std::min(excess + 1, excess_to_alert);
  shapes += 1 - shapes / shape_memory;
  near_misses -= near_misses / shape_memory;
  unreported = std::min(unreported + count, most_unreported_shapes);
  if (excess >= rule->excess_to_ask) chances_left = rule->chances_to_forget;
  is_proven = is_proven || (rule->can_alert && count > 0 && excess == excess_to_alert &&
                            near_misses <= most_near_misses_per_fault * shapes);
}

void ShapeEvidence::Suspicion::add_near_miss() {
  excess = std::max(0.0, excess - rule->allowed_per_near_miss);
  near_misses = std::min(near_misses + 1, shape_memory);
}

void ShapeEvidence::update_index() {
  suspected_shapes_.reset();
  suspected_keys_.reset();
  for (const Suspicion& one : suspicions_) {
    if (one.rule->scope == Scope::part) {
      suspected_shapes_.set(static_cast<std::size_t>(one.rule->shape));
    } else {
      suspected_keys_.set(one.key);
    }
  }
}

void ShapeEvidence::drain(Reason shape, input::KeyCode key, DetectorSink& sink) {
  const auto is_over = [](const Suspicion& one) {
    return one.excess == 0 && one.chances_left == 0;
  };
  bool has_any_ended = false;
  bool has_doubt_ended = false;
  for (Suspicion& one : suspicions_) {
    const ShapeRule& rule = *one.rule;
    if (rule.shape != shape || (rule.scope != Scope::part && one.key != key)) continue;
    one.excess = std::max(0.0, one.excess - rule.allowed_share);
    if (one.chances_left == 1) {
      has_doubt_ended = has_doubt_ended || one.is_doubt();
      forget(one);
    } else if (one.chances_left > 0) {
      --one.chances_left;
    }
    has_any_ended = has_any_ended || is_over(one);
  }
  if (!has_any_ended) return;
  std::erase_if(suspicions_, is_over);
  update_index();
  if (has_doubt_ended) sink.on_question();
}

// A ghost may never be pressed again, so a pair is forgotten from both sides at once.
void ShapeEvidence::forget(const Suspicion& ended) {
  for (Suspicion& one : suspicions_) {
    if (one.rule != ended.rule || !one.is_about(ended.key, ended.other_key)) continue;
    one.excess = 0;
    one.chances_left = 0;
  }
}

void ShapeEvidence::add(const ShapeRule& rule, input::KeyCode key, input::KeyCode other_key,
                        bool is_shape, int count) {
  auto found = std::ranges::find_if(suspicions_, [&](const Suspicion& one) {
    return one.rule == &rule && one.key == key && one.other_key == other_key;
  });
  if (!is_shape) {
    if (found != suspicions_.end()) found->add_near_miss();
    return;
  }
  if (found == suspicions_.end()) {
    found = suspicions_.insert(
        found, {.rule = &rule, .key = key, .other_key = other_key, .first_use = uses_});
    update_index();
  }
  found->add_shape(count);
}

void ShapeEvidence::on_shape(Fault fault, Likeness likeness, DetectorSink& sink) {
  const auto doubts_before = std::ranges::count_if(suspicions_, &Suspicion::is_doubt);
  bool is_shape = false;
  for (const ShapeRule& rule : shape_rules()) {
    if (rule.shape != fault.reason) continue;
    fault.kind = rule.kind;
    const bool counts = likeness >= rule.least;
    is_shape = is_shape || counts;
    add(rule, rule.scope == Scope::part ? 0 : fault.key, fault.other_key, counts, fault.count);
    // Either key may be the one that is pressed. But a key that is set to type a shortcut always
    // comes with its modifier.
    if (rule.scope == Scope::pair_of_keys && !is_modifier(fault.key))
      add(rule, fault.other_key, fault.key, counts, fault.count);
  }
  const auto doubts = std::ranges::count_if(suspicions_, &Suspicion::is_doubt);
  if (is_shape && fault.count > 0) report(std::move(fault), likeness, doubts_before == 0, sink);
  if (doubts != doubts_before) sink.on_question();
}

void ShapeEvidence::report(Fault fault, Likeness likeness, bool is_first_doubt,
                           DetectorSink& sink) {
  Suspicion* strongest = nullptr;
  for (Suspicion& one : suspicions_) {
    const bool is_same_key =
        one.rule->scope == Scope::part || one.is_about(fault.key, fault.other_key);
    const bool bears =
        one.chances_left > 0 && one.rule->shape == fault.reason && likeness >= one.rule->least;
    if (bears && is_same_key && (strongest == nullptr || one.is_proven)) strongest = &one;
  }
  if (strongest == nullptr) {
    return sink.on_dismissed(
        {fault.at, Reason::too_seldom, fault.key, fault.other_key, fault.kind, fault.window});
  }
  fault.needs_owners_word = !strongest->is_proven;
  if (strongest->is_proven) {
    fault.certain = true;
    fault.count = std::exchange(strongest->unreported, 0);
    fault.weight = fault.count;
    if (fault.count > 1) fault.within_uses = uses_ - strongest->first_use;
  } else if (is_first_doubt) {
    fault.count = strongest->unreported;
  }
  sink.on_fault(fault);
}

std::vector<Cause> ShapeEvidence::doubts() const {
  std::vector<Cause> doubts;
  for (const Suspicion& one : suspicions_) {
    const Cause mirrored{one.rule->kind, one.other_key, one.key};
    if (one.is_doubt() && std::ranges::count(doubts, mirrored) == 0)
      doubts.push_back({one.rule->kind, one.key, one.other_key});
  }
  return doubts;
}

DetectorState ShapeEvidence::added_to(const DetectorState& state, double least_excess) const {
  std::vector<double> numbers;
  for (const Suspicion& one : suspicions_) {
    if (one.chances_left == 0 && one.excess < least_excess) continue;
    numbers.insert(
        numbers.end(),
        {static_cast<double>(one.rule - shape_rules().data()), 1.0 * one.key, 1.0 * one.other_key,
         one.excess, one.shapes, one.near_misses, 1.0 * one.chances_left, one.is_proven ? 1.0 : 0.0,
         1.0 * one.unreported, static_cast<double>(uses_ - one.first_use)});
  }
  return numbers.empty() ? state : state + ' ' + evidence_mark + state_from(numbers);
}

void ShapeEvidence::restore(const DetectorState& state) {
  constexpr int most = 1'000'000'000;
  constexpr std::size_t most_suspicions = 1000;
  const std::size_t mark = state.find(evidence_mark);
  StateReader numbers{mark == DetectorState::npos ? "" : state.substr(mark + 1)};
  suspicions_.clear();
  while (numbers.has_more() && suspicions_.size() < most_suspicions) {
    const auto row = static_cast<std::size_t>(numbers.take(most, most));
    if (row >= shape_rules().size()) break;
    const ShapeRule& rule = shape_rules()[row];
    suspicions_.push_back(
        {.rule = &rule,
         .key = static_cast<input::KeyCode>(numbers.take_whole(input::key_codes - 1)),
         .other_key = static_cast<input::KeyCode>(numbers.take_whole(input::key_codes - 1)),
         .excess = numbers.take(2 * rule.excess_to_ask),
         .shapes = numbers.take(shape_memory),
         .near_misses = numbers.take(shape_memory),
         .chances_left = numbers.take_whole(rule.chances_to_forget),
         .is_proven = numbers.take(1) != 0,
         .unreported = numbers.take_whole(most_unreported_shapes),
         .first_use = uses_ - numbers.take_whole(most)});
  }
  update_index();
}

}  // namespace detent::wear
