#include "scoring/buttons.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "input/key.hpp"

namespace detent::scoring {
namespace {

ButtonsResult count_answers(const PressCounter& counter, const std::set<int>& expected,
                            const std::set<int>& absent, Ending ending, const auto& name_of_code) {
  ButtonsResult result{.held = counter.held(), .most_held = counter.most_held()};
  for (const int code : expected) {
    ButtonResult& one = result.buttons.emplace_back(counter.result_for(code, name_of_code(code)));
    if (one.answer != Answer::none) {
      ++result.answered;
    } else if (absent.contains(code)) {
      one.answer = Answer::absent;
    } else if (ending >= Ending::finished) {
      one.answer = Answer::dead;
    }
    if (one.answer != Answer::absent) ++result.expected;
  }
  return result;
}

// The blocks that smaller keyboards do without, with Linux's codes.
std::vector<std::pair<std::string_view, std::set<int>>> optional_blocks() {
  return {{"the number pad", {55, 69, 71, 72, 73, 74, 75, 76, 77, 78, 79, 80, 81, 82, 83, 96, 98}},
          {"the function keys", {59, 60, 61, 62, 63, 64, 65, 66, 67, 68, 87, 88}},
          {"the keys above the arrows", {70, 99, 102, 104, 107, 109, 110, 111, 119}},
          {"the arrow keys", {103, 105, 106, 108}},
          // Many keyboards have Fn in the place of one of these.
          {"the right Meta key", {126}},
          {"the Menu key", {127}}};
}

void leave_out_silent_blocks(ButtonsResult& result) {
  for (const auto& [name, codes] : optional_blocks()) {
    const auto count = [&, &block = codes](Answer answer) {
      return std::ranges::count_if(result.buttons, [&](const ButtonResult& key) {
        return key.answer == answer && block.contains(key.code);
      });
    };
    const auto silent = count(Answer::dead) + count(Answer::none);
    if (count(Answer::answered) + count(Answer::stuck) > 0 || 2 * silent <= std::ssize(codes))
      continue;
    result.expected -= silent;
    result.silent_blocks.push_back(name);
    std::erase_if(result.buttons,
                  [&block = codes](const ButtonResult& key) { return block.contains(key.code); });
  }
}

}  // namespace

void PressCounter::on_change(input::MonotonicTime at, int code, bool is_down) {
  if (!is_down && !pressed_.contains(code)) return;
  Pressed& one = pressed_[code];
  if (is_down == one.down_since.has_value()) return;
  one.down_since = is_down ? std::optional{at} : std::nullopt;
  asked_.on_change(at, code, is_down);
  presses_ += is_down ? 1 : 0;
  held_ += is_down ? 1 : -1;
  most_held_ = std::max(most_held_, held_);
}

void PressCounter::finish(input::MonotonicTime end) {
  for (const auto& [code, found] : asked_.find_chatter()) {
    Pressed& one = pressed_[code];
    one.result.presses = found.presses;
    one.result.chatters = found.chatters;
    one.result.doubts = found.doubts;
    one.result.is_down = one.down_since.has_value();
    one.result.answer =
        one.down_since && end - *one.down_since >= stuck_after ? Answer::stuck : Answer::answered;
  }
}

std::set<int> PressCounter::pressed() const {
  std::set<int> codes;
  for (const auto& [code, one] : pressed_) codes.insert(code);
  return codes;
}

ButtonResult PressCounter::result_for(int code, std::string name) const {
  ButtonResult result = pressed_.contains(code) ? pressed_.at(code).result : ButtonResult{};
  result.code = code;
  result.name = std::move(name);
  return result;
}

ButtonsResult score_mouse_buttons(const PressCounter& counter, const std::set<int>& expected,
                                  const std::set<int>& absent, Ending ending) {
  return count_answers(counter, expected, absent, ending, [](int code) {
    constexpr std::array all{"Left button",    "Right button", "Middle button", "Back button",
                             "Forward button", "Tilt left",    "Tilt right"};
    return all.at(static_cast<std::size_t>(code));
  });
}

std::string names_of_those(Answer answer, const std::vector<ButtonResult>& buttons) {
  std::vector<std::string_view> names;
  for (const ButtonResult& one : buttons) {
    if (one.answer == answer) names.push_back(one.name);
  }
  return fmt::format("{}", fmt::join(names, ", "));
}

bool has_most_keys(const ButtonsResult& result) {
  constexpr std::int64_t fewest_keys = 36;
  return result.answered >= fewest_keys && 4 * result.answered >= 3 * result.expected;
}

ButtonsResult score_keys(const PressCounter& counter, const std::set<int>& expected,
                         const std::set<int>& absent, Ending ending) {
  ButtonsResult result = count_answers(counter, expected, absent, ending, [](int code) {
    return input::key_name(static_cast<input::KeyCode>(code));
  });
  const bool is_final = ending != Ending::not_yet;
  if (is_final && ending != Ending::all_are_there) leave_out_silent_blocks(result);
  if (is_final) result.pairs = counter.pairs();
  std::erase_if(result.buttons, [&](const ButtonResult& key) {
    const bool is_silent = key.answer == Answer::dead || key.answer == Answer::none;
    const bool is_faulty = (is_silent && has_most_keys(result)) || key.answer == Answer::stuck ||
                           key.chatters + key.doubts > 0;
    return !is_final || !is_faulty;
  });
  return result;
}

}  // namespace detent::scoring
