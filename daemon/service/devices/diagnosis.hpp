#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "input/roles.hpp"

namespace detent::service {

// From best heard to least.
enum class Capture : std::uint8_t { live, silent, no_access, ignored, unplugged };
constexpr auto names_of(Capture /*tag*/) {
  return names("live", "silent", "no_access", "ignored", "unplugged");
}

enum class Cause : std::uint8_t {
  no_mouse,
  no_access,
  can_type,
  not_seated,
  grabbed,
  wheel_silent
};
constexpr auto names_of(Cause /*tag*/) {
  return names("no_mouse", "no_access", "can_type", "not_seated", "grabbed", "wheel_silent");
}

// Why a device cannot be heard, in the words that the page, the terminal and `doctor` all use.
struct Problem {
  Cause cause{};
  std::string message;
  std::optional<std::string> command;

  bool operator==(const Problem&) const = default;
};

struct CaptureStatus {
  Capture capture = Capture::unplugged;
  std::optional<Problem> problem;
  // Through which remapper it is read, and with which other devices it is judged together.
  std::optional<std::string> remapping;
  bool is_counted_elsewhere = false;  // with such another device

  [[nodiscard]] bool is_wheel_silent() const {
    return problem && problem->cause == Cause::wheel_silent;
  }
};

// For a mouse that has clicked for days while its wheel sent nothing.
Problem silent_wheel_problem(const input::AttachedDevice& mouse, std::string_view permit);

// `permit` is the command that grants access.
CaptureStatus diagnose(const input::AttachedDevice& device, std::string_view permit);

// Where another program has taken the device in this role, and Detent cannot follow it there.
std::optional<Problem> grab_problem(const input::AttachedDevice& device, input::DeviceKind role,
                                    std::string_view permit);

// What keeps a hands-on test from reading a device of any kind, or all of its reports.
std::optional<Problem> testing_problem(const input::AttachedDevice& device, std::string_view permit,
                                       bool needs_keys = false);

std::vector<Problem> diagnose_all(std::span<const input::AttachedDevice> devices,
                                  std::string_view permit);

}  // namespace detent::service
