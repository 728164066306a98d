#include "tests/kernel/rig.hpp"

#include <fcntl.h>
#include <grp.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>
#include <sstream>
#include <thread>

#include "http/client.hpp"

namespace detent::test {

using namespace std::chrono_literals;

namespace {

constexpr std::uint16_t port = 7417;

std::vector<Json> listed_devices() {
  return Json::parse(run({"detent", "devices", "--json"}).output);
}

}  // namespace

void wait_for(const std::string& what, const std::function<bool()>& is_true) {
  const auto deadline = std::chrono::steady_clock::now() + 60s;
  while (!is_true()) {
    if (std::chrono::steady_clock::now() > deadline) throw std::runtime_error{"never saw " + what};
    std::this_thread::sleep_for(50ms);
  }
}

std::string read_file(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream{path}.rdbuf();
  return text.str();
}

Process::Process(std::vector<std::string> command, uid_t as, const std::string& input) {
  static int count = 0;
  log_ = "/tmp/output-" + std::to_string(++count);
  const std::string input_path = log_ + ".in";
  std::ofstream{input_path} << input;
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (std::string& word : command) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  const std::array<const char*, 4> environment{"PATH=/usr/bin:/bin", "HOME=/home/user",
                                               "DBUS_SESSION_BUS_ADDRESS=unix:path=/tmp/bus"};

  pid_ = fork();
  if (pid_ != 0) return;
  dup2(open(input_path.c_str(), O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  dup2(open(log_.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600), STDOUT_FILENO);
  dup2(STDOUT_FILENO, STDERR_FILENO);
  setpgid(0, 0);  // as a shell does, so that Ctrl-Z can stop it
  if (setgroups(0, nullptr) == 0 && setgid(as) == 0 && setuid(as) == 0) {
    execvpe(arguments[0], arguments.data(), const_cast<char* const*>(environment.data()));
  }
  _exit(127);
}

// A process that hangs is killed, and its status then says so.
int Process::wait() {
  const auto deadline = std::chrono::steady_clock::now() + 5min;
  for (int status = 0; !status_; std::this_thread::sleep_for(2ms)) {
    if (std::chrono::steady_clock::now() > deadline) kill(pid_, SIGKILL);
    const pid_t ended = waitpid(pid_, &status, WNOHANG);
    if (ended < 0) return -1;
    if (ended == pid_) status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  }
  return *status_;
}

int Process::stop() {
  if (!status_) kill(pid_, SIGTERM);
  return wait();
}

Outcome run(std::vector<std::string> command, uid_t as, const std::string& input) {
  Process process{std::move(command), as, input};
  const int status = process.wait();
  return {status, process.output()};
}

Outcome try_to_permit(const std::vector<std::string>& arguments, const std::string& input) {
  std::vector<std::string> command{"detent", "permit"};
  command.insert(command.end(), arguments.begin(), arguments.end());
  return run(command, root, input);
}

Outcome permit(const std::vector<std::string>& arguments, const std::string& input) {
  Outcome outcome = try_to_permit(arguments, input);
  if (outcome.status != 0) throw std::runtime_error{"detent permit failed: " + outcome.output};
  return outcome;
}

void permit_model(const std::string& model) {
  wait_for(model + " be listed", [&model] {
    return std::ranges::any_of(listed_devices(),
                               [&model](const Json& device) { return device["model"] == model; });
  });
  permit({model, "--yes"});
}

Json listed(const std::string& name) {
  for (const Json& device : listed_devices()) {
    if (device["name"] == name) return device;
  }
  throw std::runtime_error{name + " is not listed"};
}

bool can_open(const std::string& name) {
  return run({"head", "-c", "0", listed(name)["node"]}).status == 0;
}

Daemon::Daemon() {
  std::filesystem::remove_all(data_folder);
  permit({"--undo"});
  start();
}

void Daemon::start(bool with_tray) {
  std::vector<std::string> command{"detent", "run", "--no-browser"};
  if (!with_tray) command.emplace_back("--no-tray");
  process_.emplace(command);
  wait_for("the daemon start",
           [this] { return process_->output().find("Dashboard: ") != std::string::npos; });
}

Json Client::get(const std::string& route) const { return call("GET", route, {}); }

Json Client::call(const std::string& method, const std::string& route, const Json& body) const {
  const api::Response response =
      http::fetch(port, {method, "/api/v1" + route, read_file(std::string{data_folder} + "/token"),
                         body.is_null() ? "" : body.dump()});
  if (response.status >= 400) throw std::runtime_error{route + ": " + response.body};
  return Json::parse(response.body, nullptr, false);
}

std::vector<Json> Client::devices(const std::string& name) const {
  std::vector<Json> named = get("/devices");
  std::erase_if(named, [&name](const Json& device) { return device["name"] != name; });
  return named;
}

Json Client::await(const std::string& name, const std::string& capture) const try {
  std::vector<Json> named;
  wait_for(name + " be " + capture, [&] {
    named = devices(name);
    return named.size() == 1 && named[0]["capture"] == capture;
  });
  return named[0];
} catch (const std::runtime_error& error) {
  throw std::runtime_error{error.what() + ("\n" + get("/devices").dump()) + "\n" +
                           run({"detent", "devices"}).output +
                           read_file(std::string{data_folder} + "/detent.log")};
}

Json Client::await_notches(const Json& device, int notches) const {
  Json wheel;
  wait_for(std::to_string(notches) + " notches", [&] {
    wheel = get("/devices/" + device["id"].dump())["health"][0];
    return wheel["uses"] == notches;
  });
  return wheel;
}

}  // namespace detent::test
