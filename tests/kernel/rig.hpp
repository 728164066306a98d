#pragma once

#include <sys/types.h>

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "api/message.hpp"

namespace detent::test {

using api::Json;

inline constexpr uid_t user = 1000;
inline constexpr uid_t root = 0;
inline constexpr const char* data_folder = "/home/user/.local/share/detent";

// Throws if it does not come true. The limit is there to end a hang, not to time anything.
void wait_for(const std::string& what, const std::function<bool()>& is_true);

std::string read_file(const std::string& path);

// Stopped with SIGTERM when destroyed.
class Process {
 public:
  explicit Process(std::vector<std::string> command, uid_t as = user,
                   const std::string& input = "");
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process() { stop(); }

  [[nodiscard]] pid_t pid() const { return pid_; }
  [[nodiscard]] std::string output() const { return read_file(log_); }
  int wait();
  int stop();

 private:
  pid_t pid_ = 0;
  std::string log_;
  std::optional<int> status_;
};

struct Outcome {
  int status = 0;
  std::string output;
};
Outcome run(std::vector<std::string> command, uid_t as = user, const std::string& input = "");

// The user's daemon, through its API.
class Client {
 public:
  [[nodiscard]] Json get(const std::string& route) const;
  Json call(const std::string& method, const std::string& route, const Json& body) const;

  // Those with this name.
  [[nodiscard]] std::vector<Json> devices(const std::string& name) const;

  // The one device with this name, once it is in that state.
  Json await(const std::string& name, const std::string& capture) const;

  // The device's wheel, once it has counted just so many notches.
  Json await_notches(const Json& device, int notches) const;
};

// `detent run` as an ordinary user, with no history and no access to begin with.
class Daemon : public Client {
 public:
  Daemon();

  void start(bool with_tray = false);
  int stop() { return process_->stop(); }
  [[nodiscard]] const Process& process() const { return *process_; }

 private:
  std::optional<Process> process_;
};

// `sudo detent permit`
Outcome try_to_permit(const std::vector<std::string>& arguments, const std::string& input = "");

// The same, but it throws with the command's output if that fails.
Outcome permit(const std::vector<std::string>& arguments = {}, const std::string& input = "");

// Waits until a device of this model is listed, and then permits it with consent to its keys.
void permit_model(const std::string& model);

// A device as `detent devices` sees it for the user.
Json listed(const std::string& name);

// Whether the user can open its node.
bool can_open(const std::string& name);

}  // namespace detent::test
