#pragma once

#include <string>

#include "input/remappers.hpp"

// What the rules that `detent permit` has written say, besides `consent_for`.
namespace detent::platform {

// Whether the consent to this model lists the remapper's node that can type.
bool has_consent_to(const std::string& model, const input::Remapper& remapper);

// False for those of an earlier release, which do not remind a remapper of a device.
bool has_current_repair_rules();

}  // namespace detent::platform
