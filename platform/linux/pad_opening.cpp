#include "platform/linux/pad_opening.hpp"

#include <algorithm>
#include <set>
#include <system_error>
#include <vector>

namespace detent::platform {
namespace {

namespace fs = std::filesystem;

// Empty for a folder that is gone, or is another user's.
std::vector<fs::path> paths_in(const fs::path& folder) {
  std::vector<fs::path> paths;
  std::error_code error;
  for (fs::directory_iterator entry{folder, error}; !error && entry != end(entry);
       entry.increment(error))
    paths.push_back(entry->path());
  return paths;
}

fs::path target_of(const fs::path& link) {
  std::error_code gone;
  return fs::read_symlink(link, gone);
}

bool is_any_open(const std::set<fs::path>& nodes) {
  return std::ranges::any_of(paths_in("/proc"), [&nodes](const fs::path& process) {
    return std::ranges::any_of(paths_in(process / "fd"), [&nodes](const fs::path& descriptor) {
      return nodes.contains(target_of(descriptor));
    });
  });
}

}  // namespace

bool would_opening_restart(const fs::path& node, const fs::path& input_class) {
  const fs::path pad = input_class / node.filename() / "device";
  if (target_of(pad / "device/driver").filename() != "xpad") return false;
  // Older games open its joystick node instead.
  std::set<fs::path> nodes{node};
  for (const fs::path& entry : paths_in(pad)) {
    if (entry.filename().string().starts_with("js"))
      nodes.insert(node.parent_path() / entry.filename());
  }
  return !is_any_open(nodes);
}

}  // namespace detent::platform
