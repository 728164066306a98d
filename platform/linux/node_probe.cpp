#include "platform/linux/node_probe.hpp"

#include <linux/input.h>
#include <sys/ioctl.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>

#include "platform/linux/clone.hpp"
#include "platform/linux/node_codes.hpp"

namespace detent::platform {

using input::Grabbed;

NodeProbe::NodeProbe(const std::string& path)
    : node_{open(path.c_str(), O_RDWR | O_NONBLOCK | O_CLOEXEC)} {
  const input_mask no_types{};
  if (node_) ioctl(node_.get(), EVIOCSMASK, &no_types);
}

Grabbed NodeProbe::state() const {
  if (!node_) return Grabbed::unknown;
  std::array<input_event, 16> heard{};
  while (read(node_.get(), heard.data(), sizeof heard) > 0) {
  }
  const std::array<input_event, 2> frame{{{{}, EV_SYN, SYN_CONFIG}, {{}, EV_SYN, SYN_REPORT}}};
  if (write(node_.get(), frame.data(), sizeof frame) < 0) return Grabbed::unknown;
  if (read(node_.get(), heard.data(), sizeof heard) > 0) return Grabbed::no;
  return errno == EAGAIN ? Grabbed::yes : Grabbed::unknown;
}

bool NodeProbe::has_key_down() const {
  CodeBits down{};
  ioctl(node_.get(), EVIOCGKEY(bitmap_bytes), down.data());
  return down != CodeBits{};
}

VirtualDevices VirtualDevices::find() {
  VirtualDevices found;
  std::error_code gone;
  for (std::filesystem::directory_iterator entry{"/sys/devices/virtual/input", gone};
       !gone && entry != end(entry); entry.increment(gone)) {
    std::string name;
    std::string phys;
    if (!std::getline(std::ifstream{entry->path() / "name"}, name)) continue;
    std::getline(std::ifstream{entry->path() / "phys"}, phys);
    if (phys.starts_with(clone_mark)) {
      found.relayed_nodes.insert(phys.substr(phys.rfind(' ') + 1));
      continue;
    }
    found.has_others = true;
    const input::Remapper* remapper = input::remapper_behind(name);
    if (remapper != nullptr && remapper->way != input::Remapper::Way::diverts)
      found.remappers.insert(remapper);
  }
  return found;
}

std::vector<Grabbed> probe_nodes(const std::vector<std::string>& paths) {
  std::vector<Grabbed> states(paths.size(), Grabbed::no);
  const VirtualDevices before = VirtualDevices::find();
  if (!before.has_others) return states;
  std::ranges::transform(paths, states.begin(), [&before](const std::string& path) {
    if (before.relayed_nodes.contains(path)) return Grabbed::by_repair;
    const Grabbed state = NodeProbe{path}.state();
    // A repair may have begun since.
    const bool is_ours =
        state == Grabbed::yes && VirtualDevices::find().relayed_nodes.contains(path);
    return is_ours ? Grabbed::by_repair : state;
  });
  return states;
}

}  // namespace detent::platform
