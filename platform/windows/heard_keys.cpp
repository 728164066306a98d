#include "platform/windows/heard_keys.hpp"

#include <chrono>

namespace detent::platform {

bool HeardKeys::on_raw(input::Handle keyboard, const input::Keystroke& stroke) {
  latest_ = keyboard;
  latest_at_ = stroke.at;
  return changes(keyboard, stroke);
}

void HeardKeys::on_raw_from_unheard(input::MonotonicTime at) {
  latest_.reset();
  latest_at_ = at;
}

std::optional<input::Handle> HeardKeys::on_kept_back(input::Handle repaired,
                                                     const input::Keystroke& stroke) {
  if (!stroke.is_down) {
    for (const auto& [keyboard, held] : held_) {
      if (held[stroke.key] && changes(keyboard, stroke)) return keyboard;
    }
    return std::nullopt;
  }
  const bool follows_use = latest_at_ && stroke.at - *latest_at_ < std::chrono::seconds{1};
  const std::optional<input::Handle> keyboard = follows_use ? latest_ : repaired;
  return keyboard && changes(*keyboard, stroke) ? keyboard : std::nullopt;
}

bool HeardKeys::changes(input::Handle keyboard, const input::Keystroke& stroke) {
  auto is_held = held_[keyboard][stroke.key];
  if (is_held == stroke.is_down) return false;
  is_held = stroke.is_down;
  return true;
}

}  // namespace detent::platform
