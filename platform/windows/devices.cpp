#include "platform/windows/devices.hpp"

// These need windows.h first, and initguid.h makes the ones after it define their keys.
#include <initguid.h>
// (Kept apart, so that they are not sorted.)
#include <cfgmgr32.h>
#include <devpkey.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <optional>

#include "input/text.hpp"
#include "platform/hid/hid_names.hpp"
#include "platform/input_source.hpp"
#include "platform/permit.hpp"
#include "platform/windows/raw_listing.hpp"

namespace detent::platform {
namespace {

using input::DeviceKind;

constexpr UINT failed = static_cast<UINT>(-1);

std::string container_of(std::string_view path) {
  std::string instance{instance_in(path)};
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

Collection collection_of(const std::string& path, const RID_DEVICE_INFO& info) {
  constexpr unsigned desktop = 0x01;
  if (info.dwType == RIM_TYPEMOUSE) return {path, desktop, 0x02, container_of(path)};
  if (info.dwType == RIM_TYPEKEYBOARD) return {path, desktop, 0x06, container_of(path)};
  return {path, info.hid.usUsagePage, info.hid.usUsage, container_of(path)};
}

struct Listing {
  std::vector<Collection> collections;
  std::map<std::string, HANDLE> sources;  // by path
};

Listing list_collections() {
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

  Listing listing;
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
    const std::string name = input::lower_case(narrow(path.data()));
    listing.collections.push_back(collection_of(name, info));
    listing.sources[name] = entry.hDevice;
  }
  return listing;
}

input::Access access_to(DeviceKind role, const std::string& model) {
  if (role == DeviceKind::mouse) return input::Access::readable;
  if (role != DeviceKind::keyboard) return input::Access::not_wanted;
  return consent_for(model) == Consent::keys ? input::Access::readable
                                             : input::Access::needs_consent;
}

std::optional<input::AttachedDevice> describe(ListedDevice listed,
                                              const std::map<std::string, HidNames>& hid_names) {
  input::DeviceFacts& facts = listed.facts;
  const auto known = std::ranges::find_if(hid_names, [&](const auto& entry) {
    return instance_in(input::lower_case(entry.first)) == instance_in(facts.nodes.front().path);
  });
  const HidNames names = known != hid_names.end() ? known->second : HidNames{};
  facts.name = names.product;
  auto device = input::decide_roles(facts, [&facts](const std::string& /*node*/, DeviceKind role) {
    return access_to(role, facts.model);
  });
  if (!device) return std::nullopt;

  input::Description& about = device->description;
  if (about.name.empty()) {
    about.name = "Unnamed " + std::string{name_of(about.kind)};
    std::ranges::replace(about.name, '_', ' ');
  }
  about.maker = names.maker;
  about.is_virtual = listed.is_virtual;
  device->identity = {facts.model, names.serial, listed.port};
  // USB writes "vid_" in a path.
  device->is_bluetooth = device->node.find("vid&") != std::string::npos;
  if (about.kind == DeviceKind::controller && !needs_xinput(*device)) {
    device->raw_node = device->node;
    device->has_raw_reports = true;
  }
  return device;
}

}  // namespace

Scan scan_devices() {
  Listing listing = list_collections();
  const auto hid_names = list_hid_names();
  Scan scan{.sources = std::move(listing.sources)};
  for (auto& [key, listed] : group_collections(std::move(listing.collections))) {
    if (auto device = describe(std::move(listed), hid_names)) {
      scan.devices.emplace(key, std::move(*device));
    }
  }
  return scan;
}

bool needs_xinput(const input::AttachedDevice& device) {
  return device.description.kind == DeviceKind::controller &&
         device.node.find("&ig_") != std::string::npos;
}

std::vector<input::AttachedDevice> list_devices() {
  std::vector<input::AttachedDevice> devices;
  for (auto& [key, device] : scan_devices().devices) {
    device.handle = static_cast<input::Handle>(devices.size() + 1);
    devices.push_back(std::move(device));
  }
  return devices;
}

}  // namespace detent::platform
