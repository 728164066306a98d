#include "wear/verdict.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "input/text.hpp"
#include "wear/parts.hpp"
#include "wear/rate.hpp"

namespace detent::wear {
namespace {

// An older cleaning says nothing about a fault that has come since.
constexpr std::chrono::days recent_cleaning{30};

// One thing that is wrong with a part.
struct Complaint {
  std::string_view headline;  // a pattern, as in `FaultSpec`
  std::string names;
  std::string symptom;
};

void append(std::string& text, std::string_view more, std::string_view separator = " ") {
  if (!more.empty()) text.append(text.empty() ? "" : separator).append(more);
}

std::string headline_of(const Complaint& complaint, Part part,
                        const std::string& device_name = "") {
  std::string text = fmt::format(
      fmt::runtime(complaint.headline), fmt::arg("part", input::lower_case(spec_of(part).label)),
      fmt::arg("where", device_name.empty() ? "" : " on your " + device_name));
  append(text, complaint.names, ": ");
  return text;
}

std::string sentence_of(const Complaint& complaint, Part part, const std::string& device_name) {
  std::string text = headline_of(complaint, part, device_name);
  append(text, complaint.symptom, complaint.names.empty() ? ": " : "; ");
  return text.ends_with('?') ? text : text + ".";
}

// The first complaint leads.
Verdict verdict_of(const Health& health, const std::vector<Complaint>& complaints,
                   const Words& words, const std::string& device_name = "") {
  Verdict verdict{.part = health.part,
                  .state = health.state,
                  .meaning = std::string{words.meaning},
                  .advice = std::string{words.advice}};
  for (const Complaint& complaint : complaints) {
    append(verdict.headline, headline_of(complaint, health.part), ". ");
    append(verdict.symptom, complaint.symptom, ", and ");
    append(verdict.sentence,
           sentence_of(complaint, health.part, verdict.sentence.empty() ? device_name : ""));
  }
  return verdict;
}

Verdict plain_verdict(const Health& health, const Words& words) {
  return verdict_of(health, {{words.headline}}, words);
}

Words words_of_state(Part part, State state) {
  const Judging* judging = spec_of(part).judging;
  if (judging == nullptr && state == State::healthy)
    return {"No fault was found", "It did only what it should."};
  if (judging == nullptr || state == State::not_applicable)
    return {"No verdict", "Detent does not judge wear here."};
  return judging->verdicts.at(static_cast<std::size_t>(state) -
                              static_cast<std::size_t>(State::learning));
}

Words words_of_fault(Part part, const FaultSpec& spec, State state, const Controls& controls) {
  const Words usual = words_of_state(part, state);
  const auto either = [](std::string_view own, std::string_view other) {
    return own.empty() ? other : own;
  };
  return {either(controls.size() > 1 ? spec.headline_for_many : "",
                 either(spec.headline, usual.headline)),
          either(spec.meaning, usual.meaning), either(spec.advice, usual.advice)};
}

// A kind that only a later release knows is spoken of as the part's usual one.
const FaultSpec* row_of(Part part, FaultKind kind) {
  const FaultSpec* row = spec_of(part, kind);
  return row != nullptr ? row : usual_fault_of(part);
}

// The row whose words fit the way in which the fault is spread.
const FaultSpec* row_of(Part part, const FaultInUse& fault) {
  const FaultSpec* row = row_of(part, fault.kind);
  const bool has_other_words =
      fault.is_on_all_keys && row != nullptr && row->on_all_keys != nullptr;
  return has_other_words ? row->on_all_keys : row;
}

std::string names_in(const FaultInUse& fault) {
  return fault.is_on_all_keys ? "" : names_in(fault.keys);
}

// 7, 25 or 450: a rate is not known any better.
std::int64_t round_number(double value) {
  const double step = value < 10 ? 1 : std::pow(10, std::floor(std::log10(value))) / 2;
  return std::max<std::int64_t>(2, std::llround(step * std::round(std::min(value, 1e9) / step)));
}

std::string symptom_in_use(const Health& health, const FaultSpec* row, double share) {
  const double rate = health.rate.value_or(0) * share;
  if (row == nullptr || rate <= 0) return "";
  const bool is_usual = row == usual_fault_of(health.part);
  return fmt::format(fmt::runtime(is_usual ? spec_of(health.part).judging->symptom : row->symptom),
                     round_number(1000 / rate));
}

// Where everyday use shows the same fault just as badly, it has measured it for longer.
bool is_led_by_test(const Health& health) {
  if (health.findings.empty()) return false;
  return health.state > health.state_in_use || !health.rate ||
         std::ranges::any_of(health.findings, [&health](const Finding& found) {
           return health.faults_in_use.empty()
                      ? found.fault != usual_fault_of(found.part)->fault
                      : std::ranges::count(health.faults_in_use, found.fault, &FaultInUse::kind) ==
                            0;
         });
}

// What has come of a cleaning so far. While `is_pending`, there is nothing more to do to the part.
struct Aftermath {
  std::string text;
  bool is_pending = false;
};

// For a fault that everyday use counts.
std::optional<Aftermath> counted_aftermath(Part part, const Cleaning& cleaning,
                                           const std::string& cleaned) {
  const PartSpec& spec = spec_of(part);
  const double healthy_below = spec.judging->boundaries[0].worsens_above;
  const bool is_followed = cleaning.after.uses < uses_followed_after_fix;
  const Effect effect = effect_of_fix(cleaning.before, cleaning.after);
  if (effect == Effect::too_early && is_followed) {
    return Aftermath{
        fmt::format("{}. Use it as usual: {} since then cannot show whether that helped.", cleaned,
                    counted(cleaning.after.uses, spec.use)),
        true};
  }
  if (cleaning.before.uses == 0 || rate_of(cleaning.before).value < healthy_below)
    return std::nullopt;
  if (effect != Effect::helped) return Aftermath{cleaned + ", and that did not help."};
  if (rate_of(cleaning.after).value >= healthy_below)
    return Aftermath{cleaned + ". That helped, but the fault is not gone."};
  if (!is_followed)
    return Aftermath{cleaned + ". That helped for a time, but the fault has come back."};
  return Aftermath{
      cleaned + ", and it has worked well since. Use it as usual, and the verdict will catch up.",
      true};
}

std::string_view name_of_test(std::string_view kind) {
  if (kind == "hands_off") return "hands-off watch";
  if (kind == "checkup") return "check-up";
  if (kind == "switches") return "switch test";
  if (kind == "keys") return "key test";
  if (kind == "polling") return "polling test";
  return kind == "wheel" ? "wheel test" : "controller test";
}

std::optional<Aftermath> aftermath_of_cleaning(const Health& health, const FaultSpec& fault,
                                               const Circumstances& circumstances) {
  if (!circumstances.cleaning) return std::nullopt;
  const Cleaning& cleaning = *circumstances.cleaning;
  const Judging* judging = spec_of(health.part).judging;
  const std::string cleaned =
      fmt::format("{} on {}", judging != nullptr ? judging->tended : Judging{}.tended,
                  input::format_day(cleaning.day));
  const bool was_tested_since = std::ranges::any_of(
      health.findings, [&](const Finding& found) { return found.at > cleaning.at; });
  if (!was_tested_since) {
    if (is_led_by_test(health) || spec_of(health.part).shape == Shape::stick) {
      return Aftermath{fmt::format("{}. Take the {} to see whether that helped.", cleaned,
                                   name_of_test(fault.test)),
                       true};
    }
    if (auto measured = counted_aftermath(health.part, cleaning, cleaned)) return measured;
  }
  if (circumstances.today - cleaning.day > recent_cleaning) return std::nullopt;
  return Aftermath{cleaned +
                   (was_tested_since ? ", and a test since then still found the fault." : ".")};
}

std::string about_dead_zone(int percent) {
  constexpr int largest_useful = 50;
  if (percent > largest_useful)
    return fmt::format(
        "It would take a dead zone of {}% to hide the drift, which leaves too little to play with.",
        percent);
  return fmt::format(
      "A dead zone of {}% hides the drift. Enter it in your game, in Steam's controller settings, "
      "or on Linux with evdev-joystick.",
      percent);
}

std::string_view harmless_step_for(const FaultSpec& fault, input::ConnectedBy way) {
  if (fault.fault != FaultKind::drops_out || way == input::ConnectedBy::unknown)
    return fault.harmless_step;
  if (way == input::ConnectedBy::cable)
    return "Plug it into another USB port, without a hub, and look for a kink in its cable.";
  return way == input::ConnectedBy::receiver
             ? "Charge or change its battery, and move its receiver close to it and away from "
               "USB 3 ports."
             : "Charge or change its battery, and keep it close to the computer and away from "
               "USB 3 ports.";
}

std::string step_while_repaired(const Circumstances& circumstances) {
  const auto end = circumstances.warranty_end;
  if (!end || *end < circumstances.today)
    return "Repair hides the fault, so you can go on using it. Fix it for good when it suits you.";
  return fmt::format(
      "Repair hides the fault, so you can go on using it. You can claim on the warranty until {}.",
      input::format_day(*end));
}

// The harmless comes first, then the warranty, and only then what could void that.
std::string next_step(const Health& health, const Verdict& verdict,
                      const Circumstances& circumstances) {
  if (circumstances.is_owners_doing) {
    return "You said that this was you, so there is nothing to do. Detent goes on counting, and "
           "will tell you if it gets worse.";
  }
  if (!circumstances.relief.empty()) return step_while_repaired(circumstances);
  std::string step;
  if (circumstances.overwhelms_repair)
    step = "Repair cannot keep up with this fault. Make it stronger, or fix the part for good.";
  if (circumstances.blames_battery)
    append(step, "The likely cause is the battery, which was low when most of the faults came.");
  for (const Finding& found : health.findings) {
    if (found.dead_zone) append(step, about_dead_zone(*found.dead_zone));
  }
  if (health.question == Question::confirmed && verdict.fault->is_repairable) {
    append(step, health.part == Part::wheel ? "For relief now, repair can hide the jumps."
                                            : "For relief now, repair can hide the false presses.");
  }
  const auto aftermath = aftermath_of_cleaning(health, *verdict.fault, circumstances);
  append(step, aftermath ? aftermath->text
                         : harmless_step_for(*verdict.fault, circumstances.connected_by));
  if (aftermath && aftermath->is_pending) return step;

  const auto end = circumstances.warranty_end;
  if (end && *end >= circumstances.today) {
    append(step, fmt::format("The warranty runs until {}: claim before you {} it.",
                             input::format_day(*end), aftermath ? "open" : "clean or open"));
    return step;
  }
  std::string remedy =
      aftermath ? "Replace the part or the device if the fault bothers you." : verdict.advice;
  if (!end)
    remedy.replace(
        0, 1,
        "If it is under warranty, claim first. If not, " + input::lower_case(remedy.substr(0, 1)));
  append(step, remedy);
  return step;
}

Verdict about_findings(const Health& health, const std::string& device_name) {
  const auto words_of = [&health](const Finding& found) {
    return words_of_fault(found.part, *spec_of(found.part, found.fault), health.state,
                          found.controls);
  };
  std::vector<Complaint> complaints;
  complaints.reserve(health.findings.size());
  for (const Finding& found : health.findings)
    complaints.push_back({words_of(found).headline, names_in(found.controls), found.detail});
  const Finding& worst = health.findings.front();
  Verdict verdict = verdict_of(health, complaints, words_of(worst), device_name);
  verdict.fault = spec_of(worst.part, worst.fault);
  return verdict;
}

// The part's usual fault is called wear, and any other by its own name.
Verdict about_wear(const Health& health, const std::string& device_name) {
  std::vector<FaultInUse> faults = health.faults_in_use;
  if (faults.empty()) faults.emplace_back();
  const auto words_of = [&health](const FaultInUse& fault) {
    const FaultSpec* row = row_of(health.part, fault);
    return row == usual_fault_of(health.part)
               ? words_of_state(health.part, health.state)
               : words_of_fault(health.part, *row, health.state, fault.keys);
  };
  std::vector<Complaint> complaints;
  complaints.reserve(faults.size());
  for (const FaultInUse& fault : faults) {
    complaints.push_back({words_of(fault).headline, names_in(fault),
                          symptom_in_use(health, row_of(health.part, fault.kind), fault.share)});
  }
  Verdict verdict = verdict_of(health, complaints, words_of(faults.front()), device_name);
  verdict.fault = row_of(health.part, faults.front());
  return verdict;
}

// "Does a key sometimes stick?" becomes "Does a key sometimes stick (Backspace)?"
Verdict question_about(const Health& health, const FaultSpec& row) {
  Words words = row.question;
  if (words.advice.empty())
    words.advice = "Answer the question in the dashboard, or take a test there.";
  Verdict verdict = plain_verdict(health, words);
  if (const std::string names = names_in(health.asks_about); !names.empty())
    verdict.headline.insert(verdict.headline.size() - 1, " (" + names + ")");
  verdict.sentence = verdict.headline;
  return verdict;
}

// The owner can also say of any part that it misbehaves, without being asked.
Verdict about_sound_part(const Health& health, const std::string& device_name) {
  const FaultInUse& doubt = health.asks_about;
  const FaultSpec* row = row_of(health.part, doubt);
  if (health.question == Question::open) return question_about(health, *row);
  if (health.question == Question::confirmed) {
    Words words = words_of_fault(health.part, *row, State::noisy, doubt.keys);
    words.meaning =
        "You said so. Detent cannot prove it from everyday use, so it is not in the score.";
    if (row == usual_fault_of(Part::wheel)) {
      words.headline = "The wheel{where} sometimes scrolls the wrong way";
      words.meaning =
          "You said so. Its jumps look too much like your own scrolling to count in the score.";
    }
    Verdict verdict = verdict_of(health, {{words.headline, names_in(doubt)}}, words, device_name);
    verdict.fault = row;
    return verdict;
  }
  if (!health.gets_impossible_values)
    return plain_verdict(health, words_of_state(health.part, health.state));
  return plain_verdict(health,
                       {"The driver sends impossible values",
                        "It reports 100 notches or more at once, so Detent cannot judge the wheel.",
                        "Update or switch off the driver or remapper that handles this mouse."});
}

}  // namespace

Verdict verdict_for(const Health& health, const Circumstances& circumstances) {
  Verdict verdict = is_led_by_test(health)    ? about_findings(health, circumstances.device_name)
                    : is_faulty(health.state) ? about_wear(health, circumstances.device_name)
                                              : about_sound_part(health, circumstances.device_name);
  verdict.relief = circumstances.relief;
  if (verdict.fault != nullptr) verdict.advice = next_step(health, verdict, circumstances);
  return verdict;
}

Verdict past_verdict(Part part, State state, Origin origin, const FaultInUse& fault) {
  Health health{.part = part, .state = state, .faults_in_use = {fault}};
  if (origin == Origin::use || spec_of(part, fault.kind) == nullptr) return about_wear(health, "");
  health.findings = {{.part = part, .fault = fault.kind, .controls = fault.keys}};
  return about_findings(health, "");
}

Verdict usual_verdict(Part part, State state) {
  const Health health{.part = part, .state = state};
  return is_faulty(state) ? about_wear(health, "") : about_sound_part(health, "");
}

}  // namespace detent::wear
