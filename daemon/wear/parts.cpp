#include "wear/parts.hpp"

#include <algorithm>

#include "wear/connection_detector.hpp"
#include "wear/key_detector.hpp"
#include "wear/rate.hpp"
#include "wear/sideways_counter.hpp"
#include "wear/switch_detector.hpp"
#include "wear/wheel_detector.hpp"

namespace detent::wear {
namespace {

using input::EventType;

// docs/reference/wear.md and docs/reference/chatter.md explain the choice of these numbers.
constexpr Judging wheel_judging{
    .boundaries = {{{3, 3.1, 1, 5}, {15, 8, 10, 12}, {30, 8, 20, 16}}},
    .score_scale = 1,
    .fault = {"jump", "jumps"},
    .symptom = "about 1 scroll in {} goes the wrong way",
    .test = "wheel",
    .replaced = "Wheel sensor replaced",
    .verdicts = {{
        {"Still learning this wheel", "A verdict takes 500 notches of scrolling.",
         "Use the mouse as usual."},
        {"The wheel is healthy", "It scrolls the way that you turn it.", "Keep it."},
        {"The wheel{where} is starting to wear",
         "Now and then it scrolls the wrong way, probably because of dust.",
         "Blow the wheel out, or swab it with isopropyl alcohol."},
        {"The wheel{where} is worn", "It scrolls the wrong way often enough to notice.",
         "Clean the wheel's sensor, and expect the fault to return."},
        {"The wheel{where} is failing",
         "Pages bounce, zoom jumps and games switch to the wrong weapon.",
         "Replace the wheel's sensor or the mouse."},
    }}};

// A sound switch and hand make a stray echo more often than a sound wheel makes a stray glitch.
constexpr Judging switch_judging{
    .boundaries = {{{3, 4.1, 1, 5}, {15, 8, 10, 12}, {30, 8, 20, 16}}},
    .score_scale = 1,
    .fault = {"false click", "false clicks"},
    .symptom = "about 1 click in {} counts twice",
    .test = "switches",
    .replaced = "Switch replaced",
    .verdicts = {{
        {"Still learning the {part}", "A verdict takes 500 presses.", "Use the mouse as usual."},
        {"The {part} is healthy", "One press makes one click.", "Keep it."},
        {"The {part}{where} is starting to wear",
         "Now and then one click counts twice, or a drag lets go.",
         "Blow it out, or turn repair on."},
        {"The {part}{where} is worn", "Clicks count twice often enough to notice.",
         "Contact cleaner helps for a while; plan to replace the switch."},
        {"The {part}{where} is failing", "Files open by themselves, and drags drop what they hold.",
         "Replace the switch or the mouse."},
    }}};

// One bad key makes a small share of all presses, so the rates are a third of the wheel's.
constexpr Judging key_judging{
    .boundaries = {{{1, 3.1, 0.3, 5}, {5, 8, 3.3, 12}, {10, 8, 6.7, 16}}},
    .score_scale = 3,
    .fault = {"doubled press", "doubled presses"},
    .symptom = "about 1 press in {} types twice",
    .test = "keys",
    .replaced = "Switch replaced",
    .verdicts = {{
        {"Still learning the keys", "A verdict takes 500 presses.", "Type as usual."},
        {"The keys are healthy", "One press types one character.", "Keep it."},
        {"A key{where} is starting to wear", "Now and then one press types twice.",
         "Blow air round the key, and leave its cap on."},
        {"A key{where} is worn", "Presses type twice often enough to notice.",
         "Clean the key as the guide shows, and expect the fault to return."},
        {"A key{where} is failing", "Doubled characters are hard to avoid.",
         "Replace the switch or the keyboard."},
    }}};

// No recording of a drifting stick was found, so these rest on public reports and on simulation.
constexpr Judging stick_judging{
    .boundaries = {{{8}, {15}, {25}}},
    .score_scale = 1,
    .fault = {"rest off centre", "rests off centre"},
    .test = "controller",
    .replaced = "Stick replaced",
    .verdicts = {{
        {"The {part} needs a test", "Without a test, a verdict takes three days of use.",
         "Take the controller test."},
        {"The {part} is healthy", "It returns to its centre.", "Keep it."},
        {"The {part}{where} is starting to drift",
         "In games with a small dead zone, things move by themselves.",
         "Calibrate the controller, and blow out the dust round the stick."},
        {"The {part}{where} is worn", "In many games, things move by themselves.",
         "Contact cleaner helps for a while; plan to replace the stick."},
        {"The {part}{where} is failing", "A dead zone that hides the fault also hides fine moves.",
         "Replace the stick or the controller."},
    }}};

// Rates are per 1,000 minutes of use. docs/reference/connection.md explains the numbers, which rest
// on simulation.
constexpr Judging connection_judging{
    .boundaries = {{{3, 5.5, 1, 2}, {15, 12, 10, 8}, {30, 16, 20, 10}}},
    .score_scale = 1,
    .fault = {"interruption", "interruptions"},
    .symptom = "it is interrupted about once in {} minutes of use",
    .test = "polling",
    .replaced = "Cable or receiver replaced",
    .verdicts = {{
        {"Still learning the connection", "A verdict takes 500 minutes of use.",
         "Use it as usual."},
        {"The connection is healthy", "The device stays connected while you use it.", "Keep it."},
        {"The connection{where} drops out now and then",
         "The device stops answering for a moment, and comes back by itself.",
         "Replace the cable or the device if this goes on."},
        {"The connection{where} drops out often",
         "The device stops answering often enough to notice.",
         "Replace the cable or the device if this goes on."},
        {"The connection{where} is failing", "The device stops answering again and again.",
         "Replace the cable or the device."},
    }},
    .tended = "You tried a remedy"};

template <class Kind, auto... Arguments>
std::unique_ptr<Detector> make() {
  return std::make_unique<Kind>(Arguments...);
}

// For a part that has no events of its own, or is not known. It keeps whatever was stored.
class NoDetector final : public Detector {
 public:
  [[nodiscard]] bool needs(EventType /*type*/) const override { return false; }
  void on_event(const input::Event& /*event*/, DetectorSink& /*sink*/) override {}
  [[nodiscard]] DetectorState state() const override { return state_; }
  void restore(const DetectorState& state) override { state_ = state; }

