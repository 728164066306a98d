// What a test of buttons or keys says about their faults.

#include <fmt/format.h>

#include <algorithm>

#include "input/key.hpp"
#include "input/text.hpp"
#include "scoring/findings.hpp"
#include "wear/faults.hpp"
#include "wear/parts.hpp"
#include "wear/rate.hpp"

namespace detent::scoring {
namespace {

using wear::FaultKind;
using wear::Finding;
using wear::Part;

constexpr FaultKind lets_go{"lets_go"};
constexpr FaultKind late_echo{"late_echo"};
constexpr FaultKind brings_another{"brings_another"};

bool is_long_sample(wear::Tally presses) {
  constexpr std::int64_t fewest_chatters = 3;
  return presses.uses >= fewest_clean_presses && presses.faults >= fewest_chatters;
}

// None if no key has a fault of this kind.
std::optional<Finding> key_fault(const ChatterResult& result, FaultKind kind) {
  wear::Controls keys;
  std::int64_t faults = 0;
  int score = 100;
  bool is_long = false;
  for (const ContactResult& key : result.contacts) {
    const std::int64_t count = kind == late_echo ? key.late_echoes : key.chatters - key.late_echoes;
    if (count == 0) continue;
    keys.push_back({key.code, key.name});
    faults += count;
    score = std::min(score, key.score);
    is_long =
        is_long || (is_long_sample({result.presses, count}) && key.state >= wear::State::worn);
  }
  if (keys.empty()) return std::nullopt;
  Finding found = scored(Part::keys, kind, score, "");
  found.controls = std::move(keys);
  return measured_as(found, {result.presses, faults}, is_long);
}

Findings key_findings(const ChatterResult& result) {
  Findings found = findings_of(result.pairs);
  for (const FaultKind kind : {FaultKind::counts_twice, late_echo}) {
    if (const auto fault = key_fault(result, kind)) found.push_back(*fault);
  }
  for (const ContactResult& key : result.contacts) {
    if (key.doubts > 0)
      found.push_back(
          unsure(Part::keys, FaultKind::counts_twice, key.name + " may have typed twice"));
  }
  if (found.empty() && result.presses >= fewest_clean_presses) {
    for (const FaultKind kind : {FaultKind::counts_twice, late_echo, brings_another})
      found.push_back({Part::keys, kind});
  }
  return merged(found);
}

void add_button_findings(Findings& found, const ContactResult& button, bool was_dragged) {
  const std::int64_t presses = button.presses.value_or(0);
  const auto add = [&](FaultKind kind, std::int64_t faults, bool are_drags) {
    const std::string detail =
        are_drags ? fmt::format("it let go of a drag {}", wear::counted(faults, {"time", "times"}))
                  : fmt::format("{} of {} went wrong", faults,
                                wear::counted(presses, {"click", "clicks"}));
    found.push_back(measured_as(scored(button.part, kind, button.score, detail), {presses, faults},
                                is_long_sample({presses, faults})));
  };
  if (button.chatters > button.long_breaks)
    add(FaultKind::counts_twice, button.chatters - button.long_breaks,
        button.broken_holds == button.chatters);
  if (button.long_breaks > 0) add(lets_go, button.long_breaks, true);
  if (button.chatters > 0) return;
  if (button.doubts > 0) {
    found.push_back(unsure(
        button.part, FaultKind::counts_twice,
        fmt::format("the {} may have counted twice or let go", input::lower_case(button.name))));
  } else if (presses >= fewest_clean_presses) {
    found.push_back({button.part, FaultKind::counts_twice});
    if (was_dragged) found.push_back({button.part, lets_go});
  }
}

}  // namespace

// So few presses cannot tell how often it happens, so they never make a part failing.
Finding bouncing(Part part, std::int64_t chatters, wear::Controls controls) {
  Finding found = scored(part, FaultKind::counts_twice, chatters > 1 ? 65 : 80, "");
  found.controls = std::move(controls);
  return found;
}

Findings findings_of(std::span<const KeyPair> pairs) {
  const auto control_of = [](int code) {
    return wear::Control{code, input::key_name(static_cast<input::KeyCode>(code))};
  };
  const auto worst = std::ranges::max_element(pairs, {}, [](const KeyPair& pair) {
    return std::pair{pair.is_sure, pair.times};
  });
  if (worst == pairs.end()) return {};
  wear::Controls keys{control_of(worst->key), control_of(worst->other_key)};
  if (!worst->is_sure) {
    return {unsure(Part::keys, brings_another,
                   fmt::format("{} and {} came at one instant", keys[0].name, keys[1].name))};
  }
  Finding found = scored(Part::keys, brings_another, score_with_pair,
                         fmt::format("they came together {} times", worst->times));
  found.controls = std::move(keys);
  return {found};
}

Findings findings_of(const ChatterResult& result) {
  if (result.is_keys) return key_findings(result);
  Findings found;
  for (const ContactResult& button : result.contacts)
    add_button_findings(found, button, result.longest_hold >= shortest_tested_drag);
  return found;
}

}  // namespace detent::scoring
