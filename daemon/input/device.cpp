#include "input/device.hpp"

#include <cstdio>

namespace detent::input {

std::string format_model(unsigned vendor, unsigned product) {
  std::string text(10, '\0');
  const int length =
      std::snprintf(text.data(), text.size(), "%04x:%04x", vendor & 0xffffU, product & 0xffffU);
  text.resize(static_cast<std::size_t>(length));
  return text;
}

}  // namespace detent::input
