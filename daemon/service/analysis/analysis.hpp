#pragma once

#include <functional>
#include <iosfwd>

#include "scoring/controller.hpp"
#include "scoring/polling.hpp"
#include "scoring/wheel_result.hpp"
#include "wear/device_wear.hpp"
#include "wear/verdict.hpp"

namespace detent::service {

struct AnalysedPart {
  wear::Health health;
  std::optional<std::int64_t> first_alert_at_use;
  std::optional<std::int64_t> first_question_at_use;
  std::optional<std::int64_t> recovered_at_use;  // only if it has stayed healthy since
  std::vector<wear::Evidence> evidence;          // the first few faults
  std::string first_question;                    // as a note for the reader
};

struct AnalysedDevice {
  std::string name;
  std::vector<AnalysedPart> parts;
  std::map<input::KeyCode, std::int64_t> keys;  // the faults of each
  std::optional<scoring::WheelResult> wheel_test;
  bool is_graded = false;  // the wheel's state and score are those of `wheel_test`
  std::optional<scoring::PollingResult> polling;
  std::vector<input::Report> reports;  // that `polling` is made from
  std::optional<double> cpi;           // as the recording names it
  std::optional<scoring::ControllerResult> controller;
  std::vector<std::string> notes;  // such as that the sample is too short
};

struct Analysis {
  std::string_view format;
  std::vector<std::string> notes;
  std::vector<AnalysedDevice> devices;
};

// What became of something that looked like a fault.
struct Explanation {
  enum class Outcome : std::uint8_t { counted, doubtful, dismissed };

  std::string_view device;
  input::Duration since_start;
  wear::Part part;
  input::KeyCode key = 0;
  Outcome outcome{};
  wear::Reason reason{};
  int count = 1;
};

// Either may be empty.
struct AnalysisListeners {
  std::function<void(std::int64_t bytes)> on_progress;
  std::function<void(const Explanation&)> on_explanation;
};

// The names of the formats that `analyse` reads.
std::vector<std::string_view> recording_formats();

// What to do about the readouts of a wheel test, which take a third of the time.
enum class WheelTest : std::uint8_t {
  left_out,
  measured,
  graded,  // the user scrolled as in a test, so its grade takes the place of the verdict
};

// Judges a recording with the daemon's own code, in constant memory. `name` is for a device that
// the recording does not name. Throws Unreadable.
Analysis analyse(std::istream& recording, const std::string& name,
                 const AnalysisListeners& listeners = {}, WheelTest test = WheelTest::measured);

}  // namespace detent::service
