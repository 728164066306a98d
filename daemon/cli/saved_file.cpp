#include "cli/saved_file.hpp"

#include <fstream>
#include <nlohmann/json.hpp>

#include "cli/terminal.hpp"
#include "platform/files.hpp"

namespace detent::cli {

namespace fs = std::filesystem;

void save_file(const DataFolder& folder, const fs::path& path,
               const std::function<void(std::ostream&)>& write) {
  if (fs::exists(path) && fs::equivalent(path, folder.database()))
    throw std::runtime_error{"that file is the database itself"};
  const fs::path draft = fs::path{path} += ".part";
  std::error_code absent;
  fs::remove(draft, absent);
  try {
    platform::create_private_file(draft);
    std::ofstream file{draft, std::ios::binary};
    write(file);
    file.close();
    if (!file) throw std::runtime_error{"cannot write " + path.string() + ". Is its disk full?"};
    fs::rename(draft, path);
  } catch (const std::runtime_error& /*error*/) {
    fs::remove(draft, absent);
    throw;
  }
}

void say_written(const CommonOptions& common, const DataFolder& folder, const fs::path& path) {
  folder.note_copy(path);
  common.json ? say_json({{"written", path.string()}}) : say("Wrote " + path.string());
}

}  // namespace detent::cli
