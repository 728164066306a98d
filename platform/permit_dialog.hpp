#pragma once

#include <functional>
#include <optional>
#include <string>

// `detent permit` for the running daemon, through the desktop's own password dialog.
namespace detent::platform {

struct PermitWish {
  std::string model;  // empty for none
  bool repair = false;
};

// Never waits. It gives none while the dialog is open, and then why it has failed, or "".
using PermitPoll = std::function<std::optional<std::string>()>;

bool has_permit_dialog();

// The owner must have been shown the texts below that apply.
PermitPoll start_permit(const PermitWish& wish);

extern const char* const consent_to_keys;
extern const char* const consent_to_repair;

}  // namespace detent::platform
