#pragma once

#include <map>
#include <string>

namespace detent::platform {

struct HidNames {
  std::string maker;
  std::string product;
  std::string serial;
};

// By hidapi's path for each device. It opens nothing, and needs no access.
std::map<std::string, HidNames> list_hid_names();

}  // namespace detent::platform
