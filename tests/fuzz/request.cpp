// Routes, queries, bodies and the tests' scorers. Each line is one request: METHOD TARGET BODY. A $
// in a target stands for the id of what was created last.
//
// Starting the services takes as long as a hundred requests, so many inputs share them. All that
// they have been sent is kept in the file that REQUEST_LOG names, which is an input itself, and the
// one that shows a failure again.

#include <fstream>
#include <nlohmann/json.hpp>
#include <sstream>

#include "api/api.hpp"
#include "api/sign_in.hpp"
#include "tests/support/manual_loop.hpp"
#include "tests/support/scratch.hpp"
#include "wiring/services.hpp"

namespace detent::test {
namespace {

class SharedDaemon {
 public:
  SharedDaemon() {
    services_.monitoring.on_devices(
        {{.handle = 1, .identity = {"0000:0001"}, .description = {.has_wheel = true}},
         {.handle = 2,
          .identity = {"0000:0002"},
          .description = {.kind = input::DeviceKind::keyboard}}});
    if (const char* path = std::getenv("REQUEST_LOG"))  // NOLINT(concurrency-mt-unsafe)
      log_.open(path);
  }

  void send(const std::string& line) {
    api::Request request;
    std::istringstream words{line};
    if (!(words >> request.method >> request.target)) return;
    std::getline(words, request.body);
    log_ << line << '\n' << std::flush;
    ++requests_;
    if (const std::size_t at = request.target.find('$'); at != std::string::npos)
      request.target.replace(at, 1, last_id_);
    request.target.insert(0, api::api_root);
    bool is_answered = false;
    api_.handle(request, [&](const api::Response& response) {
      if (response.status == 500) __builtin_trap();
      if (response.status == 201) last_id_ = nlohmann::json::parse(response.body)["id"].dump();
      is_answered = true;
    });
    loop_.run_until(is_answered);
  }

  // By then its devices may be gone, or hidden behind ever more new ones.
  [[nodiscard]] bool is_used_up() const { return requests_ > 2000; }

 private:
  Scratch scratch_;
  ManualLoop loop_;
  wiring::Services services_{
      loop_, scratch_.database(), {.open_reports = [](const auto&) { return nullptr; }}};
  api::SignIn sign_in_{"", loop_, [] { return "code"; }};
  api::Api api_{services_.routes(), services_.journal, sign_in_};
  std::ofstream log_;
  std::string last_id_ = "1";
  int requests_ = 0;
};

}  // namespace
}  // namespace detent::test

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static std::optional<detent::test::SharedDaemon> daemon;
  if (!daemon || daemon->is_used_up()) daemon.emplace();
  std::istringstream lines{std::string{data, data + size}};
  for (std::string line; std::getline(lines, line);) daemon->send(line);
  return 0;
}
