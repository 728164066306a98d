#pragma once

#include "input/key_labels.hpp"

namespace detent::platform {

// What each character key types in this computer's keyboard layout. Empty if the system does not
// tell the layout.
input::KeyLabels key_labels();

}  // namespace detent::platform
