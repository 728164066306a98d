#include "service/devices/diagnosis.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "input/remappers.hpp"

namespace detent::service {
namespace {

using input::Access;
using input::AttachedDevice;
using input::Detour;

bool is_real_mouse(const AttachedDevice& device) {
  return device.description.kind == input::DeviceKind::mouse && !device.description.is_virtual;
}

Problem access_problem(const AttachedDevice& device, std::string_view permit) {
  if (auto problem = grab_problem(device, device.description.kind, permit)) return *problem;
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

std::string_view remapper_in(const Detour& detour) {
  return detour.remapper.empty() ? "a remapper" : std::string_view{detour.remapper};
}

std::string quoted_names(const std::vector<std::string>& names) {
  return fmt::format("\"{}\"", fmt::join(names, "\" and \""));
}

std::string words_for_detour(const Detour& detour) {
  const std::string_view remapper = remapper_in(detour);
  const std::string_view kind = name_of(detour.kind);
  std::string words = fmt::format("Detent reads this {} through {}.", kind, remapper);
  if (!detour.shared_with.empty()) {
    words += fmt::format(
        " There it cannot be told from {}, so they are judged together, and repair for one works "
        "on all. What Detent finds is shown {}, whichever of them is at fault.",
        quoted_names(detour.shared_with),
        detour.counted_for.empty() ? "here" : fmt::format("under \"{}\"", detour.counted_for));
  }
  if (!detour.may_be_shared_with.empty()) {
    words += fmt::format(" If {} also handles {}, they are judged together.", remapper,
                         quoted_names(detour.may_be_shared_with));
  }
  return words;
}

void add_remapping(const AttachedDevice& device, CaptureStatus& status) {
  std::vector<std::string> sentences;
  for (const Detour& detour : device.detours) {
    if (detour.access != Access::readable || detour.node.empty()) continue;
    std::string words = words_for_detour(detour);
    if (std::ranges::count(sentences, words) == 0) sentences.push_back(std::move(words));
    if (detour.node == device.node && !detour.counted_for.empty()) {
      status.capture = Capture::ignored;
      status.is_counted_elsewhere = true;
    }
  }
  if (!sentences.empty()) status.remapping = fmt::format("{}", fmt::join(sentences, " "));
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

Problem silent_wheel_problem(const AttachedDevice& mouse, std::string_view permit) {
  const std::string silence = fmt::format(
      "Cannot read the wheel of \"{}\": it has clicked for days, and its wheel has "
      "sent nothing.",
      mouse.description.name);
  const Detour* detour = input::find_detour(mouse, input::DeviceKind::mouse);
  if (detour != nullptr && detour->access == Access::needs_consent) {
    return {Cause::wheel_silent,
            fmt::format("{} It may go through {}, whose virtual device can also type, so reading "
                        "that needs your consent.",
                        silence, remapper_in(*detour)),
            fmt::format("{} {}", permit, mouse.identity.model)};
  }
  return {Cause::wheel_silent,
          silence +
              " Software such as Solaar, logiops or Options+ may have diverted the wheel. Turn off "
              "wheel diversion or smooth scrolling there."};
}

std::optional<Problem> grab_problem(const AttachedDevice& device, input::DeviceKind role,
                                    std::string_view permit) {
  const Detour* detour = input::find_detour(device, role);
  if (detour == nullptr || !detour->is_certain) return std::nullopt;
  if (detour->node.empty()) {
    return Problem{Cause::grabbed,
                   fmt::format("Cannot read \"{}\": a remapper seems to have taken it over, and "
                               "Detent does not know that program. Leave this device out of its "
                               "settings. The command shows which program it is.",
                               device.description.name),
                   "sudo fuser -v " + input::find_role(device, role)->nodes.front()};
  }
  if (detour->access != Access::needs_consent) return std::nullopt;
  return Problem{
      Cause::can_type,
      fmt::format("Cannot read \"{}\": {} has taken it over. Detent can watch and repair "
                  "it through \"{}\", and that needs your consent.",
                  device.description.name, remapper_in(*detour), detour->name),
      fmt::format("{} {}", permit, device.identity.model)};
}

CaptureStatus diagnose(const AttachedDevice& device, std::string_view permit) {
  if (device.access == Access::not_wanted) return {Capture::ignored};
  const auto grabbed = grab_problem(device, device.description.kind, permit);
  if (device.access != Access::readable)
    return {Capture::no_access, is_real_mouse(device) ? access_problem(device, permit) : grabbed};
  if (grabbed && grabbed->cause == Cause::grabbed) return {Capture::silent, grabbed};
  CaptureStatus status{Capture::live};
  add_remapping(device, status);
  // A receiver's other device, or a further node of this one.
  for (const Detour& detour : device.detours) {
    if (detour.kind == input::DeviceKind::keyboard && device.description.unjudged.keys) continue;
    if (!status.problem) status.problem = grab_problem(device, detour.kind, permit);
  }
  return status;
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
                                  std::string_view permit) {
  std::vector<Problem> problems;
  if (std::ranges::none_of(devices, is_real_mouse))
    problems.push_back(no_mouse_problem(devices, permit));
  for (const AttachedDevice& device : devices) {
    if (auto problem = diagnose(device, permit).problem) {
      problems.push_back(std::move(*problem));
    }
  }
  return problems;
}

}  // namespace detent::service
