#pragma once

#include <array>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wear/detector.hpp"
#include "wear/judge.hpp"

namespace detent::wear {

// What a state means for one kind of part. `verdict.cpp` makes the verdict from these.
struct Words {
  std::string_view headline;  // {part} is the part's label, and {where} names its device
  std::string_view meaning;
  std::string_view advice;
};

struct Noun {
  std::string_view one;
  std::string_view many;
};

struct Judging {
  Boundaries boundaries;
  double score_scale;             // how many of a wheel's faults one of these weighs
  Noun fault;                     // "false tick"
  std::string_view symptom;       // what the user notices; {} is the uses for each fault
  std::string_view test;          // the hands-on test that confirms it
  std::string_view replaced;      // what the log of fixes calls a new one
  std::array<Words, 5> verdicts;  // from learning to failing
  std::string_view tended = "You cleaned it";  // what a fix that replaced nothing was
};

// How a part is drawn. The faults of `keys` tell when someone typed, so they have no evidence, and
// no time finer than the hour is kept of them. A `stick` is judged by its findings alone, and
// its boundaries are offsets from the centre, in percent. A `trigger` or an `other` part has only
// the faults that tests find. A `connection` has no events of its own, and is told of its faults.
enum class Shape : std::uint8_t { wheel, button, keys, stick, trigger, other, connection };
constexpr auto names_of(Shape /*tag*/) {
  return names("wheel", "button", "keys", "stick", "trigger", "other", "connection");
}

// All that there is to say about one kind of part. The API serves it, and the dashboard draws by
// it.
struct PartSpec {
  Part part;
  std::string_view label;  // "Scroll wheel"
  Shape shape;
  Noun use;  // "notch"
  std::unique_ptr<Detector> (*make_detector)();
  const Judging* judging;  // null where everyday use is not judged
};

// The table of parts. Change it only while nothing runs.
std::vector<PartSpec>& all_parts();

// A part that has no row gets one that judges nothing, and keeps whatever was stored.
const PartSpec& spec_of(Part part);

// What the user is shown in place of the API's name: "early wear".
std::string_view plain_name(State state);
// A part with a question is never just called healthy.
std::string_view plain_name(State state, Question question);

// For a part that is judged. `rate` is in faults per 1,000 uses.
int score_for(Part part, double rate);

// "1 notch", "2 presses".
std::string counted(std::int64_t count, const Noun& noun);

}  // namespace detent::wear
