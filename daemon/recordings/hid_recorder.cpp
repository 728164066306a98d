// # ReportID: 2 / Button: 1  0  0 | # | X:    0 | Y:    0 | Wheel:   -1 | AC Pan:    0
// E: 000000.032000 6 02 01 00 00 ff 00
//
// The fields are taken from the comment, which may run over several lines, since a fragment lacks
// the descriptor that explains the bytes. The version in Rust prints "Button 1: 1 | Button 2: 0".

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "input/text.hpp"
#include "recordings/fields.hpp"
#include "recordings/format.hpp"
#include "recordings/scanner.hpp"

namespace detent::recordings {
namespace {

using input::EventType;

std::vector<std::string_view> words_in(std::string_view text) {
  std::vector<std::string_view> words;
  split_row(text, ' ', words);
  std::erase(words, "");
  return words;
}

// Where evemu has codes of four digits, these lines have a length and then bytes.
bool is_from_hid_recorder(std::string_view line) {
  if (!line.starts_with("r: ") && !line.starts_with("e: ")) return false;
  const std::vector<std::string_view> words = words_in(line);
  const std::size_t length = line.front() == 'r' ? 1 : 2;
  return words.size() > length + 2 && parse_number(words[length]) &&
         words[length + 1].size() == 2 && words[length + 2].size() == 2;
}

// Linux turns on the finest steps that a wheel offers. Their number to a notch is the physical
// maximum of the descriptor's first Resolution Multiplier.
std::int64_t steps_per_notch(Scanner descriptor) {
  enum Item : std::uint8_t { usage = 0x08, physical_maximum = 0x44, feature = 0xb0 };
  constexpr std::int64_t resolution_multiplier = 0x48;
  std::int64_t maximum = 1;
  bool is_multiplier = false;
  descriptor.integer("a length");
  auto left = std::ssize(words_in(descriptor.rest()));
  while (left > 0) {
    const std::int64_t head = descriptor.integer("a byte", 16);
    const std::int64_t size = (head & 3) == 3 ? 4 : head & 3;
    if (left -= 1 + size; left < 0) break;
    std::int64_t value = 0;
    for (int i = 0; i < size; ++i) value |= (descriptor.integer("a byte", 16) & 0xff) << (8 * i);
    const std::int64_t item = head & 0xfc;
    if (item == usage) is_multiplier = value == resolution_multiplier;
    if (item == physical_maximum) maximum = value;
    if (item == feature && is_multiplier) return std::clamp<std::int64_t>(maximum, 1, input::notch);
  }
  return 1;
}

constexpr std::size_t buttons = 5;

struct Report {
  std::array<std::optional<bool>, buttons> is_down;
  double travel = 0;
  double wheel = 0;
  double hwheel = 0;
  bool is_from_mouse = true;
};

struct Device {
  Track* track = nullptr;
  std::int64_t steps_per_notch = 1;
  std::array<bool, buttons> is_down{};
};

class HidRecorderParser final : public Parser {
 public:
  HidRecorderParser(Tracks& tracks, std::span<const std::string> before) : tracks_{tracks} {
    choose_device("0");
    for (const std::string& text : before) read_comment(text);
  }

  bool on_line(std::string_view text) override {
    Scanner line{text};
    if (line.take("e: ")) {
      add(line.seconds(), std::exchange(report_, {}));
      return true;
    }
    if (line.take("d: ")) {
      choose_device(input::trimmed(line.rest()));
    } else if (line.take("n: ")) {
      device_->track->set_name(input::trimmed(line.rest()));
    } else if (line.take("r: ")) {
      device_->steps_per_notch = steps_per_notch(line);
    } else {
      read_comment(text);
    }
    return false;
  }

 private:
  void choose_device(std::string_view number) {
    Track& track = tracks_[number];
    device_ = &devices_.try_emplace(&track, Device{&track}).first->second;
  }

  void read_comment(std::string_view text) {
    std::string fields = input::lower_case(text);
    std::ranges::replace_if(
        fields, [](char c) { return c == '/' || c == '#'; }, '|');
    std::vector<std::string_view> parts;
    split_row(fields, '|', parts);
    for (const std::string_view part : parts) {
      if (const std::size_t colon = part.find(':'); colon != std::string_view::npos)
        read_field(part.substr(0, colon), words_in(part.substr(colon + 1)));
    }
  }

  void read_field(std::string_view name, const std::vector<std::string_view>& values) {
    const auto value = values.empty() ? std::nullopt : parse_number(values[0]);
    if (!value) return;
    if (name == "x" || name == "y") report_.travel = std::max(report_.travel, std::abs(*value));
    if (name == "wheel") report_.wheel = *value;
    if (name == "ac pan") report_.hwheel = *value;
    // Touchpads, pens and controllers also have buttons, X and Y.
    if (name == "tip switch" || name == "hat switch" || name == "rx" || name == "rz")
      report_.is_from_mouse = false;
    for (std::size_t i = 0; i < buttons; ++i) {
      if (name == "button" && i < values.size()) report_.is_down.at(i) = values[i] != "0";
      if (name == "button " + std::to_string(i + 1)) report_.is_down.at(i) = *value != 0;
    }
  }

  void add(input::Duration at, const Report& report) {
    if (!report.is_from_mouse) return;
    Track& track = *device_->track;
    for (std::size_t i = 0; i < buttons; ++i) {
      const bool is_down = report.is_down.at(i).value_or(device_->is_down.at(i));
      if (std::exchange(device_->is_down.at(i), is_down) != is_down)
        track.add(at, static_cast<EventType>(static_cast<std::size_t>(EventType::left) + i),
                  is_down ? 1 : 0);
    }
    const double step = input::notch / static_cast<double>(device_->steps_per_notch);
    // X and Y may be a place on a tablet, so they are not taken for a direction.
    if (report.travel > 0)
      track.add_undirected_motion(at, static_cast<std::uint16_t>(std::min(report.travel, 65535.0)));
    if (report.wheel != 0) track.add(at, EventType::wheel, as_delta(step * report.wheel));
    if (report.hwheel != 0) track.add(at, EventType::hwheel, as_delta(step * report.hwheel));
  }

  Tracks& tracks_;
  std::map<const Track*, Device> devices_;
  Device* device_ = nullptr;
  Report report_;
};

std::unique_ptr<Parser> make_hid_recorder_parser(Tracks& tracks,
                                                 std::span<const std::string> before) {
  return std::make_unique<HidRecorderParser>(tracks, before);
}

}  // namespace

const Format hid_recorder{
    "hid-recorder",
    "Only a mouse's reports are read, from the comment above each E: line. A high-resolution "
    "wheel's steps count as whole notches unless the R: line declares them, which Logitech's do "
    "not. For those wheels and for keys, record with evtest.",
    false, is_from_hid_recorder, make_hid_recorder_parser};

}  // namespace detent::recordings