 private:
  DetectorState state_;
};

constexpr Noun notch{"notch", "notches"};
constexpr Noun press{"press", "presses"};
constexpr Noun release{"release", "releases"};
constexpr Noun pull{"pull", "pulls"};
constexpr Noun minute{"minute of use", "minutes of use"};

template <EventType Button>
PartSpec button(std::string_view label) {
  return {Part{name_of(Button)},        label,          Shape::button, press,
          make<SwitchDetector, Button>, &switch_judging};
}

}  // namespace

std::vector<PartSpec>& all_parts() {
  static std::vector<PartSpec> parts{
      {Part::wheel, "Scroll wheel", Shape::wheel, notch, make<WheelDetector>, &wheel_judging},
      {Part{"hwheel"}, "Sideways wheel", Shape::wheel, notch, make<SidewaysCounter>, nullptr},
      button<EventType::left>("Left button"),
      button<EventType::right>("Right button"),
      button<EventType::middle>("Middle button"),
      button<EventType::back>("Back button"),
      button<EventType::forward>("Forward button"),
      {Part::keys, "Keys", Shape::keys, press, make<KeyDetector>, &key_judging},
      {Part{"left_stick"}, "Left stick", Shape::stick, release, make<NoDetector>, &stick_judging},
      {Part{"right_stick"}, "Right stick", Shape::stick, release, make<NoDetector>, &stick_judging},
      {Part{"left_trigger"}, "Left trigger", Shape::trigger, pull, make<NoDetector>, nullptr},
      {Part{"right_trigger"}, "Right trigger", Shape::trigger, pull, make<NoDetector>, nullptr},
      {Part{"pad_buttons"}, "Buttons", Shape::other, press, make<NoDetector>, nullptr},
      {Part::connection, "Connection", Shape::connection, minute, make<ConnectionDetector>,
       &connection_judging},
  };
  return parts;
}

const PartSpec& spec_of(Part part) {
  static constexpr PartSpec unknown{.label = "Unknown part",
                                    .shape = Shape::button,
                                    .use = {"use", "uses"},
                                    .make_detector = make<NoDetector>};
  const auto found = std::ranges::find(all_parts(), part, &PartSpec::part);
  return found != all_parts().end() ? *found : unknown;
}

std::string_view plain_name(State state) {
  constexpr std::array plain{"no verdict", "still learning", "healthy",
                             "early wear", "worn",           "failing"};
  return plain.at(static_cast<std::size_t>(state));
}

std::string_view plain_name(State state, Question question) {
  if (question == Question::none) return plain_name(state);
  return question == Question::open ? "unsure" : "misbehaves";
}

int score_for(Part part, double rate) {
  return score_for(rate * spec_of(part).judging->score_scale);
}

std::string counted(std::int64_t count, const Noun& noun) {
  return std::to_string(count).append(" ").append(count == 1 ? noun.one : noun.many);
}

}  // namespace detent::wear
