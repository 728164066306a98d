#include "platform/glance.hpp"

#include <fcntl.h>

#include <array>
#include <filesystem>
#include <fstream>
#include <thread>

#include "platform/linux/event_node.hpp"
#include "platform/linux/pad_opening.hpp"

namespace detent::platform {
namespace {

std::optional<input::BatteryLevel> read_battery(const std::filesystem::path& supply) {
  // A device that has not told its level yet has a capacity of zero.
  if (int percent = 0; std::ifstream{supply / "capacity"} >> percent && percent > 0)
    return input::BatteryLevel{std::min(percent, 100)};
  constexpr std::array<std::pair<std::string_view, int>, 5> steps{
      {{"Critical", 5}, {"Low", 15}, {"Normal", 55}, {"High", 80}, {"Full", 100}}};
  std::string level;
  std::ifstream{supply / "capacity_level"} >> level;
  for (const auto& [name, percent] : steps) {
    if (name == level) return input::BatteryLevel{percent, true};
  }
  return std::nullopt;
}

}  // namespace

std::optional<input::Controls> look_at_controls(const input::AttachedDevice& controller) try {
  if (would_opening_restart(controller.node)) return std::nullopt;
  const Descriptor node{open(controller.node.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC)};
  if (!node) return std::nullopt;
  // A pad on a USB cable is polled only while it is open, so its values are old until it answers.
  if (controller.advertised_hz) std::this_thread::sleep_for(std::chrono::milliseconds{30});
  return controls_of(node.get());
} catch (const std::system_error& /*unplugged*/) {
  return std::nullopt;
}

BatteryReader find_battery(const input::AttachedDevice& device) {
  if (device.system_path.empty()) return {};
  std::error_code missing;
  const std::filesystem::directory_iterator entry{
      std::filesystem::path{device.system_path} / "power_supply", missing};
  if (entry == end(entry)) return {};
  return [supply = entry->path()] { return read_battery(supply); };
}

}  // namespace detent::platform
