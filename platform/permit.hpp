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

// Every device of this one's model, although it can type. Of a mouse, only its pointer's node.
ChangedFiles permit_typing_device(const input::AttachedDevice& device);

bool is_model_permitted(const std::string& model);

ChangedFiles revoke_model(const std::string& model);
ChangedFiles revoke_everything();

}  // namespace detent::platform
