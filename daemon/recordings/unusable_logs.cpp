#include "recordings/unusable_logs.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "recordings/scanner.hpp"

namespace detent::recordings {
namespace {

struct Cause {
  std::vector<std::string_view> signs;  // parts of a line; "^" stands for its start
  std::string_view explanation;
};

}  // namespace

std::string_view why_unusable(std::string_view line) {
  static const std::vector<Cause> causes{
      {{"grabbed by another process", "this device is grabbed"},
       "the device was grabbed by another process, so no event reached the recording. That is "
       "usually a remapper, such as keyd or input-remapper, and `sudo fuser -v /dev/input/event*` "
       "shows which. Stop it, and record again"},
      {{": permission denied", "not running as root"},
       "the tool was not allowed to read the device. Run it again with sudo"},
      {{"^button press ", "^button release ", "^key press ", "^key release ", "^motion a["},
       "it is from `xinput test`, which prints no times, and a fault can only be told by its "
       "timing. Record with `sudo evtest` instead"},
      {{"(buttonpress)", "(rawbuttonpress)", "(keypress)", "(rawkeypress)"},
       "it is from `xinput test-xi2`, which in most versions prints no times, and a fault can only "
       "be told by its timing. Record with `sudo evtest` instead"},
      {{"\"usagepage\"", "\"key_code\"", "\"pointing_button\"", "^eventtype:", "^type:down",
        "^type:key_down", "^type:button_down"},
       "it is from Karabiner's EventViewer, which prints no times, and a fault can only be told by "
       "its timing. Record with `sudo evtest` on a Linux computer instead"},
      {{"^axes: ", "^driver version is 2.", "^event: type 1", "^event: type 2"},
       "it is from `jstest`, whose values have been through the system's calibration and dead "
       "zone, so it cannot show where a stick rests. Run `sudo evtest > pad.txt` instead, push "
       "each stick to its edge and let go a few times, and give that file"},
      {{"(finger)", "(continuous)"},
       "its scrolling comes from a touchpad or a pointing stick, which has no wheel to judge. "
       "Record again while you turn the mouse's wheel"},
      {{"axis_source: 0"},
       "the wheel moved less than a notch, or the desktop has scaled its steps down. Record more "
       "scrolling, best with `sudo evtest`"},
      {{"*** (-1)"},
       "libinput hid which keys were pressed. Record with `sudo libinput debug-events "
       "--show-keycodes` instead"},
  };
  const std::string marked = "^" + std::string{line};
  for (const auto& [signs, explanation] : causes) {
    if (std::ranges::any_of(signs, [&marked](auto sign) { return contains(marked, sign); }))
      return explanation;
  }
  return {};
}

std::string_view why_packed(std::string_view start) {
  // zip, gzip, xz, Zstandard, bzip2, 7-Zip and RAR
  for (const char* mark :
       {"PK\3\4", "\x1f\x8b", "\3757zXZ", "\x28\xb5\x2f\xfd", "BZh9", "7z\xbc\xaf", "Rar!\x1a"}) {
    if (start.starts_with(mark))
      return "it is compressed. Unpack it, and give the file that is inside";
  }
  return {};
}

std::string_view why_no_recording(std::string_view start) {
  if (const std::string_view why = why_packed(start); !why.empty()) return why;
  start = start.substr(0, 512);
  if (start.starts_with('{') && contains(start, R"("detent-history")"))
    return "it is a history that Detent exported, and no recording. Import it in the settings, or "
           "with `detent import`";
  if (start.starts_with("SQLite format 3"))
    return "it is a database, and no recording. If it is a backup of Detent's, import it in the "
           "settings, or with `detent import`";
  const auto controls = std::ranges::count_if(start, [](unsigned char c) {
    return c < ' ' && c != '\t' && c != '\n' && c != '\r' && c != '\x1b';
  });
  if (controls > 8 && controls > std::ssize(start) / 20)
    return "it is not text. Give the text that a tool such as `evtest` printed: `sudo evtest | tee "
           "recording.txt` saves it";
  return {};
}

}  // namespace detent::recordings
