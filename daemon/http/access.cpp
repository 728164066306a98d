#include "http/access.hpp"

#include <algorithm>

#include "input/text.hpp"

namespace detent::http {
namespace {

bool is_loopback(std::string_view host) {
  for (const std::string_view name : {"127.0.0.1", "localhost", "[::1]"}) {
    if (!host.starts_with(name)) continue;
    const std::string_view rest = host.substr(name.size());
    return rest.empty() ||
           (rest[0] == ':' && rest.find_first_not_of("0123456789", 1) == std::string_view::npos);
  }
  return false;
}

}  // namespace

std::optional<api::Response> refuse_stranger(std::string_view host,
                                             std::optional<std::string_view> origin) {
  const std::string name = input::lower_case(host);
  if (!is_loopback(name)) {
    return api::problem(403, "The Host header must be 127.0.0.1 or localhost.");
  }
  if (origin && input::lower_case(*origin) != "http://" + name) {
    return api::problem(403, "Only Detent's own dashboard may call it from a browser.");
  }
  return std::nullopt;
}

api::Response refuse_other_account() {
  return api::problem(403,
                      "This Detent belongs to another account on this computer. To see your own, "
                      "run: detent open");
}

std::string token_in_authorization(std::string_view header) {
  constexpr std::string_view scheme = "bearer ";
  if (input::lower_case(header.substr(0, scheme.size())) != scheme) return "";
  return std::string{input::trimmed(header.substr(scheme.size()))};
}

std::string token_in_protocols(std::string_view header) {
  constexpr std::string_view prefix = "bearer.";
  const std::size_t start = header.find(prefix);
  if (start == std::string_view::npos) return "";
  header.remove_prefix(start + prefix.size());
  return std::string{input::trimmed(header.substr(0, header.find(',')))};
}

}  // namespace detent::http
