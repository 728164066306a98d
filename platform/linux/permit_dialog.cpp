#include "platform/permit_dialog.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>

#include "platform/linux/installation.hpp"
#include "platform/linux/process.hpp"

namespace detent::platform {
namespace {

constexpr const char* pkexec = "/usr/bin/pkexec";

// By pkexec's exit status.
std::string failure_of_permit(int status) {
  switch (WIFEXITED(status) ? WEXITSTATUS(status) : -1) {
    case 0: return "";
    case 126: return "You closed the password dialog, so nothing was changed.";
    case 127:
      return "The password was not accepted, or the desktop could not ask for it. You can also run "
             "the command in a terminal.";
    default: return "The access could not be granted. Run the command in a terminal to see why.";
  }
}

}  // namespace

const char* const consent_to_keys =
    "With access to this device, or to any other of its model, every program that you run can read "
    "the keys that it sends, passwords included. Detent itself never stores or shows what is "
    "typed.";

const char* const consent_to_repair =
    "Repair passes a device on through a virtual one, which needs access to /dev/uinput. With "
    "that, every program that you run can make a virtual keyboard or mouse, and so type and click "
    "in any window, also on the lock screen. If you use keyd, they can also make it reload its "
    "settings.";

bool has_permit_dialog() { return access(pkexec, X_OK) == 0; }

PermitPoll start_permit(const PermitWish& wish) {
  std::vector<std::string> command;
  // Nothing in the unit's sandbox can gain privileges, so the user's service manager starts it.
  if (secure_getenv("DETENT_IN_UNIT") != nullptr)
    command = {"systemd-run", "--user", "--collect", "--wait", "--quiet", "--"};
  command.insert(command.end(),
                 {pkexec, "--disable-internal-agent", own_path().string(), "permit", "--yes"});
  if (!wish.model.empty()) command.push_back(wish.model);
  if (wish.repair) command.emplace_back("--repair");
  return [process = spawn(command)]() -> std::optional<std::string> {
    int status = -1;
    if (process && waitpid(*process, &status, WNOHANG) == 0) return std::nullopt;
    return failure_of_permit(status);
  };
}

}  // namespace detent::platform
