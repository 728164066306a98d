#include "cli/ask.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "api/api.hpp"
#include "api/sign_in.hpp"
#include "cli/bug_report.hpp"
#include "cli/daemon_client.hpp"
#include "http/asio_loop.hpp"
#include "platform/files.hpp"
#include "platform/system.hpp"
#include "service/runtime/spool.hpp"
#include "wiring/services.hpp"

namespace detent::cli {
namespace {

std::string ask_here(const DataFolder& folder, api::Request request, const http::Streams& streams) {
  platform::create_private_file(folder.database());
  http::AsioLoop loop{platform::utc_offset};
  wiring::Services services{loop,
                            folder.database(),
                            {.may_import_repairs = platform::traits.needs_consent_to_repair,
                             .system_details = [&folder] { return look_around(folder, false); }}};
  api::SignIn sign_in{request.token = platform::random_secret(), loop, platform::random_secret};
  api::Api api{services.routes(), services.journal, sign_in};
  std::optional<api::Response> response;
  request.target.insert(0, api::api_root);
  if (streams.upload != nullptr) {
    request.file = services.transfer.new_file();
    std::ofstream file{request.file->file(), std::ios::binary};
    if (streams.upload->peek() != EOF && !(file << streams.upload->rdbuf() << std::flush))
      throw std::runtime_error{"there is no room for it in the data folder"};
  }
  api.handle(request, [&](api::Response answer) {
    response = std::move(answer);
    loop.stop();
  });
  loop.run([&loop] { loop.stop(); });
  if (!response) throw std::runtime_error{"interrupted"};
  if (response->file)
    *streams.download << std::ifstream{response->file->file(), std::ios::binary}.rdbuf();
  return body_of(std::move(*response));
}

}  // namespace

std::string ask(const DataFolder& folder, const std::string& method, const std::string& route,
                const http::Streams& streams, const std::string& body) {
  while (true) {
    if (const auto lock = platform::try_lock(folder.lock()))
      return ask_here(folder, {method, route, "", body}, streams);
    if (const auto daemon = DaemonClient::find(folder))
      return daemon->fetch(method, route, body, streams);
  }
}

std::string device_id(const DataFolder& folder, const std::string& given) {
  std::vector<std::string> matches;
  std::vector<std::string> choices;
  for (const api::Json& device : api::Json::parse(ask(folder, "GET", "/devices"))) {
    const auto is_used = [](const api::Json& part) { return part["uses"] > 0; };
    const bool is_mouse =
        device["kind"] == "mouse" && std::ranges::any_of(device["health"], is_used);
    const std::string id = device["id"].dump();
    if (is_mouse || !given.empty())
      choices.push_back(fmt::format("{} ({})", id, device["name"].get<std::string>()));
    if (given.empty() ? is_mouse : given == id || device["name"] == given) matches.push_back(id);
  }
  if (matches.size() == 1) return matches.front();
  if (!given.empty()) {
    throw std::runtime_error{
        fmt::format("{} device has the name or number \"{}\". There are: {}",
                    matches.empty() ? "no" : "more than one", given,
                    choices.empty() ? "none yet" : fmt::format("{}", fmt::join(choices, ", ")))};
  }
  if (choices.empty())
    throw std::runtime_error{"no mouse has been used yet, and keys are never exported"};
  throw std::runtime_error{
      fmt::format("choose one mouse with --device: {}", fmt::join(choices, ", "))};
}

}  // namespace detent::cli
