// Windows lets any program read input, so there is no access to grant. What is kept is the user's
// consent to Detent's listening to a keyboard.

#include "platform/permit.hpp"

#include "platform/permit_dialog.hpp"
#include "platform/system.hpp"
#include "platform/windows/devices.hpp"

namespace detent::platform {
namespace {

ChangedFiles changed(LSTATUS result, const std::string& model) {
  if (result == ERROR_FILE_NOT_FOUND) return {};
  if (result != ERROR_SUCCESS) throw_error("cannot write the registry", static_cast<DWORD>(result));
  return {std::wstring{L"HKEY_CURRENT_USER\\"} + consent_key + L"\\" + widen(model)};
}

}  // namespace

std::string permit_command() { return program_command() + " permit"; }

ChangedFiles permit_ordinary_devices() { return {}; }

const char* const consent_to_keys = "Detent never stores or shows what is typed.";
const char* const consent_to_repair = "";

// No password is needed.
bool has_permit_dialog() { return true; }

PermitPoll start_permit(const PermitWish& wish) {
  if (!wish.model.empty()) permit_model(wish.model);
  return [] { return std::string{}; };
}

void refresh_access() {}

ChangedFiles permit_repair() { return {}; }

ChangedFiles revoke_repair() { return {}; }

ChangedFiles permit_model(const std::string& model) {
  const DWORD yes = 1;
  return changed(RegSetKeyValueW(HKEY_CURRENT_USER, consent_key, widen(model).c_str(), REG_DWORD,
                                 &yes, sizeof yes),
                 model);
}

Consent consent_for(const std::string& model) {
  return RegGetValueW(HKEY_CURRENT_USER, consent_key, widen(model).c_str(), RRF_RT_REG_DWORD,
                      nullptr, nullptr, nullptr) == ERROR_SUCCESS
             ? Consent::keys
             : Consent::none;
}

ChangedFiles revoke_model(const std::string& model) {
  return changed(RegDeleteKeyValueW(HKEY_CURRENT_USER, consent_key, widen(model).c_str()), model);
}

ChangedFiles revoke_everything() {
  return changed(RegDeleteTreeW(HKEY_CURRENT_USER, consent_key), "");
}

}  // namespace detent::platform
