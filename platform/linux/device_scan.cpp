#include "platform/linux/device_scan.hpp"

#include <libudev.h>
#include <linux/input.h>

#include <algorithm>
#include <climits>
#include <clocale>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "input/text.hpp"
#include "platform/hid/hid_names.hpp"
#include "platform/input_source.hpp"
#include "platform/linux/handles.hpp"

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
  [[nodiscard]] bool is_pointer() const { return is("ID_INPUT_MOUSE"); }
  [[nodiscard]] bool is_readable() const { return access(path().c_str(), R_OK) == 0; }
  [[nodiscard]] bool is_for_seated_user() const {
    return udev_device_has_current_tag(device_.get(), "uaccess") > 0;
  }
  // Bluetooth mice are under /sys/devices/virtual too, but in misc/uhid.
  [[nodiscard]] bool is_virtual() const {
    return syspath().starts_with("/sys/devices/virtual/input/");
  }
  [[nodiscard]] bool has_wheel() const {
    const Bitmap axes{attribute("capabilities/rel")};
    return axes.has(REL_WHEEL) || axes.has(REL_WHEEL_HI_RES);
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
    if (device != nullptr) nodes.emplace_back(device);
  }
  return nodes;
}

std::optional<DeviceKind> kind_of(const Nodes& nodes) {
  const auto any = [&nodes](const char* property) {
    return std::ranges::any_of(nodes, [property](const Node& node) { return node.is(property); });
  };
  // Many keyboards declare a mouse for their macros, as many mice declare a keyboard.
  const std::string name = input::lower_case(nodes.front().name());
  const bool is_called_keyboard =
      name.find("keyboard") != std::string::npos && name.find("mouse") == std::string::npos;

  if (any("ID_INPUT_JOYSTICK") && !any("ID_INPUT_MOUSE") && !any("ID_INPUT_KEYBOARD")) {
    return DeviceKind::controller;
  }
  if (any("ID_INPUT_TOUCHPAD")) return DeviceKind::touchpad;
  if (any("ID_INPUT_POINTINGSTICK")) return DeviceKind::pointing_stick;
  if (any("ID_INPUT_KEYBOARD") && (is_called_keyboard || !any("ID_INPUT_MOUSE"))) {
    return DeviceKind::keyboard;
  }
  if (any("ID_INPUT_MOUSE")) return DeviceKind::mouse;
  return std::nullopt;
}

// The node that decides whether a device can be heard.
const Node& main_node(const Nodes& nodes, DeviceKind kind) {
  return *std::ranges::max_element(nodes, {}, [kind](const Node& node) {
    switch (kind) {
      case DeviceKind::keyboard: return node.is("ID_INPUT_KEYBOARD") ? 1 : 0;
      case DeviceKind::controller: return node.is("ID_INPUT_JOYSTICK") ? 1 : 0;
      default: return !node.is_pointer() ? 0 : node.has_wheel() ? 2 : 1;
    }
  });
}

Access access_to(const Node& node, DeviceKind kind) {
  // A member of the `input` group can read a keyboard without ever having opted it in.
  const bool is_wanted =
      kind == DeviceKind::mouse || (kind == DeviceKind::keyboard && node.is("DETENT_ACCESS"));
  if (node.is_readable()) return is_wanted ? Access::readable : Access::not_wanted;
  if (node.is_for_seated_user()) return Access::not_seated;
  return node.can_type() ? Access::needs_consent : Access::denied;
}

ScannedDevice describe(const Nodes& nodes, DeviceKind kind,
                       const std::map<std::string, HidNames>& hid_names) {
  const Node& main = main_node(nodes, kind);
  HidNames names;
  if (const auto found = hid_names.find(main.hidraw_path()); found != hid_names.end()) {
    names = main.is_behind_receiver() ? HidNames{.maker = found->second.maker} : found->second;
  }
  if (names.product.empty()) names.product = input::printable(main.name());
  if (names.product.empty()) names.product = main.model();
  if (names.serial.empty()) names.serial = input::printable(main.attribute("uniq"));

  ScannedDevice scanned;
  scanned.device = {.identity = {main.model(), names.serial, input::printable(main.port())},
                    .description = {.name = names.product,
                                    .maker = names.maker,
                                    .kind = kind,
                                    .has_wheel = kind == DeviceKind::mouse && main.has_wheel(),
                                    .is_virtual = main.is_virtual()},
                    .access = access_to(main, kind),
                    .can_type = main.can_type(),
                    .node = main.path(),
                    .advertised_hz = main.advertised_hz()};
  // A raw node is writable and carries all of a device's reports, so not for one that can type.
  if (const std::string raw = main.hidraw_path(); kind == DeviceKind::controller && !raw.empty()) {
    scanned.device.has_raw_reports = std::ranges::none_of(nodes, &Node::can_type);
    if (access(raw.c_str(), R_OK | W_OK) == 0) scanned.device.raw_node = raw;
  }
  for (const Node& node : nodes) {
    const bool is_keyboard = kind == DeviceKind::keyboard;
    if (scanned.device.access == Access::readable && node.is_readable() &&
        (is_keyboard ? node.can_type() : node.is_pointer())) {
      scanned.nodes.push_back({node.syspath(), node.path(), is_keyboard});
    }
  }
  return scanned;
}

// hidapi decodes names in the thread's locale, and loses those that the locale cannot hold.
std::map<std::string, HidNames> list_hid_names_in_utf8() {
  static auto* const utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  locale_t before = uselocale(utf8);
  auto names = list_hid_names();
  uselocale(before);
  return names;
}

}  // namespace

std::map<std::string, ScannedDevice> scan_devices() {
  const Owned<udev, udev_unref> context{udev_new()};
  std::map<std::string, Nodes> groups;
  for (Node& node : list_nodes(context.get())) {
    const std::string key = node.device_key();
    groups[key].push_back(std::move(node));
  }

  const auto hid_names = list_hid_names_in_utf8();
  std::map<std::string, ScannedDevice> devices;
  for (const auto& [key, nodes] : groups) {
    const auto kind = kind_of(nodes);
    if (!kind) continue;
    ScannedDevice scanned = describe(nodes, *kind, hid_names);
    // A device unplugged during the scan is half described, and would pass for a new one.
    const auto is_gone = [](const Node& node) { return access(node.syspath().c_str(), F_OK) != 0; };
    if (std::ranges::none_of(nodes, is_gone)) devices.emplace(key, std::move(scanned));
  }
  return devices;
}

std::vector<std::string> granted_nodes(const std::string& model) {
  const Owned<udev, udev_unref> context{udev_new()};
  std::vector<std::string> granted;
  for (const Node& node : list_nodes(context.get())) {
    if (node.is("DETENT_ACCESS") && (model.empty() || node.model() == model)) {
      granted.push_back(node.path());
      if (node.is("ID_INPUT_JOYSTICK") && !node.hidraw_path().empty()) {
        granted.push_back(node.hidraw_path());
      }
    }
  }
  return granted;
}

std::vector<input::AttachedDevice> list_devices() {
  std::vector<input::AttachedDevice> devices;
  for (auto& [key, scanned] : scan_devices()) {
    scanned.device.handle = static_cast<input::Handle>(devices.size() + 1);
    devices.push_back(std::move(scanned.device));
  }
  return devices;
}

}  // namespace detent::platform
