#include "platform/hid/hid_names.hpp"

#include <hidapi.h>

#include <memory>

#include "input/text.hpp"

namespace detent::platform {
namespace {

std::string narrow(const wchar_t* wide) {
  std::string text;
  for (; wide != nullptr && *wide != L'\0'; ++wide) {
    auto point = static_cast<char32_t>(*wide);
    // Where wchar_t has 16 bits.
    if (const auto next = static_cast<char32_t>(wide[1]);
        point >> 10U == 0x36 && next >> 10U == 0x37) {
      point = 0x10000 + ((point & 0x3ffU) << 10U) + (next & 0x3ffU);
      ++wide;
    }
    input::append_utf8(text, point);
  }
  return input::printable(text);
}

}  // namespace

std::mutex& hidapi_mutex() {
  static std::mutex mutex;
  return mutex;
}

std::map<std::string, HidNames> list_hid_names() {
  const std::scoped_lock lock{hidapi_mutex()};
  const std::unique_ptr<hid_device_info, decltype(&hid_free_enumeration)> list{
      hid_enumerate(0, 0), hid_free_enumeration};
  std::map<std::string, HidNames> names;
  for (const hid_device_info* info = list.get(); info != nullptr; info = info->next) {
    if (info->path == nullptr) continue;
    names[info->path] = {narrow(info->manufacturer_string), narrow(info->product_string),
                         narrow(info->serial_number)};
  }
  return names;
}

}  // namespace detent::platform
