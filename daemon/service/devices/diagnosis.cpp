#include "service/devices/diagnosis.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace detent::service {
namespace {

using input::Access;
using input::AttachedDevice;

bool is_real_mouse(const AttachedDevice& device) {
  return device.description.kind == input::DeviceKind::mouse && !device.description.is_virtual;
}

Problem access_problem(const AttachedDevice& device, std::string_view permit) {
  const auto because = [&device](std::string_view reason) {
    return fmt::format("Cannot read \"{}\": {}.", device.description.name, reason);
  };
  if (device.access == Access::needs_consent) {
    return {Cause::can_type,
            because(is_real_mouse(device) ? "this mouse can also type, so it needs your consent"
                                          : "it can type, so it needs your consent"),
            fmt::format("{} {}", permit, device.identity.model)};
  }
  if (device.access == Access::not_seated) {
    return {Cause::not_seated,
            because("access goes to whoever is logged in at this computer's own screen. Log in "
                    "there, or switch back to your session")};
  }
  return {Cause::no_access, because("you have no access to it yet"), std::string{permit}};
}

Problem grab_problem(const AttachedDevice& device, const AttachedDevice& clone) {
  const auto release = release_command(clone.description.name);
  return {
      Cause::grabbed,
      fmt::format("Cannot read \"{}\": a remapper seems to have taken it over, and sends its input "
                  "as \"{}\". Leave this device out of the remapper's settings{}.",
                  device.description.name, clone.description.name,
                  release ? ", or stop the remapper" : "; the command shows which program has it"),
      release ? std::string{*release} : "sudo fuser -v " + device.node};
}

// A mouse behind a receiver can pass for a keyboard until it is used.
Problem no_mouse_problem(std::span<const AttachedDevice> devices, std::string_view permit) {
  for (const AttachedDevice& device : devices) {
    const auto mouse = input::in_role(device, input::DeviceKind::mouse);
    if (!mouse || !device.is_kind_a_guess || device.description.is_virtual) continue;
    const bool lacks_access = mouse->access != Access::readable;
    return {Cause::no_mouse,
            fmt::format("No mouse has been found yet. If \"{}\" is one, {}turn its wheel.",
                        device.description.name, lacks_access ? "give access to it and " : ""),
            lacks_access ? access_problem(*mouse, permit).command : std::nullopt};
  }
  return {Cause::no_mouse,
          "No mouse is plugged in. Plug one in, and Detent will pick it up. Touchpads and "
          "pointing sticks have no wheel to wear out."};
}

}  // namespace

Problem silent_wheel_problem(const input::Description& mouse) {
  return {Cause::wheel_silent,
          fmt::format("Cannot read the wheel of \"{}\": it has clicked for days, and its wheel has "
                      "sent nothing. Software such as Solaar, logiops or Options+ may have "
                      "diverted the wheel. Turn off wheel diversion or smooth scrolling there.",
                      mouse.name)};
}

CaptureStatus diagnose(const AttachedDevice& device, const RemapperWatch& remappers,
                       std::string_view permit) {
  if (device.access == Access::not_wanted) return {Capture::ignored};
  if (device.access != Access::readable) {
    if (!is_real_mouse(device)) return {Capture::no_access};
    return {Capture::no_access, access_problem(device, permit)};
  }
  if (const AttachedDevice* clone = remappers.stand_in_for(device.handle)) {
    return {Capture::silent, grab_problem(device, *clone)};
  }
  return {Capture::live};
}

std::optional<Problem> testing_problem(const AttachedDevice& device, std::string_view permit,
                                       bool needs_keys) {
  if (needs_keys && device.access == Access::not_wanted) {
    AttachedDevice unasked = device;
    unasked.access = Access::needs_consent;
    return access_problem(unasked, permit);
  }
  if (device.access != Access::readable && device.access != Access::not_wanted) {
    return access_problem(device, permit);
  }
  if (!device.has_raw_reports || !device.raw_node.empty()) return std::nullopt;
  return Problem{
      Cause::no_access,
      fmt::format("Cannot read the raw reports of \"{}\", so only its changes are timed.",
                  device.description.name),
      std::string{permit}};
}

std::vector<Problem> diagnose_all(std::span<const AttachedDevice> devices,
                                  const RemapperWatch& remappers, std::string_view permit) {
  if (std::ranges::none_of(devices, is_real_mouse)) return {no_mouse_problem(devices, permit)};
  std::vector<Problem> problems;
  for (const AttachedDevice& device : devices) {
    if (auto problem = diagnose(device, remappers, permit).problem) {
      problems.push_back(std::move(*problem));
    }
  }
  return problems;
}

}  // namespace detent::service
