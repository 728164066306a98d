#include "service/analysis/repair_trial.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <fstream>
#include <list>

#include "recordings/detent_csv.hpp"
#include "recordings/recording.hpp"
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

  void add(const void* device, const input::Event& event) {
    const Row row{device, event};
    file_.write(reinterpret_cast<const char*>(&row), sizeof row);
  }

  void replay(const void* device, const std::function<void(std::span<const input::Event>)>& take) {
    if (!file_.flush()) throw std::runtime_error{"a temporary file cannot be written"};
    file_.seekg(0);
    for (Row row; file_.read(reinterpret_cast<char*>(&row), sizeof row);) {
      if (row.device == device) take({&row.event, 1});
    }
    file_.clear();
  }

 private:
  struct Row {
    const void* device = nullptr;
    input::Event event;
  };

  Spool spool_{std::filesystem::temp_directory_path() / "detent"};
  std::fstream file_;
};

struct RecordedMouse final : recordings::DeviceSink {
  RecordedMouse(std::string its_name, EventFile& all) : name{std::move(its_name)}, file{all} {}

  void on_event(const input::Event& event) override {
    file.add(this, event);
    first_at = first_at.value_or(event.at);
    is_used = is_used || event.type <= input::EventType::forward;
  }

  std::string name;
  EventFile& file;
  std::optional<input::MonotonicTime> first_at;
  bool is_used = false;
};

struct RecordedMice final : recordings::RecordingSink {
  recordings::DeviceSink& add_device(const input::Description& device) override {
    return all.emplace_back(device.name, file);
  }

  EventFile file;
  std::list<RecordedMouse> all;
};

const RecordedMouse& only_mouse_in(std::istream& recording, RecordedMice& mice) try {
  recordings::read_recording(recording, mice);
  mice.all.remove_if([](const RecordedMouse& mouse) { return !mouse.is_used; });
  if (mice.all.empty()) throw Unreadable{"it has no wheel or button events to repair"};
  if (mice.all.size() == 1) return mice.all.front();
  std::vector<std::string> named;
  for (const RecordedMouse& mouse : mice.all) named.push_back(fmt::format("\"{}\"", mouse.name));
  throw Unreadable{fmt::format("it has events from {}, and repair is for one mouse. Record one",
                               fmt::join(named, " and "))};
} catch (const recordings::RecordingError& error) {
  throw Unreadable{error.what()};
}

}  // namespace

repair::Trial try_repair_on(std::istream& recording, repair::Strength strength,
                            const std::function<void(std::string_view)>& write) {
  RecordedMice mice;
  const RecordedMouse& mouse = only_mouse_in(recording, mice);
  // The times stay as they are, so that the two recordings can be laid side by side.
  const input::Duration origin = std::min(input::Duration{}, mouse.first_at->time_since_epoch());
  write(mouse.name.empty() ? "time_ms,type,value\n" : recordings::csv_heading(mouse.name, {}));
  std::string row;
  return repair::try_repair([&](const auto& take) { mice.file.replay(&mouse, take); },
                            repair::every_part(strength),
                            [&](input::Event event) {
                              event.at -= origin;
                              row.clear();
                              recordings::append_csv_row(row, event);
                              write(row);
                            });
}

}  // namespace detent::service
