#include "platform/linux/device_scan.hpp"

#include <libudev.h>
#include <linux/input.h>

#include <algorithm>
#include <climits>
#include <clocale>
#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>

#include "input/roles.hpp"
#include "input/text.hpp"
#include "platform/hid/hid_names.hpp"
#include "platform/input_source.hpp"
#include "platform/linux/clone.hpp"
#include "platform/linux/consents.hpp"
#include "platform/linux/handles.hpp"
#include "platform/linux/node_probe.hpp"
#include "platform/permit.hpp"

namespace detent::platform {
namespace {

using input::Access;
using input::DeviceKind;

std::string text_of(const char* text) { return text != nullptr ? text : ""; }

// A capability bitmap from sysfs: hexadecimal words, the lowest last.
class Bitmap {
 public:
  explicit Bitmap(const std::string& text) {
    std::istringstream stream{text};
    for (unsigned long word = 0; stream >> std::hex >> word;) words_.insert(words_.begin(), word);
  }

  [[nodiscard]] bool has(unsigned bit) const {
    constexpr unsigned width = sizeof(unsigned long) * CHAR_BIT;
    return bit / width < words_.size() && (words_[bit / width] >> (bit % width) & 1U) != 0;
  }

 private:
  std::vector<unsigned long> words_;
};

// One /dev/input/event node.
class Node {
 public:
  explicit Node(udev_device* device)
      : device_{device},
        input_{udev_device_get_parent_with_subsystem_devtype(device, "input", nullptr)},
        hid_{udev_device_get_parent_with_subsystem_devtype(device, "hid", nullptr)} {}

  [[nodiscard]] std::string syspath() const { return udev_device_get_syspath(device_.get()); }
  [[nodiscard]] std::string path() const { return text_of(udev_device_get_devnode(device_.get())); }
  [[nodiscard]] std::string attribute(const char* name) const {
    return text_of(udev_device_get_sysattr_value(input_, name));
  }
  [[nodiscard]] bool is(const char* property) const {
    return text_of(udev_device_get_property_value(device_.get(), property)) == "1";
  }
  [[nodiscard]] std::string model() const {
    return attribute("id/vendor") + ":" + attribute("id/product");
  }
  [[nodiscard]] bool is_readable() const { return access(path().c_str(), R_OK) == 0; }
  [[nodiscard]] bool is_for_seated_user() const {
    return is("DETENT_ACCESS") || udev_device_has_current_tag(device_.get(), "uaccess") > 0;
  }
  [[nodiscard]] bool has_stale_access() const {
    return udev_device_has_tag(device_.get(), "uaccess") > 0 && !is_for_seated_user();
  }
  // Bluetooth mice are under /sys/devices/virtual too, but in misc/uhid.
  [[nodiscard]] bool is_virtual() const {
    return syspath().starts_with("/sys/devices/virtual/input/");
  }

  [[nodiscard]] bool is_our_clone() const {
    return is_virtual() && attribute("phys").starts_with(clone_mark);
  }

  [[nodiscard]] input::NodeFacts facts() const {
    const Bitmap axes{attribute("capabilities/rel")};
    // udev takes some controllers that declare keys for keyboards alone.
    const bool has_pad_controls = Bitmap{attribute("capabilities/key")}.has(BTN_GAMEPAD) &&
                                  Bitmap{attribute("capabilities/abs")}.has(ABS_X);
    return {.points = is("ID_INPUT_MOUSE"),
            .has_wheel = axes.has(REL_WHEEL) || axes.has(REL_WHEEL_HI_RES),
            .is_keyboard = is("ID_INPUT_KEYBOARD"),
            .can_type = can_type(),
            .is_gamepad = is("ID_INPUT_JOYSTICK") || (is("ID_INPUT_KEYBOARD") && has_pad_controls),
            .is_touchpad = is("ID_INPUT_TOUCHPAD"),
            .is_pen_or_screen = is("ID_INPUT_TABLET") || is("ID_INPUT_TOUCHSCREEN"),
            .is_pointing_stick = is("ID_INPUT_POINTINGSTICK")};
  }

  [[nodiscard]] bool is_built_in() const {
    const unsigned long bus = std::strtoul(attribute("id/bustype").c_str(), nullptr, 16);
    return bus == BUS_I2C || bus == BUS_SPI || bus == BUS_RMI;
  }

  // By interface, and then in the order that the kernel made the nodes.
  [[nodiscard]] std::pair<std::string, long> place() const {
    return {attribute("phys"),
            std::strtol(text_of(udev_device_get_sysnum(input_)).c_str(), nullptr, 10)};
  }

