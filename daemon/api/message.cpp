#include "api/message.hpp"

#include <nlohmann/json.hpp>

namespace detent::api {
namespace {

std::string_view title_of(int status) {
  switch (status) {
    case 400: return "Bad Request";
    case 401: return "Unauthorized";
    case 403: return "Forbidden";
    case 404: return "Not Found";
    case 405: return "Method Not Allowed";
    case 409: return "Conflict";
    case 413: return "Content Too Large";
    case 426: return "Upgrade Required";
    case 431: return "Request Header Fields Too Large";
    case 503: return "Service Unavailable";
    default: return "Internal Server Error";
  }
}

}  // namespace

std::string to_text(const Json& json, int indent) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

Response json_response(const Json& body, int status) {
  return {status, "application/json", to_text(body)};
}

Response problem(int status, std::string_view detail) {
  Response response{status, "application/problem+json",
                    to_text({{"title", title_of(status)}, {"status", status}, {"detail", detail}})};
  if (status == 401) response.headers["WWW-Authenticate"] = "Bearer";
  return response;
}

}  // namespace detent::api
