#include "service/analysis/repair_trial.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <fstream>
#include <list>

#include "input/remappers.hpp"
#include "recordings/detent_csv.hpp"
#include "recordings/recording.hpp"
#include "repair/key_trial.hpp"
#include "service/runtime/refusal.hpp"
#include "service/runtime/spool.hpp"

namespace detent::service {
namespace {

// The events of a recording, which may come from a pipe and is needed twice.
class EventFile {
 public:
  EventFile()
      : file_{spool_.file(), std::ios::in | std::ios::out | std::ios::trunc | std::ios::binary} {
    // Where an open file can be deleted, nothing is left behind even if the command is killed.
    std::error_code still_open;
    std::filesystem::remove_all(spool_.file().parent_path(), still_open);
  }

  void add(const void* device, const input::Signal& signal) {
    const Row row{device, signal};
    file_.write(reinterpret_cast<const char*>(&row), sizeof row);
  }

  void replay(const void* device, const std::function<void(const input::Signal&)>& take) {
    if (!file_.flush()) throw std::runtime_error{"a temporary file cannot be written"};
    file_.seekg(0);
    for (Row row; file_.read(reinterpret_cast<char*>(&row), sizeof row);) {
      if (row.device == device) take(row.signal);
    }
    file_.clear();
  }

 private:
  struct Row {
    const void* device = nullptr;
    input::Signal signal;
  };

  Spool spool_{std::filesystem::temp_directory_path() / "detent"};
  std::fstream file_;
};

struct RecordedDevice final : recordings::DeviceSink {
  RecordedDevice(std::string its_name, EventFile& all) : name{std::move(its_name)}, file{all} {}

  void on_event(const input::Event& event) override {
    add(input::Signal::of(event));
    has_pointed = has_pointed || event.type <= input::EventType::forward;
  }
  void on_key(const input::Keystroke& keystroke) override {
    add({keystroke.at, input::sender_of_key(keystroke.key), keystroke.is_down ? 1 : 0});
    has_typed = true;
  }
  void add(const input::Signal& signal) {
    file.add(this, signal);
    first_at = first_at.value_or(signal.at);
  }

  std::string name;
  EventFile& file;
  std::optional<input::MonotonicTime> first_at;
  bool has_pointed = false;
  bool has_typed = false;
};

struct RecordedDevices final : recordings::RecordingSink {
  explicit RecordedDevices(std::istream& recording) try {
    recordings::read_recording(recording, *this);
  } catch (const recordings::RecordingError& error) {
    throw Unreadable{error.what()};
  }

  recordings::DeviceSink& add_device(const input::Description& device) override {
    return all.emplace_back(device.name, file);
  }

  const RecordedDevice& only(bool is_keyboard) {
    all.remove_if(
        [=](const auto& one) { return !(is_keyboard ? one.has_typed : one.has_pointed); });
    if (all.size() == 1) return all.front();
    if (all.empty()) {
      throw Unreadable{is_keyboard ? "it has no key presses to repair"
                                   : "it has no wheel or button events to repair"};
    }
    std::vector<std::string> named;
    for (const RecordedDevice& one : all) named.push_back(fmt::format("\"{}\"", one.name));
    throw Unreadable{fmt::format("it has events from {}, and repair is for one {}. Record one",
                                 fmt::join(named, " and "), is_keyboard ? "keyboard" : "mouse")};
  }

  EventFile file;
  std::list<RecordedDevice> all;
};

}  // namespace

repair::Trial try_repair_on(std::istream& recording, const RepairTrialWish& wish,
                            const std::function<void(std::string_view)>& write) {
  RecordedDevices devices{recording};
  const repair::Strength strength = wish.strength;
  const bool has_typed = std::ranges::any_of(devices.all, &RecordedDevice::has_typed);
  const auto switched_off = repair::senders_named(wish.switched_off, !has_typed);
  std::vector<repair::Sender> named = wish.parts;
  named.insert(named.end(), switched_off.begin(), switched_off.end());
  const auto keys =
      std::ranges::count_if(named, [](auto part) { return repair::key_in(part).has_value(); });
  if (keys > 0 && keys < std::ssize(named))
    throw Unreadable{"a mouse's parts and keys cannot be tried together"};
  const bool is_keyboard =
      named.empty() ? has_typed && std::ranges::none_of(devices.all, &RecordedDevice::has_pointed)
                    : keys > 0;
  const RecordedDevice& device = devices.only(is_keyboard);
  repair::Plan plan = named.empty() ? repair::every_part(strength) : repair::Plan{};
  for (const repair::Sender part : wish.parts) {
    const repair::Tuning first = repair::first_holds(part);
    plan[part] = {true, first.click_hold_ms, first.drag_hold_ms, strength};
  }
  for (const repair::Sender part : switched_off) plan[part].is_switched_off = true;

  // The times stay as they are, so that the two recordings can be laid side by side.
  const input::Duration origin = std::min(input::Duration{}, device.first_at->time_since_epoch());
  write(device.name.empty() ? "time_ms,type,value\n" : recordings::csv_heading(device.name, {}));
  std::string row;
  const auto write_row = [&](const input::Decision& decision, input::MonotonicTime at) {
    if (decision.is_dropped) return;
    input::Signal signal = decision.signal;
    signal.at = at - origin;
    row.clear();
    if (const auto key = repair::key_in(signal.sender)) {
      recordings::append_csv_row(row, input::Keystroke{signal.at, *key, signal.value != 0});
    } else if (const auto event = signal.event()) {
      recordings::append_csv_row(row, *event);
    }
    write(row);
  };
  const auto replay_keys = [&](const auto& take) {
    devices.file.replay(&device, [&take](const input::Signal& signal) {
      if (const auto key = repair::key_in(signal.sender))
        take({signal.at, *key, signal.value != 0});
    });
  };
  const auto replay_events = [&](const auto& take) {
    devices.file.replay(&device, [&take](const input::Signal& signal) {
      if (const auto event = signal.event()) take({&*event, 1});
    });
  };
  const input::Remapper* remapper = input::remapper_behind(device.name);
  const input::Pace pace = remapper != nullptr ? remapper->pace : input::Pace{};
  return is_keyboard ? repair::try_key_repair(replay_keys, plan, strength, write_row, pace)
                     : repair::try_repair(replay_events, plan, write_row, pace);
}

}  // namespace detent::service