  // The same test as in packaging/70-detent.rules.
  [[nodiscard]] bool can_type() const {
    const Bitmap keys{attribute("capabilities/key")};
    for (unsigned code = 0; code <= KEY_KPDOT; ++code) {
      if (keys.has(code)) return true;
    }
    return false;
  }

  // "usb-0000:00:14.0-2/input1" without the interface. A receiver's ":1" for the slot stays.
  [[nodiscard]] std::string port() const {
    std::string phys = attribute("phys");
    const std::size_t at = phys.rfind("/input");
    if (at != std::string::npos) phys.erase(at, phys.find(':', at) - at);
    return phys;
  }

  // Equal for all the nodes of one physical device.
  [[nodiscard]] std::string device_key() const {
    const bool names_its_interface = !is_virtual() && port() != attribute("phys");
    if (names_its_interface) return model() + " " + port() + " " + attribute("uniq");
    return text_of(udev_device_get_syspath(hid_ != nullptr ? hid_ : input_));
  }

  // The node's own name has a suffix for its role: "Mouse", "Consumer Control".
  [[nodiscard]] std::string name() const {
    const char* name = hid_ != nullptr ? udev_device_get_property_value(hid_, "HID_NAME") : nullptr;
    return name != nullptr ? name : attribute("name");
  }

  // hidapi describes the receiver, not the mouse that is paired with it.
  [[nodiscard]] bool is_behind_receiver() const {
    return hid_ != nullptr &&
           udev_device_get_parent_with_subsystem_devtype(hid_, "hid", nullptr) != nullptr;
  }

  // Its number grows each time that the kernel finds the device anew.
  [[nodiscard]] std::string system_path() const {
    return text_of(udev_device_get_syspath(hid_ != nullptr ? hid_ : input_));
  }

  // The kernel has a copy of the descriptor, so this asks the device nothing.
  [[nodiscard]] std::string declaration() const {
    std::ostringstream text;
    text << attribute("modalias") << advertised_hz().value_or(0);
    if (hid_ != nullptr) text << std::ifstream{system_path() + "/report_descriptor"}.rdbuf();
    return text.str();
  }

  [[nodiscard]] std::string hidraw_path() const {
    if (hid_ == nullptr) return "";
    std::error_code missing;
    const std::filesystem::directory_iterator entry{
        std::filesystem::path{udev_device_get_syspath(hid_)} / "hidraw", missing};
    return entry == end(entry) ? "" : "/dev/" + entry->path().filename().string();
  }

  // The USB interface's interrupt endpoint gives its interval as "8ms" or "125us".
  [[nodiscard]] std::optional<int> advertised_hz() const {
    udev_device* usb =
        udev_device_get_parent_with_subsystem_devtype(device_.get(), "usb", "usb_interface");
    // A Bluetooth adapter's or a receiver's endpoint says nothing of the device behind it.
    if (usb == nullptr || attribute("id/bustype") != "0003" || is_behind_receiver()) {
      return std::nullopt;
    }
    std::error_code missing;
    for (const auto& entry :
         std::filesystem::directory_iterator{udev_device_get_syspath(usb), missing}) {
      int interval = 0;
      std::string unit;
      const bool is_input = entry.path().filename().string().starts_with("ep_8");
      if (is_input && std::ifstream{entry.path() / "interval"} >> interval >> unit &&
          interval > 0) {
        return (unit == "us" ? 1'000'000 : 1000) / interval;
      }
    }
    return std::nullopt;
  }

