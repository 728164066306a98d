#include "cli/ask.hpp"

#include <fstream>

#include "api/api.hpp"
#include "api/sign_in.hpp"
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
  wiring::Services services{
      loop, folder.database(), {.may_import_repairs = platform::traits.needs_consent_to_repair}};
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

}  // namespace detent::cli
