#include "wear/reason.hpp"

namespace detent::wear {

std::string_view explanation_of(Reason reason) {
  switch (reason) {
    using enum Reason;
    case quick_turn: return "the wheel turned round faster than a finger can";
    case quick_round_trip: return "the wheel went back and on again faster than a finger can";
    case slow_round_trip: return "a notch went the wrong way in the rhythm of the scroll";
    case jump_back:
      return "the wheel jumped back by half a notch or more in the middle of a scroll";
    case same_stroke: return "this scroll has had a jump already, and one knock can make many";
    case turned_by_hand: return "a finger can turn the wheel round like this";
    case between_flicks: return "a finger can turn the wheel round at the end of a flick";
    case restless_hand: return "the hand has been turning the wheel round often, as in a game";
    case caught_spinning: return "a spinning wheel rocks back when it stops";
    case long_travel: return "a jump never carries so many notches";
    case cut_stroke: return "events are missing beside it, so part of the scroll is unknown";
    case impossible_value: return "no wheel turns that far in one report";
    case echo: return "a press much shorter than this hand's others came right beside another";
    case split_press: return "two presses came within the time of about one";
    case broken_hold: return "a long press let go for an instant";
    case quick_double: return "two presses came as quickly as a hand seldom makes them";
    case whole_presses: return "both presses are whole, so this is a fast double press";
    case burst: return "the hand has been pressing in fast bursts, as in a game";
    case by_design: return "the button seems to send several clicks at a fixed pace by design";
    case same_click: return "this press has been counted already";
    case rapid_trigger: return "the keyboard seems to have a rapid trigger";
    case hammered_key: return "people press this key very fast on purpose";
    case too_few_on_key: return "this key has not done so often enough yet";
    case repeat: return "a notch came twice, with a pause on each side";
    case wrong_start: return "a scroll began with a notch the other way";
    case lone_tick: return "one notch came, with nothing before or after it";
    case long_break: return "a long press let go for a moment";
    case hidden_bounce: return "the press bounced more often than a link or a fast hand explains";
    case lone_click: return "a click too short for a finger came, with no other near it";
    case late_echo: return "a very short second press followed a whole one";
    case together: return "two keys went down at one instant";
    case lone_keystroke: return "a press too short for a finger came, with no other near it";
    case never_released: return "the key stayed down for longer than people keep it down";
    case too_seldom: return "this has not come more often than a hand would make it";
    case dropped_off: return "the device left while it was in use, and came back by itself";
    case froze: return "no report came although the hand was moving fast";
    case late_link: return "the reports were delivered late, so their times are unknown";
  }
  return {};
}

}  // namespace detent::wear