 private:
  Owned<udev_device, udev_device_unref> device_;
  udev_device* input_;  // both belong to `device_`
  udev_device* hid_;
};

using Nodes = std::vector<Node>;

Nodes list_nodes(udev* context) {
  const Owned<udev_enumerate, udev_enumerate_unref> search{udev_enumerate_new(context)};
  udev_enumerate_add_match_subsystem(search.get(), "input");
  udev_enumerate_add_match_sysname(search.get(), "event*");
  udev_enumerate_add_match_is_initialized(search.get());
  udev_enumerate_scan_devices(search.get());
  Nodes nodes;
  for (udev_list_entry* entry = udev_enumerate_get_list_entry(search.get()); entry != nullptr;
       entry = udev_list_entry_get_next(entry)) {
    udev_device* device = udev_device_new_from_syspath(context, udev_list_entry_get_name(entry));
    if (device == nullptr) continue;
    if (nodes.emplace_back(device).is_our_clone()) nodes.pop_back();
  }
  return nodes;
}

Access access_to(const Node& node, DeviceKind role) {
  const Consent consent = role == DeviceKind::keyboard ? consent_for(node.model()) : Consent::none;
  if (consent == Consent::pointer) return Access::needs_consent;
  // A member of the `input` group can read a keyboard without ever having opted it in.
  const bool is_wanted = role == DeviceKind::mouse || consent == Consent::keys;
  if (node.is_readable()) return is_wanted ? Access::readable : Access::not_wanted;
  if (node.is_for_seated_user()) return Access::not_seated;
  return node.can_type() ? Access::needs_consent : Access::denied;
}

HidNames hid_names_of(const Node& node, const std::map<std::string, HidNames>& hid_names) {
  HidNames names;
  if (const auto found = hid_names.find(node.hidraw_path()); found != hid_names.end()) {
    names = node.is_behind_receiver() ? HidNames{.maker = found->second.maker} : found->second;
  }
  if (names.product.empty()) names.product = input::printable(node.name());
  if (names.product.empty()) names.product = node.model();
  if (names.serial.empty()) names.serial = input::printable(node.attribute("uniq"));
  return names;
}

std::vector<NodeToRead> nodes_to_read(const Nodes& nodes, const input::AttachedDevice& device) {
  std::vector<NodeToRead> to_read;
  for (const Node& node : nodes) {
    const auto is_heard_as = [&](DeviceKind kind) {
      const input::Role* role = input::find_role(device, kind);
      return role != nullptr && std::ranges::count(role->nodes, node.path()) > 0 &&
             access_to(node, kind) == Access::readable;
    };
    const Wanted wanted{is_heard_as(DeviceKind::mouse), is_heard_as(DeviceKind::keyboard)};
    if (wanted != Wanted{}) to_read.push_back({node.syspath(), node.path(), wanted});
  }
  return to_read;
}

std::optional<ScannedDevice> describe(const Nodes& nodes,
                                      const std::map<std::string, HidNames>& hid_names) {
  input::DeviceFacts facts{.name = hid_names_of(nodes.front(), hid_names).product,
                           .model = nodes.front().model(),
                           .is_built_in = nodes.front().is_built_in()};
  for (const Node& node : nodes) {
    facts.nodes.push_back(node.facts());
    facts.nodes.back().path = node.path();
  }
  const auto node_at = [&nodes](const std::string& path) -> const Node& {
    return *std::ranges::find(nodes, path, &Node::path);
  };
  auto device = input::decide_roles(facts, [&](const std::string& path, DeviceKind role) {
    return access_to(node_at(path), role);
  });
  if (!device) return std::nullopt;

  const Node& main = node_at(device->node);
  const HidNames names = hid_names_of(main, hid_names);
  device->identity = {main.model(), names.serial, input::printable(main.port())};
  device->description.name = names.product;
  device->description.maker = names.maker;
  device->description.is_virtual = main.is_virtual();
  device->advertised_hz = main.advertised_hz();
  device->is_bluetooth = main.attribute("id/bustype") == "0005";
  device->system_path = main.system_path();
  std::vector<std::string> syspaths;
  syspaths.reserve(nodes.size());
  for (const Node& node : nodes) {
    device->mode += std::hash<std::string>{}(node.declaration());
    syspaths.push_back(node.syspath());
    // The battery may belong to another of its interfaces.
    if (access((node.system_path() + "/power_supply").c_str(), F_OK) == 0)
      device->system_path = node.system_path();
  }
  // A raw node is writable and carries all of a device's reports, so not for one that can type.
  if (const std::string raw = main.hidraw_path();
      device->description.kind == DeviceKind::controller && !raw.empty()) {
    device->has_raw_reports = !device->can_type;
    if (access(raw.c_str(), R_OK | W_OK) == 0) device->raw_node = raw;
  }
  return ScannedDevice{*device, nodes_to_read(nodes, *device), std::move(syspaths)};
}

// hidapi decodes names in the thread's locale, and loses those that the locale cannot hold.
std::map<std::string, HidNames> list_hid_names_in_utf8() {
  const Owned<std::remove_pointer_t<locale_t>, freelocale> utf8{
      newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr)};
  locale_t before = uselocale(utf8.get());
  auto names = list_hid_names();
  uselocale(before);
  return names;
}

std::vector<ScannedDevice> describe_all() {
  const Owned<udev, udev_unref> context{udev_new()};
  std::map<std::string, Nodes> groups;
  for (Node& node : list_nodes(context.get())) {
    const std::string key = node.device_key();
    groups[key].push_back(std::move(node));
  }

  const auto hid_names = list_hid_names_in_utf8();
  std::vector<ScannedDevice> devices;
  for (auto& [key, nodes] : groups) {
    std::ranges::sort(nodes, {}, &Node::place);
    auto scanned = describe(nodes, hid_names);
    if (!scanned) continue;
    // A device unplugged during the scan is half described, and would pass for a new one.
    const auto is_gone = [](const Node& node) { return access(node.syspath().c_str(), F_OK) != 0; };
    if (std::ranges::none_of(nodes, is_gone)) devices.push_back(std::move(*scanned));
  }
  return devices;
}

// Only root, for `detent permit`, looks at a keyboard that has not been opted in.
std::vector<std::string> nodes_to_probe(const std::vector<ScannedDevice>& devices) {
  std::set<std::string> paths;
  for (const ScannedDevice& scanned : devices) {
    for (const input::Role& role : scanned.device.roles) {
      const bool is_allowed = role.access == Access::readable || geteuid() == 0 ||
                              scanned.device.description.is_virtual;
      if (is_allowed && (role.kind == DeviceKind::mouse || role.kind == DeviceKind::keyboard))
        paths.insert(role.nodes.begin(), role.nodes.end());
    }
  }
  return {paths.begin(), paths.end()};
}

// Its own nodes that are no longer in a role give way to its detours.
void follow_detours(ScannedDevice& scanned) {
  const input::AttachedDevice& device = scanned.device;
  std::erase_if(scanned.nodes, [&device](const NodeToRead& node) {
    return std::ranges::none_of(device.roles, [&node](const input::Role& role) {
      return std::ranges::count(role.nodes, node.path) > 0;
    });
  });
  for (const input::Detour& detour : device.detours) {
    if (detour.node.empty() || detour.access != Access::readable || !detour.counted_for.empty())
      continue;
    const std::filesystem::path node{detour.node};
    scanned.nodes.push_back(
        {std::filesystem::path{detour.system_path} / node.filename(),
         detour.node,
         {detour.kind == DeviceKind::mouse, detour.kind == DeviceKind::keyboard},
         input::pace_at(device, detour.node)});
  }
}

}  // namespace

