#pragma once

#include <map>
#include <mutex>
#include <string>

namespace detent::platform {

struct HidNames {
  std::string maker;
  std::string product;
  std::string serial;
};

// hidapi's calls to list, open and close share state, and must not overlap.
std::mutex& hidapi_mutex();

// By hidapi's path for each device. It opens nothing, and needs no access.
std::map<std::string, HidNames> list_hid_names();

}  // namespace detent::platform
