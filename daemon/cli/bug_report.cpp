#include "cli/bug_report.hpp"

#include <fmt/format.h>

#include <fstream>
#include <sstream>

#include "cli/ask.hpp"
#include "cli/saved_file.hpp"
#include "cli/terminal.hpp"
#include "input/text.hpp"
#include "platform/files.hpp"
#include "platform/input_source.hpp"
#include "platform/system.hpp"

namespace detent::cli {
namespace {

// All of it but the rows of events, of which a few show what they are like.
void show_report(const std::string& report, std::FILE* stream) {
  constexpr int rows_shown = 4;
  std::istringstream lines{report + "#"};
  int rows = 0;
  for (std::string line; std::getline(lines, line);) {
    const bool is_row = !line.starts_with('#');
    if (!is_row && rows > rows_shown)
      fmt::print(stream, "(and {} more rows like these)\n", rows - rows_shown);
    rows = is_row ? rows + 1 : 0;
    if (rows <= rows_shown && !lines.eof()) fmt::print(stream, "{}\n", line);
  }
  std::fflush(stream);
}

}  // namespace

service::SystemDetails look_around(const DataFolder& folder, bool is_demo) {
  constexpr std::size_t most_lines = 100;
  service::SystemDetails found{platform::about_system()};
  if (!is_demo) found.attached = platform::list_devices();
  std::ifstream log{folder.log()};
  for (std::string line; std::getline(log, line);) {
    if (found.log.size() == most_lines) found.log.erase(found.log.begin());
    found.log.push_back(line);
  }
  return found;
}

int write_bug_report(const CommonOptions& common, const std::string& file,
                     const std::string& device) {
  const DataFolder folder{common.data_dir, false};
  platform::prepare_private_folder(folder.path());
  std::ostringstream report;
  ask(folder, "GET",
      device.empty() ? "/bug-report" : "/devices/" + device_id(folder, device) + "/bug-report",
      {.download = &report});
  if (file == "-" || (file.empty() && !common.json && !platform::is_terminal(stdout))) {
    say(input::trimmed(report.view()));
    return done;
  }
  const std::string name = file.empty() ? "detent-report.txt" : file;
  show_report(report.str(), common.json ? stderr : stdout);
  if (platform::is_terminal(stdin) && !is_answered_yes(fmt::format("Save this as {}?", name)))
    throw std::runtime_error{"nothing was saved"};
  const std::filesystem::path path = platform::path_of(name);
  save_file(folder, path, [&report](std::ostream& text) { text << report.view(); });
  say_written(common, folder, path);
  return done;
}

}  // namespace detent::cli
