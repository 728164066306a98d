#include "tests/bench/rule_repairs.hpp"

#include <fmt/format.h>

#include <functional>
#include <string>
#include <vector>

#include "tests/bench/corpus.hpp"
#include "tests/bench/people.hpp"
#include "tests/support/laid_over.hpp"

namespace detent::bench {
namespace {

using test::Marked;
using test::Timing;
using LayOver = std::function<Marked(const Marked&, Timing, recordings::Dice&)>;

void print_rule(const std::string& fault, const std::vector<Marked>& people, input::Sender sender,
                const LayOver& lay_over, const std::vector<Timing>& timings) {
  for (const Timing timing : people.empty() ? std::vector<Timing>{} : timings) {
    recordings::Dice dice{39};
    test::RuleErrors all;
    test::RuleErrors worst;
    for (const Marked& use : people) {
      const test::RuleErrors errors = test::errors_in_trial(lay_over(use, timing, dice), sender);
      all.add(errors);
      if (errors.percent_passed() > worst.percent_passed()) worst = errors;
    }
    fmt::print(
        "| {}, {:.0f}% at {} to {} ms | {:.0f} | {:.1f}% | {:.2f}% | {:.0f} ms | {:.0f}% |\n",
        fault, 100 * timing.share, timing.least, timing.most, all.false_events,
        all.percent_passed(), all.percent_lost(), input::to_ms(all.longest_wait),
        worst.percent_passed());
  }
}

std::vector<Marked> people_in(const std::filesystem::path& folder, input::EventType type) {
  std::vector<Marked> people;
  for (Recording& one : load_corpus(folder, type)) {
    std::erase_if(one.events, [type](const input::Event& event) { return event.type != type; });
    people.push_back(test::as_sound(one.events));
  }
  return people;
}

// Each typed for only a few minutes, so forty take turns at one keyboard.
std::vector<Marked> keyboards_in(const std::filesystem::path& typists) {
  std::vector<Marked> keyboards;
  if (typists.empty()) return keyboards;
  int turn = 0;
  for (const auto& [person, typing] : load_typists(typists)) {
    if (turn++ % 40 == 0) keyboards.emplace_back();
    const std::chrono::hours start{24 * turn};
    for (test::MarkedSignal one : test::as_sound(typing)) {
      one.signal.at += start - typing.front().at.time_since_epoch();
      keyboards.back().push_back(one);
    }
  }
  return keyboards;
}

}  // namespace

void print_rule_repairs(const std::filesystem::path& folder, const std::filesystem::path& typists) {
  fmt::print(
      "\n| Fault | False events | Passed | True ones lost | Longest wait | Passed, at worst |\n");
  fmt::print("| --- | --- | --- | --- | --- | --- |\n");
  const input::Sender wheel = sender_of(input::EventType::wheel);
  const std::vector<Marked> scrolling = people_in(folder, input::EventType::wheel);
  print_rule("A notch counts twice", scrolling, wheel, test::with_repeats,
             {{0.2, 2, 5}, {0.1, 1, 3}, {0.2, 7.5, 8.5}});
  print_rule("A stroke starts wrong", scrolling, wheel, test::with_wrong_starts,
             {{0.3, 60, 160}, {0.15, 30, 195}});
  print_rule("A drag lets go", people_in(folder, input::EventType::left),
             sender_of(input::EventType::left), test::with_long_breaks,
             {{0.5, 70, 140}, {0.3, 90, 190}});

  constexpr input::KeyCode e = 18;
  constexpr input::KeyCode l = 38;
  constexpr input::KeyCode r = 19;
  constexpr input::KeyCode backslash = 43;
  const std::vector<Marked> typing = keyboards_in(typists);
  for (const input::KeyCode key : {e, l}) {
    const LayOver echoing = [key](const Marked& use, Timing gap, recordings::Dice& dice) {
      return test::with_late_echoes(use, key, gap, dice);
    };
    print_rule(input::key_name(key) + " echoes late", typing, input::sender_of_key(key), echoing,
               {{0.2, 55, 100}, {0.1, 80, 150}});
  }
  for (const auto& [key, timing] :
       {std::pair{backslash, Timing{1, 0.5, 3}}, {backslash, {1, -3, -0.5}}, {r, {0.5, 0, 8}}}) {
    const LayOver bringing = [brought = key](const Marked& use, Timing gap,
                                             recordings::Dice& dice) {
      return test::with_brought_key(use, e, brought, gap, dice);
    };
    print_rule("E brings " + input::key_name(key), typing, input::sender_of_key(key), bringing,
               {timing});
  }
}

}  // namespace detent::bench
