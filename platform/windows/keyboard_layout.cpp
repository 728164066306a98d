#include "platform/keyboard_layout.hpp"

#include <windows.h>

#include <array>

namespace detent::platform {

// For the character keys, Linux's codes are the scan codes.
input::KeyLabels key_labels() {
  input::KeyLabels labels;
  for (input::KeyCode key = 1; key < input::key_codes; ++key) {
    std::array<wchar_t, 32> name{};
    if (input::depends_on_layout(key) &&
        GetKeyNameTextW(static_cast<LONG>(key) << 16, name.data(), name.size()) == 1)
      labels[key] = name[0];
  }
  return labels;
}

}  // namespace detent::platform
