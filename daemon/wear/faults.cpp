#include "wear/faults.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "wear/parts.hpp"
#include "wear/rate.hpp"

namespace detent::wear {
namespace {

// As much as a judge asks before it calls a part healthy again.
constexpr std::int64_t long_clean_use = 5000;
// A part that answers this often is not dead.
constexpr std::int64_t signs_of_life = 10;

// The first row of a part is its usual fault. Use disproves nothing about keys, because Detent does
// not know which ones were typed.
constexpr auto fault_specs = std::to_array<FaultSpec>({
    {.of = "wheel",
     .fault = FaultKind::jumps,
     .guide = "wheel_jumps",
     .test = "wheel",
     .headline = "The wheel{where} jumps",
     .meaning = "Some of its ticks go the wrong way.",
     .disproving_uses = long_clean_use},
    {.of = "wheel",
     .fault = FaultKind::dead,
     .guide = "wheel_dead",
     .test = "checkup",
     .headline = "The wheel{where} does not scroll",
     .meaning = "Nothing happened when you turned it.",
     .harmless_step = "Check that the mouse's own software has not given it another job.",
     .advice = "Blow the wheel out, and if it stays dead, replace its sensor or the mouse.",
     .disproving_uses = signs_of_life},
    {.of = "wheel",
     .fault = FaultKind::one_way,
     .guide = "wheel_dead",
     .test = "wheel",
     .headline = "The wheel{where} scrolls only one way",
     .meaning = "One of its two directions did not come through.",
     .advice = "Blow the wheel out, and if that does not help, replace its sensor or the mouse."},
    {.of = "hwheel",
     .fault = FaultKind::dead,
     .guide = "button_dead",
     .test = "checkup",
     .headline = "The wheel{where} does not tilt",
     .meaning = "Nothing happened when you pushed it to the side.",
     .harmless_step = "Check that the mouse's own software has not given the tilt another job.",
     .advice = "Blow the wheel out, and if the tilt stays dead, replace its switch or the mouse."},

    {.of = "button",
     .fault = FaultKind::counts_twice,
     .guide = "button_counts_twice",
     .test = "switches",
     .headline = "The {part}{where} counts twice",
     .meaning = "One click can count as two, and a drag can let go.",
     .disproving_uses = long_clean_use},
    {.of = "button",
     .fault = FaultKind::dead,
     .guide = "button_dead",
     .test = "checkup",
     .headline = "The {part}{where} does not answer",
     .meaning = "It sent nothing in the check-up. If the mouse has no such button, repeat the "
                "check-up and say so.",
     .harmless_step = "Check that the mouse's own software has not given the button another job.",
     .advice = "Blow it out, and if it stays dead, replace the switch or the mouse.",
     .disproving_uses = signs_of_life},
    {.of = "button",
     .fault = FaultKind::stuck,
     .guide = "button_stuck",
     .test = "checkup",
     .headline = "The {part}{where} stays down",
     .meaning = "It did not come up again in the check-up.",
     .advice = "Clear the dirt from the gap round it, and if it still sticks, replace the switch "
               "or the mouse."},

    {.of = "keys",
     .fault = FaultKind::counts_twice,
     .guide = "key_counts_twice",
     .test = "keys",
     .headline = "A key{where} types twice",
     .headline_for_many = "Some keys{where} type twice",
     .meaning = "One press can type two characters."},
    {.of = "keys",
     .fault = FaultKind::dead,
     .guide = "key_dead",
     .test = "checkup",
     .headline = "A key{where} does not answer",
     .headline_for_many = "Some keys{where} do not answer",
     .meaning = "Nothing was typed in the check-up.",
     .harmless_step =
         "Check that a game mode or the keyboard's own software has not switched it off.",
     .advice = "Blow air round the key, and if it stays dead, replace the switch or the keyboard."},
    {.of = "keys",
     .fault = FaultKind::stuck,
     .guide = "key_stuck",
     .test = "checkup",
     .headline = "A key{where} stays down",
     .headline_for_many = "Some keys{where} stay down",
     .meaning = "A key that does not come up goes on typing by itself.",
     .advice = "Blow the crumbs out from under the key, and wipe round it."},

    {.of = "stick", .fault = FaultKind::drifts, .guide = "stick_drifts", .test = "controller"},
    {.of = "stick",
     .fault = FaultKind::falls_short,
     .guide = "stick_falls_short",
     .test = "controller",
     .headline = "The {part}{where} does not reach its edge",
     .meaning = "In games, you cannot move at full speed to that side.",
     .harmless_step = "Calibrate the controller.",
     .advice = "Clean round the stick, and if it still falls short, replace it."},
    {.of = "trigger",
     .fault = FaultKind::falls_short,
     .guide = "trigger",
     .test = "controller",
     .headline = "The {part}{where} does not go all the way",
     .meaning = "Games never see it fully pulled.",
     .harmless_step = "Switch off any trigger lock, and calibrate the controller.",
     .advice = "Clean round the trigger, and if it still falls short, replace its sensor."},
    {.of = "trigger",
     .fault = FaultKind::stuck,
     .guide = "trigger",
     .test = "controller",
     .headline = "The {part}{where} does not come back",
     .meaning = "Games see it pulled while you leave it alone.",
     .harmless_step = "Calibrate the controller.",
     .advice =
         "Clean round the trigger, and if it still sticks, replace its spring or its sensor."},
    {.of = "trigger",
     .fault = FaultKind::jumps,
     .guide = "trigger",
     .test = "controller",
     .headline = "The {part}{where} jumps by itself",
     .meaning = "Games see a pull that you did not make.",
     .harmless_step = "Update the controller's firmware, and try it on another computer.",
     .advice = "Clean round the trigger, and if it still jumps, replace its sensor."},
    {.of = "pad_buttons",
     .fault = FaultKind::dead,
     .guide = "pad_button",
     .test = "controller",
     .headline = "A button{where} does not answer",
     .headline_for_many = "Some buttons{where} do not answer",
     .meaning = "Nothing was sent in the controller test.",
     .advice = "Clean round the button with isopropyl alcohol, and if it stays dead, replace the "
               "rubber pad under it."},
    {.of = "pad_buttons",
     .fault = FaultKind::stuck,
     .guide = "pad_button",
     .test = "controller",
     .headline = "A button{where} stays down",
     .headline_for_many = "Some buttons{where} stay down",
     .meaning = "Games see it pressed while you leave it alone.",
     .advice = "Clean round the button with isopropyl alcohol."},
    {.of = "pad_buttons",
     .fault = FaultKind::counts_twice,
     .guide = "pad_button",
     .test = "controller",
     .headline = "A button{where} counts twice",
     .headline_for_many = "Some buttons{where} count twice",
     .meaning = "One press can count as two.",
     .advice = "Clean round the button with isopropyl alcohol."},

    {.of = "connection",
     .fault = FaultKind::drops_out,
     .guide = "connection",
     .test = "polling",
     .headline = "The connection{where} drops out",
     .meaning = "Some of what the device sends does not arrive.",
     .harmless_step = "Try another USB port, or a fresh battery with the receiver close by.",
     .advice = "Replace the device, or its cable if it has one, if this goes on."},
});

// A part that has rows of its own does not use those of its shape.
std::string_view rows_for(Part part) {
  const auto own = std::ranges::find(fault_specs, part.name(), &FaultSpec::of);
  if (own != fault_specs.end()) return own->of;
  const bool is_known = std::ranges::count(all_parts(), part, &PartSpec::part) > 0;
  return is_known ? name_of(spec_of(part).shape) : "";
}

}  // namespace

const FaultSpec* spec_of(Part part, FaultKind fault) {
  const std::string_view of = rows_for(part);
  for (const FaultSpec& spec : fault_specs) {
    if (spec.of == of && spec.fault == fault) return &spec;
  }
  return nullptr;
}

const FaultSpec* usual_fault_of(Part part) {
  const auto first = std::ranges::find(fault_specs, rows_for(part), &FaultSpec::of);
  return first != fault_specs.end() ? &*first : nullptr;
}

Health with_findings(Health in_use, std::span<const Finding> findings) {
  Health health = std::move(in_use);
  health.state_in_use = health.state;
  for (const Finding& found : findings) {
    if (found.part != health.part || !is_faulty(found.state) ||
        spec_of(found.part, found.fault) == nullptr)
      continue;
    health.findings.push_back(found);
    health.state = std::max(health.state, found.state);
    health.score = score_within(health.state, std::min(health.score.value_or(100), found.score));
    health.question = Question::none;
  }
  std::ranges::stable_sort(health.findings, std::greater{}, [](const Finding& found) {
    return std::pair{found.state, -found.score};
  });
  return health;
}

}  // namespace detent::wear
