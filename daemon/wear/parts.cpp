#include "wear/parts.hpp"

#include "wear/use_counter.hpp"
#include "wear/wheel_detector.hpp"

namespace detent::wear {
namespace {

using input::EventType;

// docs/wear.md explains the choice of these numbers.
constexpr Judging wheel_judging{
    .boundaries = {{{3, 3.1, 1, 5}, {15, 8, 10, 12}, {30, 8, 20, 16}}},
    .faults = "glitches",
    .verdicts = {{
        {"Still learning this wheel", "A verdict takes 500 notches of scrolling.",
         "Use the mouse as usual."},
        {"The wheel is healthy", "It reports the direction that you turn it.", "Keep it."},
        {"The wheel is getting noisy",
         "A tick goes the wrong way now and then, probably from dust.",
         "Blow the wheel out, or swab it with isopropyl alcohol."},
        {"The wheel is worn", "Ticks go the wrong way often enough to notice.",
         "Clean the encoder, and expect the fault to return."},
        {"The wheel is failing", "Pages bounce, zoom jumps and games switch to the wrong weapon.",
         "Replace the encoder or the mouse."},
    }}};

std::unique_ptr<Detector> make_wheel_detector() { return std::make_unique<WheelDetector>(); }

template <EventType Type>
std::unique_ptr<Detector> make_counter() {
  return std::make_unique<UseCounter>(Type);
}

constexpr auto parts = std::to_array<PartSpec>({
    {Part::wheel, "Scroll wheel", "notches", make_wheel_detector, &wheel_judging},
    {Part::hwheel, "Sideways wheel", "notches", make_counter<EventType::hwheel>, nullptr},
    {Part::left, "Left button", "presses", make_counter<EventType::left>, nullptr},
    {Part::right, "Right button", "presses", make_counter<EventType::right>, nullptr},
    {Part::middle, "Middle button", "presses", make_counter<EventType::middle>, nullptr},
    {Part::back, "Back button", "presses", make_counter<EventType::back>, nullptr},
    {Part::forward, "Forward button", "presses", make_counter<EventType::forward>, nullptr},
});
static_assert(parts.size() == names_of(Part{}).size());

}  // namespace

std::span<const PartSpec> all_parts() { return parts; }

const PartSpec& spec_of(Part part) { return parts.at(static_cast<std::size_t>(part)); }

Verdict verdict_for(Part part, State state) {
  const Judging* judging = spec_of(part).judging;
  if (judging == nullptr || state == State::not_applicable) {
    return {"No verdict", "Detent does not judge wear here.", ""};
  }
  return judging->verdicts.at(static_cast<std::size_t>(state) -
                              static_cast<std::size_t>(State::learning));
}

}  // namespace detent::wear
