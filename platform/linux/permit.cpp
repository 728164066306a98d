#include "platform/permit.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/stat.h>
#include <sys/xattr.h>

#include <algorithm>
#include <fstream>
#include <functional>
#include <set>

#include "platform/input_source.hpp"
#include "platform/linux/clone.hpp"
#include "platform/linux/consents.hpp"
#include "platform/linux/device_scan.hpp"
#include "platform/linux/handles.hpp"
#include "platform/linux/process.hpp"
#include "platform/linux/udev_rules.hpp"
#include "platform/linux/write_file.hpp"
#include "platform/system.hpp"

namespace detent::platform {
namespace {

namespace fs = std::filesystem;

// The number must sort after 60-input-id, which finds the mice, and before 73-seat-late, which acts
// on the tag.
constexpr std::string_view rules_prefix = "70-detent";
// 74-detent-seat.rules says why this device is involved.
constexpr const char* stand_in_node = "/dev/full";
constexpr std::string_view rules_folder = "/etc/udev/rules.d";

void write_rules(const fs::path& path, std::string_view rules) {
  fs::create_directories(path.parent_path());
  write_file(path, rules, 0644);
}

void udevadm(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), "udevadm");
  const auto process = spawn(arguments);
  if (!process || !succeeds(*process)) {
    throw std::runtime_error{
        fmt::format("the rules are changed, but `{}` failed, so they apply only once udev is "
                    "running and the device is plugged in again",
                    fmt::join(arguments, " "))};
  }
}

// Where systemd has not made udev's control socket, udev drops a request that arrives in the
// instant after it has accepted the connection, and udevadm still succeeds. That is rare and
// nothing tells of it, so the request is sent twice.
void reload_rules() {
  for (int request = 0; request < 2; ++request) udevadm({"control", "--reload"});
}

// A device may be unplugged at any moment, which must not keep the others from their turn.
void announce(const std::string& action, const std::string& node) try {
  udevadm({"trigger", "--action=" + action, "--settle", node});
} catch (const std::runtime_error& /*error*/) {
  if (fs::exists(node)) throw;
}

// A running Detent looks at its access again when this folder is touched.
void tell_daemon() { utimensat(AT_FDCWD, "/dev/input", nullptr, 0); }

// Xorg forgets the settings of a device that udev reports as changed. So the rules are applied only
// to the nodes that `gains_access` picks, and to controllers' raw nodes, which Xorg does not use.
void apply_rules(const std::function<bool(const NodeAccess&)>& gains_access) {
  reload_rules();
  announce("change", stand_in_node);
  std::vector<std::string> nodes;
  for (const NodeAccess& node : list_node_access()) {
    if (!node.is_granted && gains_access(node)) nodes.push_back(node.path);
    if (!node.raw_path.empty()) nodes.push_back(node.raw_path);
  }
  for (const std::string& node : nodes) announce("change", node);
  tell_daemon();
}

bool has_rules_for_ordinary_devices() {
  return std::ranges::any_of(std::array{"/etc", "/usr/lib", "/usr/local/lib"}, [](fs::path root) {
    return fs::exists(root /= fs::path{"udev/rules.d"} / udev_rules().front().name);
  });
}

// Those of the nodes that `was_covered` picks that lose access with the rules that have been
// removed. A device that was being added meanwhile may have got the old rules.
std::vector<std::string> nodes_losing_access(
    const std::function<bool(const NodeAccess&)>& was_covered) {
  reload_rules();
  udevadm({"settle"});
  const bool keeps_ordinary = has_rules_for_ordinary_devices();
  std::vector<std::string> nodes;
  for (const NodeAccess& node : list_node_access()) {
    if ((!node.is_granted && !node.was_granted) || !was_covered(node)) continue;
    if (!node.is_ordinary || !keeps_ordinary) nodes.push_back(node.path);
    if (!node.raw_path.empty()) nodes.push_back(node.raw_path);
  }
  return nodes;
}

fs::path rules_for_model(std::string model) {
  std::ranges::replace(model, ':', '-');
  return fs::path{rules_folder} / fmt::format("{}-{}.rules", rules_prefix, model);
}

std::string rules_in(const fs::path& path) {
  std::string rules;
  std::getline(std::ifstream{path}, rules, '\0');
  return rules;
}