Scan scan_devices() {
  std::vector<ScannedDevice> described = describe_all();
  Scan scan{.probed_nodes = nodes_to_probe(described)};
  scan.grabbed = probe_nodes(scan.probed_nodes);
  const auto is_grabbed = [&scan](const std::string& node) {
    const auto probed = std::ranges::find(scan.probed_nodes, node);
    if (probed == scan.probed_nodes.end()) return input::Grabbed::unknown;
    return scan.grabbed.at(static_cast<std::size_t>(probed - scan.probed_nodes.begin()));
  };
  const auto is_installed = [](const input::Remapper& remapper) {
    return access(std::string{remapper.settings}.c_str(), F_OK) == 0;
  };
  // Until the capture gives them their own, the handles say which was which.
  std::vector<input::AttachedDevice> devices;
  for (const ScannedDevice& scanned : described) {
    devices.push_back(scanned.device);
    devices.back().handle = static_cast<input::Handle>(devices.size());
  }
  input::route_through_remappers(devices, {is_grabbed, has_consent_to, is_installed});
  for (input::AttachedDevice& device : devices) {
    ScannedDevice& scanned = scan.devices.emplace_back(std::move(described.at(device.handle - 1)));
    scanned.device = std::move(device);
    follow_detours(scanned);
  }
  return scan;
}

std::vector<NodeAccess> list_node_access() {
  const Owned<udev, udev_unref> context{udev_new()};
  std::vector<NodeAccess> all;
  for (const Node& node : list_nodes(context.get())) {
    const bool is_pad = node.is("ID_INPUT_JOYSTICK");
    all.push_back(
        {node.path(), node.model(), (is_pad || node.is("ID_INPUT_MOUSE")) && !node.can_type(),
         node.is("DETENT_ACCESS"), node.has_stale_access(), is_pad ? node.hidraw_path() : "",
         node.is_virtual() ? node.attribute("name") : ""});
  }
  return all;
}

std::vector<input::AttachedDevice> list_devices() {
  std::vector<input::AttachedDevice> devices;
  for (ScannedDevice& scanned : scan_devices().devices)
    devices.push_back(std::move(scanned.device));
  return devices;
}

}  // namespace detent::platform
