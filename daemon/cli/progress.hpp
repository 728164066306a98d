#pragma once

#include <condition_variable>
#include <mutex>
#include <string>
#include <thread>

namespace detent::cli {

// Says on standard error how work is going, once it has taken a second: in place on a terminal, and
// otherwise a line every ten seconds.
class Progress {
 public:
  explicit Progress(std::string doing);
  ~Progress();
  void set(std::string doing);

 private:
  void report();

  std::mutex mutex_;
  std::condition_variable finished_;
  bool is_finished_ = false;
  std::string doing_;
  std::thread thread_;
};

}  // namespace detent::cli