std::string rule_for(const input::Remapper& remapper) {
  return fmt::format(
      R"(ACTION!="remove", DEVPATH=="/devices/virtual/input/*", KERNEL=="event*", ATTRS{{name}}=="{}", TAG+="uaccess", ENV{{DETENT_ACCESS}}="1")"
      "\n",
      remapper.typing_node);
}

// The remappers' nodes that the consent to this model lists already, or has to list now.
std::vector<const input::Remapper*> remappers_of(const std::string& model) {
  std::set<std::string> needed;
  for (const input::AttachedDevice& device : list_devices()) {
    for (const input::Detour& detour : device.detours) {
      if (device.identity.model == model && input::needs_own_consent(detour))
        needed.insert(detour.remapper);
    }
  }
  std::vector<const input::Remapper*> remappers;
  for (const input::Remapper& one : input::known_remappers()) {
    if (needed.contains(std::string{one.name}) || has_consent_to(model, one))
      remappers.push_back(&one);
  }
  return remappers;
}

bool belongs_to(const NodeAccess& node, const std::vector<const input::Remapper*>& remappers) {
  return std::ranges::count(remappers, node.virtual_name, &input::Remapper::typing_node) > 0;
}

// Removing a rule takes back neither the access list on a node nor udev's tag, which is sticky and
// would grant it again at the next change. udev forgets a tag only when its node goes, so it is
// told that each one went and came back.
void take_back_access(const std::vector<std::string>& nodes) {
  for (const std::string& node : nodes) {
    announce("remove", node);
    const bool is_cleared = removexattr(node.c_str(), "system.posix_acl_access") == 0 ||
                            errno == ENODATA || errno == ENOENT;
    const int error = errno;
    announce("add", node);
    if (!is_cleared) throw_errno("cannot take back the access to " + node, error);
  }
  tell_daemon();
}

}  // namespace

std::string permit_command() { return "sudo " + program_command() + " permit"; }

ChangedFiles permit_ordinary_devices() {
  ChangedFiles files;
  for (const EmbeddedFile& rules : udev_rules())
    write_rules(files.emplace_back(fs::path{rules_folder} / rules.name), rules.content);

  // udev cannot tell a controller's raw node from a keyboard's, so each model gets a rule of its
  // own.
  for (const input::AttachedDevice& device : list_devices()) {
    if (!device.has_raw_reports) continue;
    std::string id = device.identity.model;
    std::ranges::transform(id, id.begin(), [](unsigned char c) { return std::toupper(c); });
    files.push_back(rules_for_model(device.identity.model));
    write_rules(files.back(),
                fmt::format(R"(# The user at the seat may read the raw reports of the controller {}.
ACTION!="remove", SUBSYSTEM=="hidraw", KERNELS=="*:{}.*", TAG+="uaccess"
)",
                            device.identity.model, id));
  }
  refresh_access();
  return files;
}

void refresh_access() {
  apply_rules([](const NodeAccess& node) { return node.is_ordinary; });
}

ChangedFiles permit_model(const std::string& model) {
  const fs::path path = rules_for_model(model);
  std::string rules = fmt::format(R"(# The user at the seat may read {0}, although it can type.
# To undo: sudo detent permit --undo {0}
ACTION!="remove", SUBSYSTEM=="input", KERNEL=="event*", ATTRS{{id/vendor}}=="{1}", ATTRS{{id/product}}=="{2}", TAG+="uaccess", ENV{{DETENT_ACCESS}}="1"
)",
                                  model, model.substr(0, 4), model.substr(5));
  const std::vector<const input::Remapper*> remappers = remappers_of(model);
  for (const input::Remapper* remapper : remappers)
    rules +=
        fmt::format("# And what {} sends in its place.\n{}", remapper->name, rule_for(*remapper));
  write_rules(path, rules);
  // An earlier release's rules for repair cannot reload keyd. This consent is the one that adds
  // that.
  if (const fs::path repair = rules_for_model("repair");
      fs::exists(repair) && std::ranges::count(remappers, input::Remapper::Reminder::udev_rule,
                                               &input::Remapper::reminder) > 0)
    write_rules(repair, clone_rules());
  apply_rules(
      [&](const NodeAccess& node) { return node.model == model || belongs_to(node, remappers); });
  return {path};
}

ChangedFiles permit_repair() {
  // Opening it loads its driver, if that is a module.
  if (!Descriptor{open(uinput_path, O_WRONLY | O_CLOEXEC)})
    throw_errno("this kernel offers no /dev/uinput. Try: sudo modprobe uinput");
  const fs::path path = rules_for_model("repair");
  write_rules(path, clone_rules());
  reload_rules();
  announce("change", uinput_path);
  tell_daemon();
  return {path};
}

ChangedFiles revoke_repair() {
  const fs::path path = rules_for_model("repair");
  if (!fs::remove(path)) return {};
  // The driver is loaded first, since udev knows nothing of the node until then. The link is how
  // logind would find the node at the next login.
  const Descriptor loaded{open(uinput_path, O_WRONLY | O_CLOEXEC)};
  fs::remove("/run/udev/static_node-tags/uaccess/uinput");
  reload_rules();
  if (loaded) take_back_access({uinput_path});
  return {path};
}

// The rule is the record of what the user agreed to.
Consent consent_for(const std::string& model) {
  const std::string rules = rules_in(rules_for_model(model));
  if (rules.find("DETENT_ACCESS") == std::string::npos) return Consent::none;
  return rules.find("ID_INPUT_MOUSE") != std::string::npos ? Consent::pointer : Consent::keys;
}

bool has_consent_to(const std::string& model, const input::Remapper& remapper) {
  return rules_in(rules_for_model(model)).find(rule_for(remapper)) != std::string::npos;
}

bool has_current_repair_rules() { return rules_in(rules_for_model("repair")) == clone_rules(); }

ChangedFiles revoke_model(const std::string& model) {
  const std::vector<const input::Remapper*> remappers = remappers_of(model);
  const fs::path path = rules_for_model(model);
  if (!fs::remove(path)) return {};
  take_back_access(nodes_losing_access(
      [&](const NodeAccess& node) { return node.model == model || belongs_to(node, remappers); }));
  return {path};
}

ChangedFiles revoke_everything() {
  ChangedFiles removed = revoke_repair();
  std::error_code missing;
  for (const auto& entry : fs::directory_iterator{rules_folder, missing}) {
    if (entry.path().filename().string().starts_with(rules_prefix)) removed.push_back(entry.path());
  }
  for (const fs::path& path : removed) fs::remove(path);
  const fs::path seat_rules = fs::path{rules_folder} / udev_rules().back().name;
  if (fs::remove(seat_rules)) removed.push_back(seat_rules);
  if (!removed.empty())
    take_back_access(nodes_losing_access([](const auto& /*node*/) { return true; }));
  return removed;
}

}  // namespace detent::platform
