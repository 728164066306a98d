#include "scoring/chatter.hpp"

#include <algorithm>

#include "input/event.hpp"
#include "input/key.hpp"
#include "scoring/wheel_result.hpp"
#include "wear/parts.hpp"
#include "wear/verdict.hpp"

namespace detent::scoring {
namespace {

constexpr int best_score_with_chatter = 89;
constexpr std::chrono::milliseconds debounce_margin{2};

int score_with_chatter(double share) {
  return std::clamp(static_cast<int>(100 * (1 - 10 * share)), 0, best_score_with_chatter);
}

void judge_without_chatter(ChatterResult& result) {
  const auto has_doubts = [](const ContactResult& one) { return one.doubts > 0; };
  result.score = 100;
  result.state = wear::State::learning;
  if (std::ranges::any_of(result.pairs, &KeyPair::is_sure)) {
    result.score = score_with_pair;
    result.state = state_for(result.score);
    result.advice = "No press counted twice, but one key brought another with it.";
  } else if (!result.pairs.empty() || std::ranges::any_of(result.contacts, has_doubts)) {
    result.advice = "A few presses may have been false, or a finger may have slipped. Test again.";
  } else if (result.presses < fewest_clean_presses) {
    result.advice = "No press has counted twice so far, but a verdict takes at least 50 presses.";
  } else {
    result.state = wear::State::healthy;
    result.advice = "No press counted twice. A rare fault can still slip through a short test.";
  }
}

}  // namespace

void ChatterScorer::on_change(input::MonotonicTime at, int code, bool is_down) {
  if (code < 0 || code >= (is_keys_ ? input::key_codes : mouse_buttons)) return;
  presses_.on_change(at, code, is_down);
  if (is_down) {
    held_since_[code] = at;
  } else if (const auto held = held_since_.extract(code)) {
    longest_hold_ = std::max(longest_hold_, at - held.mapped());
  }
}

std::optional<ChatterResult> ChatterScorer::finish() const {
  const std::map<int, FoundChatter> all = presses_.find_chatter();
  if (all.empty()) return std::nullopt;
  ChatterResult result{
      .is_keys = is_keys_, .pairs = presses_.find_pairs(), .longest_hold = longest_hold_};
  input::Duration longest_gap{};
  for (const auto& [code, found] : all) {
    result.presses += found.presses;
    result.chatters += found.chatters;
    longest_gap = std::max(longest_gap, found.longest_false_gap);
    if (!found.note.empty()) result.note = found.note;
  }

  double worst_share = 0;
  for (const auto& [code, found] : all) {
    if (is_keys_ && found.chatters + found.doubts == 0) continue;
    const wear::Part button{name_of(static_cast<input::EventType>(
        static_cast<int>(input::EventType::left) + code % mouse_buttons))};
    const auto presses = std::max(fewest_clean_presses, is_keys_ ? result.presses : found.presses);
    const double share = static_cast<double>(found.chatters) / static_cast<double>(presses);
    worst_share = std::max(worst_share, share);
    const int score = found.chatters > 0 ? score_with_chatter(share) : 100;
    result.contacts.push_back({.code = code,
                               .name = is_keys_ ? input::key_name(static_cast<input::KeyCode>(code))
                                                : std::string{wear::spec_of(button).label},
                               .presses = is_keys_ ? std::nullopt : std::optional{found.presses},
                               .chatters = found.chatters,
                               .broken_holds = found.broken_holds,
                               .long_breaks = found.long_breaks,
                               .late_echoes = found.late_echoes,
                               .doubts = found.doubts,
                               .part = is_keys_ ? wear::Part::keys : button,
                               .score = score,
                               .state = state_for(score)});
  }

  if (result.chatters == 0) {
    judge_without_chatter(result);
    return result;
  }
  result.score = score_with_chatter(worst_share);
  result.state = state_for(result.score);
  result.debounce_ms = static_cast<int>(
      (std::chrono::ceil<std::chrono::milliseconds>(longest_gap) + debounce_margin).count());
  result.advice =
      wear::usual_verdict(is_keys_ ? wear::Part::keys : wear::Part::left, result.state).advice;
  return result;
}

}  // namespace detent::scoring
