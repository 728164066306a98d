#include "platform/permit.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "cli/commands.hpp"
#include "cli/terminal.hpp"
#include "input/remappers.hpp"
#include "input/roles.hpp"
#include "input/text.hpp"
#include "platform/input_source.hpp"
#include "platform/permit_dialog.hpp"
#include "platform/system.hpp"

namespace detent::cli {
namespace {

using input::AttachedDevice;

bool is_model(std::string_view text) {
  constexpr std::string_view digits = "0123456789abcdef";
  return text.size() == 9 && text.find_first_not_of(digits) == 4 && text[4] == ':' &&
         text.find_last_not_of(digits) == 4;
}

// Real devices come before a remapper's copies of them.
std::vector<AttachedDevice> find_devices(const std::string& model) {
  auto devices = platform::list_devices();
  std::erase_if(devices,
                [&](const AttachedDevice& device) { return device.identity.model != model; });
  if (devices.empty()) {
    throw std::runtime_error{fmt::format("no device {} is plugged in. List them with: {} devices",
                                         model, platform::program_command())};
  }
  std::ranges::stable_sort(devices, {},
                           [](const auto& device) { return device.description.is_virtual; });
  return devices;
}

std::string use_of_node(const AttachedDevice& device, const std::string& node) {
  std::vector<std::string> roles;
  for (const input::Role& role : device.roles) {
    if (std::ranges::count(role.nodes, node) > 0) roles.push_back(words(name_of(role.kind)));
  }
  return roles.empty() ? "not read by Detent" : fmt::format("{}", fmt::join(roles, " and "));
}

std::set<std::string> consents_to_detours(const std::vector<AttachedDevice>& devices) {
  std::set<std::string> all;
  for (const AttachedDevice& device : devices) {
    for (const std::string& words : input::consents_to_detours(device)) all.insert(words);
  }
  return all;
}

void await_yes() {
  if (!is_answered_yes("Allow that?")) {
    throw std::runtime_error{"no consent, so nothing was changed. A script gives it with --yes"};
  }
}

// On standard error, which leaves standard output to --json.
void explain_keys(const std::vector<AttachedDevice>& devices) {
  const AttachedDevice& first = devices.front();
  fmt::print(stderr, "\"{}\" can type. This opens these nodes:\n", first.description.name);
  for (const AttachedDevice& device : devices) {
    for (const std::string& node : device.nodes) {
      fmt::print(stderr, "  {} ({})\n", node, use_of_node(device, node));
    }
    for (const input::Detour& detour : device.detours) {
      if (detour.name.empty()) continue;
      fmt::print(stderr, "  {} (\"{}\", its {} after remapping)\n",
                 detour.node.empty() ? "Whenever " + detour.remapper + " runs" : detour.node,
                 detour.name, name_of(detour.kind));
    }
  }
  for (const std::string& words : consents_to_detours(devices)) fmt::print(stderr, "{}\n", words);
  const bool counts_keys = std::ranges::any_of(devices, [](const AttachedDevice& device) {
    return input::find_role(device, input::DeviceKind::keyboard) != nullptr;
  });
  fmt::print(stderr, "{}\n{}", platform::consent_to_keys,
             counts_keys
                 ? "Detent will count its presses by the hour, and name any key that chatters.\n"
                 : "");
}

void append(platform::ChangedFiles& files, const platform::ChangedFiles& more) {
  files.insert(files.end(), more.begin(), more.end());
}

// All that needs consent is explained first, and asked for once.
platform::ChangedFiles grant(const std::string& model, const PermitOptions& options) {
  const auto devices = model.empty() ? std::vector<AttachedDevice>{} : find_devices(model);
  const bool opens_keys = std::ranges::any_of(devices, &AttachedDevice::can_type);
  const bool opens_uinput = options.repair && platform::traits.needs_administrator_to_permit;
  if (opens_keys) explain_keys(devices);
  if (opens_uinput) fmt::print(stderr, "{}\n", platform::consent_to_repair);
  if ((opens_keys || opens_uinput) && !options.yes) await_yes();
  if (opens_keys && !std::ranges::includes(consents_to_detours(devices),
                                           consents_to_detours(find_devices(model)))) {
    throw std::runtime_error{
        "a remapper has taken the device in the meantime, so nothing was changed. Run this again"};
  }

  platform::ChangedFiles files = platform::permit_ordinary_devices();
  if (opens_keys) append(files, platform::permit_model(model));
  if (opens_uinput) append(files, platform::permit_repair());
  return files;
}

platform::ChangedFiles revoke(const std::string& model, bool repair) {
  if (model.empty() && !repair) return platform::revoke_everything();
  platform::ChangedFiles files;
  if (repair) append(files, platform::revoke_repair());
  if (!model.empty()) append(files, platform::revoke_model(model));
  return files;
}

void say_what_was_granted() {
  say(platform::traits.needs_administrator_to_permit
          ? "Whoever is logged in at this computer's screen may now read its mice and controllers."
          : "Mice and controllers need no permission here.");
  for (const AttachedDevice& device : platform::list_devices()) {
    const input::Role* pointer = input::find_role(device, input::DeviceKind::mouse);
    if (device.description.kind != input::DeviceKind::mouse || device.description.is_virtual ||
        pointer == nullptr || !pointer->can_type ||
        platform::consent_for(device.identity.model) != platform::Consent::none) {
      continue;
    }
    say(fmt::format("Left out: \"{}\" can also type, so it needs your consent.\nRun: {} {}",
                    device.description.name, platform::permit_command(), device.identity.model));
  }
  say(fmt::format("To undo: {} --undo", platform::permit_command()));
}

}  // namespace

int permit(const CommonOptions& common, const PermitOptions& options) {
  const std::string model = input::lower_case(options.model);
  if (!model.empty() && !is_model(model)) {
    fmt::print(stderr,
               "detent: \"{}\" is not a model such as 046d:b034. List them with: {} devices\n",
               input::printable(options.model), platform::program_command());
    return wrong_usage;
  }
  if (platform::traits.needs_administrator_to_permit && !platform::is_administrator()) {
    throw std::runtime_error{fmt::format("changing access needs root. Run: {}{}{}{}",
                                         platform::permit_command(), options.undo ? " --undo" : "",
                                         model.empty() ? "" : " " + model,
                                         options.repair ? " --repair" : "")};
  }
  if (options.refresh) {
    platform::refresh_access();
    return done;
  }

  const platform::ChangedFiles files =
      options.undo ? revoke(model, options.repair) : grant(model, options);
  if (common.json) {
    std::vector<std::string> names;
    for (const auto& file : files) names.push_back(file.string());
    say_json({{options.undo ? "removed" : "written", names}});
    return done;
  }
  for (const auto& file : files) say((options.undo ? "Removed " : "Wrote ") + file.string());
  if (files.empty() && options.undo) say("There was nothing to undo.");
  if (options.undo) return done;
  if (options.repair) {
    say(fmt::format("Repair can be turned on now. To undo: {} --undo --repair",
                    platform::permit_command()));
  } else {
    say_what_was_granted();
  }
  return done;
}

}  // namespace detent::cli
