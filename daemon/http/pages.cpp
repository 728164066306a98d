#include "http/pages.hpp"

namespace detent::http {
namespace {

const char* type_of(std::string_view name) {
  if (name.ends_with(".js")) return "text/javascript; charset=utf-8";
  if (name.ends_with(".css")) return "text/css; charset=utf-8";
  if (name.ends_with(".svg")) return "image/svg+xml";
  return "text/html; charset=utf-8";
}

}  // namespace

api::Response serve_page(const api::Request& request) {
  const std::string path = request.target.substr(0, request.target.find('?'));
  for (const EmbeddedFile& file : dashboard_files()) {
    if ((path == "/" ? "/index.html" : path) != "/" + std::string{file.name}) continue;
    if (request.method == "GET") return {200, type_of(file.name), std::string{file.content}};
    api::Response refusal = api::problem(405, "A page takes GET.");
    refusal.headers["Allow"] = "GET, HEAD";
    return refusal;
  }
  return api::problem(404, "There is no such page. The dashboard is at /.");
}

}  // namespace detent::http
