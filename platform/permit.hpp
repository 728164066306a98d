#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "input/device.hpp"

// Granting the user at the seat access to devices. All of it may need an administrator, takes
// effect at once, returns the files that it wrote or removed, and throws std::runtime_error.
namespace detent::platform {

using ChangedFiles = std::vector<std::filesystem::path>;

// "sudo detent permit"
std::string permit_command();

// Mice and controllers that cannot type, and the raw reports of such controllers as are plugged in.
ChangedFiles permit_ordinary_devices();

// Every node of every device of this model, although it can type. Detent then counts its keys.
// With it go those of their detours that need their own consent.
ChangedFiles permit_model(const std::string& model);

// Applies the installed rules to the plugged-in mice and controllers that they do not cover yet.
void refresh_access();

// Making virtual devices.
ChangedFiles permit_repair();
ChangedFiles revoke_repair();

enum class Consent : std::uint8_t {
  none,
  pointer,  // given to an earlier release, for a mouse's node but not for counting its keys
  keys,
};
Consent consent_for(const std::string& model);

ChangedFiles revoke_model(const std::string& model);
ChangedFiles revoke_everything();

}  // namespace detent::platform
