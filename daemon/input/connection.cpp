#include "input/connection.hpp"

#include <algorithm>

#include "input/known_models.hpp"
#include "input/text.hpp"

namespace detent::input {

std::string_view plug_of(std::string_view port) {
  const std::size_t last = port.find_last_of("-:");
  const bool has_slot = port.starts_with("usb-") && port[last] == ':';
  return has_slot ? port.substr(0, last) : port;
}

ConnectedBy connected_by(const Identity& identity, std::string_view name) {
  // Linux gives the adapter's address as the port of a Bluetooth device.
  constexpr std::string_view address = "00:00:00:00:00:00";
  const std::string& port = identity.port;
  if (port.size() == address.size() && std::ranges::count(port, ':') == 5)
    return ConnectedBy::bluetooth;
  if (plug_of(port) != port || hints_in(name).receiver ||
      lower_case(name).find("wireless") != std::string::npos)
    return ConnectedBy::receiver;
  return port.starts_with("usb-") ? ConnectedBy::cable : ConnectedBy::unknown;
}

ConnectedBy connected_by(const AttachedDevice& device) {
  return device.is_bluetooth ? ConnectedBy::bluetooth
                             : connected_by(device.identity, device.description.name);
}

}  // namespace detent::input
