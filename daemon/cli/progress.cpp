#include "cli/progress.hpp"

#include <fmt/format.h>

#include "platform/system.hpp"

namespace detent::cli {

Progress::Progress(std::string doing) : doing_{std::move(doing)}, thread_{[this] { report(); }} {}

Progress::~Progress() {
  {
    const std::scoped_lock lock{mutex_};
    is_finished_ = true;
  }
  finished_.notify_one();
  thread_.join();
}

void Progress::set(std::string doing) {
  const std::scoped_lock lock{mutex_};
  doing_ = std::move(doing);
}

void Progress::report() {
  const bool is_terminal = platform::is_terminal(stderr);
  std::string line;
  std::unique_lock lock{mutex_};
  for (int seconds = 1;
       !finished_.wait_for(lock, std::chrono::seconds{1}, [this] { return is_finished_; });
       ++seconds) {
    line = fmt::format("{:{}}", fmt::format("{} ({} s)", doing_, seconds), line.size());
    if (is_terminal || seconds % 10 == 1)
      std::fputs((line + (is_terminal ? '\r' : '\n')).c_str(), stderr);
  }
  if (is_terminal && !line.empty())
    std::fputs((std::string(line.size(), ' ') + '\r').c_str(), stderr);
}

}  // namespace detent::cli
