#include "platform/windows/devices.hpp"

// These need windows.h first, and initguid.h makes the ones after it define their keys.
#include <initguid.h>
// (Kept apart, so that they are not sorted.)
#include <cfgmgr32.h>
#include <devpkey.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>

#include "input/text.hpp"
#include "platform/hid/hid_names.hpp"
#include "platform/input_source.hpp"
#include "platform/permit.hpp"

namespace detent::platform {
namespace {

using input::DeviceKind;

constexpr UINT failed = static_cast<UINT>(-1);

// One top-level HID collection, which is what Raw Input calls a device.
struct Collection {
  HANDLE source = nullptr;
  std::string path;  // in lower case: \\?\hid#vid_046d&pid_c539&mi_01&col01#8&2f3a&0&0000#{...}
  DeviceKind kind{};
};

bool contains(std::string_view text, std::string_view word) {
  return text.find(word) != std::string_view::npos;
}

std::optional<DeviceKind> kind_of(const RID_DEVICE_INFO& info) {
  constexpr USHORT desktop = 0x01;
  constexpr USHORT digitizer = 0x0d;
  if (info.dwType == RIM_TYPEMOUSE) return DeviceKind::mouse;
  if (info.dwType == RIM_TYPEKEYBOARD) return DeviceKind::keyboard;
  const USHORT usage = info.hid.usUsage;
  if (info.hid.usUsagePage == desktop && (usage == 0x04 || usage == 0x05))
    return DeviceKind::controller;
  // A pen or a touch screen has no wheel either.
  if (info.hid.usUsagePage == digitizer) return DeviceKind::touchpad;
  return std::nullopt;
}

std::vector<Collection> list_collections() {
  std::vector<RAWINPUTDEVICELIST> list;
  UINT count = 0;
  UINT listed = failed;
  GetRawInputDeviceList(nullptr, &count, sizeof(RAWINPUTDEVICELIST));
  // One may arrive between the two calls.
  for (int tries = 0; tries < 3 && listed == failed && count > 0; ++tries) {
    list.resize(count);
    listed = GetRawInputDeviceList(list.data(), &count, sizeof(RAWINPUTDEVICELIST));
  }
  list.resize(listed == failed ? 0 : listed);

  std::vector<Collection> collections;
  for (const RAWINPUTDEVICELIST& entry : list) {
    RID_DEVICE_INFO info{.cbSize = sizeof info};
    std::array<wchar_t, 1024> path{};
    UINT bytes = sizeof info;
    UINT characters = path.size() - 1;
    if (GetRawInputDeviceInfoW(entry.hDevice, RIDI_DEVICEINFO, &info, &bytes) == failed ||
        GetRawInputDeviceInfoW(entry.hDevice, RIDI_DEVICENAME, path.data(), &characters) ==
            failed) {
      continue;
    }
    if (const auto kind = kind_of(info))
      collections.push_back({entry.hDevice, input::lower_case(narrow(path.data())), *kind});
  }
  return collections;
}

// USB writes vid_046d&pid_c539, and Bluetooth vid&0002046d_pid&b034.
std::string model_in(std::string_view path) {
  const auto number_after = [path](std::string_view mark) -> std::string_view {
    const std::size_t at = path.find(mark);
    const std::string_view rest = at == std::string_view::npos
                                      ? ""
                                      : path.substr(std::min(path.size(), at + mark.size() + 1));
    const std::string_view digits = rest.substr(0, rest.find_first_not_of("0123456789abcdef"));
    return digits.size() < 4 ? "0000" : digits.substr(digits.size() - 4);
  };
  return fmt::format("{}:{}", number_after("vid"), number_after("pid"));
}

// The path without its prefix and its interface class.
std::string_view instance_in(std::string_view path) {
  path.remove_prefix(std::min<std::size_t>(4, path.size()));
  return path.substr(0, path.rfind("#{"));
}

// Windows gives all the parts of one physical device one container, which goes by its serial number
// or else its port. Built-in devices share the computer's.
std::string container_of(const Collection& collection) {
  std::string instance{instance_in(collection.path)};
  std::ranges::replace(instance, '#', '\\');
  std::wstring wide = widen(instance);
  DEVINST node = 0;
  DEVPROPTYPE type = 0;
  GUID id{};
  ULONG size = sizeof id;
  if (CM_Locate_DevNodeW(&node, wide.data(), CM_LOCATE_DEVNODE_NORMAL) != CR_SUCCESS ||
      CM_Get_DevNode_PropertyW(node, &DEVPKEY_Device_ContainerId, &type,
                               reinterpret_cast<BYTE*>(&id), &size, 0) != CR_SUCCESS) {
    return instance;
  }
  return fmt::format("{:08x}-{:04x}-{:04x}-{:02x}", id.Data1, id.Data2, id.Data3,
                     fmt::join(id.Data4, ""));
}

DeviceKind kind_of(const std::vector<Collection>& collections, const std::string& name) {
  const auto has = [&](DeviceKind kind) {
    return std::ranges::count(collections, kind, &Collection::kind) > 0;
  };
  if (has(DeviceKind::touchpad)) return DeviceKind::touchpad;
  if (!has(DeviceKind::mouse))
    return has(DeviceKind::controller) ? DeviceKind::controller : DeviceKind::keyboard;
  // Many keyboards declare a mouse for their macros, as many mice declare a keyboard.
  const std::string lower = input::lower_case(name);
  if (has(DeviceKind::keyboard) && contains(lower, "keyboard") && !contains(lower, "mouse"))
    return DeviceKind::keyboard;
  // A laptop's own pointer, on its PS/2 port.
  return collections.front().path.starts_with(R"(\\?\acpi#)") ? DeviceKind::pointing_stick
                                                              : DeviceKind::mouse;
}

ScannedDevice describe(const std::string& key, const std::vector<Collection>& collections,
                       const std::map<std::string, HidNames>& hid_names) {
  const std::string& path = collections.front().path;
  const auto known = std::ranges::find_if(hid_names, [&](const auto& entry) {
    return instance_in(input::lower_case(entry.first)) == instance_in(path);
  });
  HidNames names = known != hid_names.end() ? known->second : HidNames{};
  const DeviceKind kind = kind_of(collections, names.product);
  if (names.product.empty()) {
    names.product = "Unnamed " + std::string{name_of(kind)};
    std::ranges::replace(names.product, '_', ' ');
  }

  ScannedDevice scanned;
  input::AttachedDevice& device = scanned.device;
  device.identity = {model_in(path), names.serial, key.substr(key.find(' ') + 1)};
  device.description = {
      .name = names.product,
      .maker = names.maker,
      .kind = kind,
      .has_wheel = kind == DeviceKind::mouse,
      .is_virtual = path.starts_with(R"(\\?\root#)") || contains(path, "#hid_device_system_vhf")};
  device.can_type = kind == DeviceKind::keyboard;
  device.node = key;
  device.access = kind == DeviceKind::mouse ? input::Access::readable : input::Access::not_wanted;
  if (device.can_type)
    device.access = is_model_permitted(device.identity.model) ? input::Access::readable
                                                              : input::Access::needs_consent;
  for (const Collection& collection : collections) {
    if (collection.kind != kind) continue;
    scanned.sources.push_back(collection.source);
    if (kind == DeviceKind::controller && !contains(collection.path, "&ig_"))
      device.raw_node = collection.path;
  }
  device.has_raw_reports = !device.raw_node.empty();
  return scanned;
}

}  // namespace

std::map<std::string, ScannedDevice> scan_devices() {
  std::map<std::string, std::vector<Collection>> groups;
  for (const Collection& collection : list_collections()) {
    const std::string model = model_in(collection.path);
    // Without a model, the computer's container would make one device of all that is built in.
    groups[model + " " +
           (model == "0000:0000" ? std::string{instance_in(collection.path)}
                                 : container_of(collection))]
        .push_back(collection);
  }
  const auto hid_names = list_hid_names();
  std::map<std::string, ScannedDevice> devices;
  for (const auto& [key, collections] : groups)
    devices.emplace(key, describe(key, collections, hid_names));
  return devices;
}

bool needs_xinput(const input::AttachedDevice& device) {
  return device.description.kind == DeviceKind::controller && !device.has_raw_reports;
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
