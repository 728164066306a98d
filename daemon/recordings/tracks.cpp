#include "recordings/tracks.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "input/remappers.hpp"
#include "input/text.hpp"
#include "recordings/format.hpp"

namespace detent::recordings {

void Track::set_name(std::string_view name) {
  description.name = input::printable(name.substr(0, 200));
  controls.name = description.name;
  const std::string lower = input::lower_case(description.name);
  const auto has = [&lower](const char* word) { return lower.find(word) != std::string::npos; };
  if (has("touchpad") || has("trackpad")) description.kind = input::DeviceKind::touchpad;
  if (has("trackpoint") || has("pointing stick"))
    description.kind = input::DeviceKind::pointing_stick;
  const input::Remapper* remapper = input::remapper_behind(description.name);
  const bool has_macros = remapper != nullptr && remapper->pace != input::Pace{};
  if (has("virtual") || has("uinput") || has_macros) description.is_virtual = true;
}

void Track::start_anew(input::Duration at) {
  if (device_ == nullptr) {
    begin();
    return;
  }
  device_->on_event({latest_, input::EventType::gap});
  offset_ = latest_.time_since_epoch() + std::chrono::minutes{1} - at;
  if (input::to_ms(offset_) > 4 * latest_ms)
    throw BadLine{"the times jump back and forth by centuries"};
}

Track& Tracks::operator[](std::string_view key) {
  if (const auto known = tracks_.find(key); known != tracks_.end()) return known->second;
  if (tracks_.size() == most_devices)
    throw BadLine{fmt::format("there are more than {} devices", most_devices)};
  return tracks_.emplace(key, sink_).first->second;
}

bool Tracks::has_events() const {
  return std::ranges::any_of(tracks_, [](const auto& entry) { return entry.second.has_events(); });
}

std::int32_t as_delta(double travel) {
  return static_cast<std::int32_t>(
      std::clamp<double>(travel, -input::largest_delta, input::largest_delta));
}

std::optional<input::EventType> button_for(std::int64_t code) {
  constexpr std::int64_t btn_left = 0x110;  // then right, middle, side and extra
  if (code < btn_left || code > btn_left + 4) return std::nullopt;
  return static_cast<input::EventType>(static_cast<int>(input::EventType::left) + code - btn_left);
}

}  // namespace detent::recordings
