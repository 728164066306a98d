#include "platform/linux/lights.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdint>
#include <tuple>

#include "platform/linux/node_codes.hpp"

namespace detent::platform {

Lights::Lights(int node) {
  CodeBits all{};
  CodeBits lit{};
  ioctl(node, EVIOCGBIT(EV_LED, bitmap_bytes), all.data());
  ioctl(node, EVIOCGLED(bitmap_bytes), lit.data());
  for (unsigned code = 0; code < LED_CNT; ++code) {
    if (has_code(all, code)) set(code, has_code(lit, code));
  }
}

void Lights::set(unsigned code, bool is_lit) {
  if (code < lit_.size()) lit_[code] = is_lit;
}

void Lights::write_to(int node) const {
  std::array<input_event, LED_CNT + 1> events{};  // the one after the last light ends the frame
  std::size_t count = 0;
  for (std::uint16_t code = 0; code < LED_CNT; ++code) {
    if (const auto is_lit = lit_[code]) events[count++] = {{}, EV_LED, code, *is_lit ? 1 : 0};
  }
  if (count > 0) std::ignore = write(node, events.data(), (count + 1) * sizeof(input_event));
}

void end_grab(int node) {
  const Lights lights{node};
  ioctl(node, EVIOCGRAB, 0);
  lights.write_to(node);
}

}  // namespace detent::platform
