#include "wear/faults.hpp"

#include <array>

namespace detent::wear {
namespace {

// As much as a judge asks before it calls a part healthy again.
constexpr std::int64_t long_clean_use = 5000;
// A part that answers this often is not dead.
constexpr std::int64_t signs_of_life = 10;

constexpr FaultSpec with_words_for_all_keys(FaultKind kind) {
  return {
      .of = "keys",
      .fault = kind,
      .guide = "keys_debounce",
      .test = "keys",
      .headline = "Many keys{where} type twice now and then",
      .meaning =
          "No key is much worse than the others, so the likely cause is the keyboard's "
          "debounce time, and not dirt.",
      .harmless_step =
          "Update the keyboard's firmware, and raise the debounce time in its "
          "software if it has that setting.",
      .advice = "Let repair hide the doubled presses, or replace the keyboard.",
      .is_repairable = true,
      .question = {"Do your keys sometimes type twice?",
                   "A very short second press often follows the first, on many keys. That may be "
                   "the keyboard, or the way that you double a letter."}};
}
constexpr FaultSpec all_keys_count_twice = with_words_for_all_keys(FaultKind::counts_twice);
constexpr FaultSpec all_keys_echo = with_words_for_all_keys(FaultKind{"late_echo"});

// The first row of a part is its usual fault. Use disproves nothing about keys, because Detent does
// not know which ones were typed.
constexpr auto fault_specs = std::to_array<FaultSpec>({
    {.of = "wheel",
     .fault = FaultKind::jumps,
     .guide = "wheel_jumps",
     .test = "wheel",
     .headline = "The wheel{where} jumps",
     .meaning = "Some of its ticks go the wrong way.",
     .disproving_uses = long_clean_use,
     .is_repairable = true,
     .question =
         {"Does your wheel sometimes scroll the wrong way?",
          "The wheel often changes direction. That may be wear, or it may be your own hand, "
          "as in a game.",
          "Answer the question in the dashboard, or take a test of 20 seconds there."}},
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
    {.of = "wheel",
     .fault = FaultKind::counts_twice,
     .guide = "wheel_counts_twice",
     .test = "wheel",
     .headline = "The wheel{where} scrolls too far",
     .meaning = "One notch can count as two.",
     .advice = "Blow the wheel out, and if that does not help, replace its sensor or the mouse.",
     .disproving_uses = long_clean_use,
     .is_repairable = true,
     .noun = {"doubled notch", "doubled notches"},
     .symptom = "about 1 notch in {} counts twice",
     .question = {"Does one notch of your wheel sometimes scroll twice as far?",
                  "Two notches often arrive at almost the same time. That may be wear, a quick "
                  "flick of your finger, or a slow wireless connection."}},
    {.of = "wheel",
     .fault = FaultKind{"starts_wrong"},
     .guide = "wheel_jumps",
     .test = "wheel",
     .headline = "The wheel{where} starts the wrong way",
     .meaning = "After a rest, the page jumps back before it follows your finger.",
     .advice = "Blow the wheel out, or swab it with isopropyl alcohol.",
     .disproving_uses = long_clean_use,
     .is_repairable = true,
     .noun = {"wrong start", "wrong starts"},
     .symptom = "it does so about once in {} notches",
     .question =
         {"Does the page sometimes jump back as you start to scroll?",
          "After a rest, the first notch often goes the other way. That may be wear, or your "
          "finger may nudge the wheel as it lands."}},
    {.of = "wheel",
     .fault = FaultKind{"by_itself"},
     .guide = "wheel_by_itself",
     .test = "hands_off",
     .headline = "The wheel{where} scrolls by itself",
     .meaning = "The page moves although nobody touches the wheel.",
     .advice = "Blow the wheel out, and if that does not help, replace its sensor or the mouse.",
     .noun = {"stray notch", "stray notches"},
     .symptom = "about 1 notch in {} comes by itself",
     .question =
         {"Does your wheel sometimes scroll by itself?",
          "Single notches often come with nothing before or after them. That may be a fault, "
          "or it may be you, as when you go through slides."}},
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
     .disproving_uses = long_clean_use,
     .is_repairable = true,
     .question =
         {"Does one click of the {part} sometimes count twice?",
          "Its clicks often come with very short extra ones. That may be wear, drag clicking, "
          "or a slow wireless connection."}},
    {.of = "button",
     .fault = FaultKind{"lets_go"},
     .guide = "button_lets_go",
     .test = "switches",
     .headline = "The {part}{where} lets go while you drag",
     .meaning = "A drag drops what it holds, and a selection starts again.",
     .advice = "Contact cleaner helps for a while; plan to replace the switch.",
     .disproving_uses = long_clean_use,
     .is_repairable = true,
     .noun = {"broken drag", "broken drags"},
     .symptom = "it does so about once in {} presses",
     .question =
         {"Does the {part} sometimes let go while you drag?",
          "A long press often ends and starts again a moment later. That may be wear, or it "
          "may be your own hand, as in a game."}},
    {.of = "button",
     .fault = FaultKind{"by_itself"},
     .guide = "button_by_itself",
     .test = "hands_off",
     .headline = "The {part}{where} clicks by itself",
     .meaning = "It clicks although nobody presses it.",
     .advice = "Blow it out, and if that does not help, replace the switch or the mouse.",
     .noun = {"stray click", "stray clicks"},
     .symptom = "about 1 click in {} comes by itself",
     .question = {"Does the {part} sometimes click by itself?",
                  "Very short clicks often come with nothing before or after them. That may be a "
                  "fault, or they may be taps on a touchpad."}},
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
     .meaning = "One press can type two characters.",
     .is_repairable = true,
     .on_all_keys = &all_keys_count_twice},
    {.of = "keys",
     .fault = FaultKind{"late_echo"},
     .guide = "key_counts_twice",
     .test = "keys",
     .headline = "A key{where} types again after you let go",
     .headline_for_many = "Some keys{where} type again after you let go",
     .meaning = "One press can type two characters, the second a moment later.",
     .is_repairable = true,
     .noun = {"late second press", "late second presses"},
     .symptom = "about 1 press in {} types twice",
     .question = {"Does a key sometimes type twice?",
                  "A very short second press often follows the first. That may be wear, or the way "
                  "that you double a letter."},
     .on_all_keys = &all_keys_echo},
    {.of = "keys",
     .fault = FaultKind{"brings_another"},
     .guide = "key_brings_another",
     .test = "keys",
     .headline = "A key{where} types another one with it",
     .meaning = "One press types two different characters, often after a spill.",
     .harmless_step = "Check that the keyboard's own software has not put a macro on the key.",
     .advice = "Let the keyboard dry, clean under both keys, and replace it if that does not help.",
     .is_repairable = true,
     .noun = {"extra key", "extra keys"},
     .symptom = "about 1 press in {} brings another key",
     .question =
         {"Does one key sometimes type another with it?",
          "These two keys often go down at the same instant. That may be a fault, or you may "
          "press them together, or have a key that is set to type both."}},
    {.of = "keys",
     .fault = FaultKind{"by_itself"},
     .guide = "key_by_itself",
     .test = "hands_off",
     .headline = "A key{where} types by itself",
     .headline_for_many = "Some keys{where} type by themselves",
     .meaning = "Characters appear although nobody types.",
     .advice =
         "Blow air round the key, and if that does not help, replace the switch or the keyboard.",
     .noun = {"stray press", "stray presses"},
     .symptom = "about 1 press in {} comes by itself",
     .question =
         {"Does a key sometimes type by itself?",
          "Very short presses often come while nothing else is typed. That may be a fault, or "
          "the keyboard may send this key that way by design."}},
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
     .advice = "Blow the crumbs out from under the key, and wipe round it.",
     .question = {"Does a key sometimes stick?",
                  "It stayed down for a long time. It may have stuck, or you may have held it, or "
                  "something may have lain on it."}},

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

}  // namespace

std::vector<FaultSpec>& all_faults() {
  static std::vector<FaultSpec> faults{fault_specs.begin(), fault_specs.end()};
  return faults;
}

}  // namespace detent::wear
