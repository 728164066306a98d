#pragma once

#include <map>
#include <variant>

#include "input/device.hpp"
#include "input/event.hpp"
#include "input/key.hpp"
#include "scoring/browser_rate.hpp"
#include "scoring/chatter.hpp"
#include "scoring/clicks.hpp"
#include "scoring/controller.hpp"
#include "scoring/polling.hpp"
#include "scoring/reaction.hpp"
#include "scoring/typing.hpp"
#include "scoring/wheel_result.hpp"

namespace detent::scoring {

// A check-up is no test itself, but a sheet that is made of the results of several. A
// hands-off watch runs by itself, with no page.
enum class Kind : std::uint8_t {
  wheel,
  polling,
  clicks,
  reaction,
  switches,
  keys,
  controller,
  buttons,
  cpi,
  rollover,
  checkup,
  hands_off
};
constexpr auto names_of(Kind /*tag*/) {
  return names("wheel", "polling", "clicks", "reaction", "switches", "keys", "controller",
               "buttons", "cpi", "rollover", "checkup", "hands_off");
}

// All that one test has gathered.
struct Gathered {
  std::vector<Sample> samples;   // in time order
  double page_to_device_ms = 0;  // add this to a sample's time to get the devices' clock

  // From the devices that could be heard.
  std::map<input::Handle, std::vector<input::Event>> events;
  std::map<input::Handle, std::vector<input::Report>> reports;
  std::map<input::Handle, std::vector<input::Keystroke>> keystrokes;  // only in a test of keys
  std::map<input::Handle, input::ControlStream> controls;
  bool hears_every_pointer = false;
  std::string name_in_browser;  // of a controller
  input::MonotonicTime started_at;
  input::MonotonicTime now;
};

// The first three are those of the middle slide along the ruler.
struct CpiResult {
  std::int64_t counts = 0;
  double millimetres = 0;
  double cpi = 0;
  std::vector<double> slides;     // the CPI of each, in order
  std::optional<double> set_cpi;  // as the user says
};

// How many keys a keyboard sent at once.
struct RolloverResult {
  std::int64_t held = 0;  // now
  std::int64_t most_held = 0;
};

using Reading =
    std::variant<WheelResult, PollingResult, BrowserRate, TypingResult, ClickResult, ReactionResult,
                 ChatterResult, ButtonsResult, CpiResult, RolloverResult, ControllerResult>;

struct Outcome {
  std::optional<input::Handle> picked;  // the device that was used most
  std::optional<Reading> device;
  std::optional<Reading> browser;
  std::optional<Reading> repaired;  // a wheel's reading from the device, as repair delivers it

  // The device's reading if there is one, and otherwise the browser's.
  [[nodiscard]] const std::optional<Reading>& main() const { return device ? device : browser; }
};

// One way to take one kind of test: a row of data and a pure scorer.
struct TestType {
  Kind kind;
  std::string_view variant;
  input::DeviceKind device;
  bool needs_reports;  // at full rate, beyond the wheel and button events
  std::vector<SampleType> samples;

  // While the test runs, it may look at the latest part only.
  Outcome (*score)(const TestType& type, const Gathered& gathered, bool is_final);

  // A step of the check-up. It is in no test's history, and what it finds counts once it is on a
  // sheet.
  bool is_step = false;
};

std::span<const TestType> all_test_types();

// Whether a stored result with these names is that of a check-up's step.
bool is_step(std::string_view kind, std::string_view variant);

// The figure that results are ranked and marked by, if the reading has one.
std::optional<double> headline_of(const Reading& reading);

// The reports to measure: a controller's raw ones if there are any, and otherwise all.
std::vector<input::Report> reports_to_time(std::span<const input::Report> reports);

}  // namespace detent::scoring
