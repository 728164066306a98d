#include "api/views/anonymiser.hpp"

#include <algorithm>
#include <cctype>

#include "input/text.hpp"

namespace detent::api {
namespace {

constexpr std::string_view for_serial = "(serial)";

// A secret of up to three letters would match in many ordinary words, so it must stand alone.
std::string without(const std::string& text, const std::string& secret, std::string_view stand_in) {
  const std::string lower = input::lower_case(text);
  const auto is_in_word = [&lower](std::size_t at) {
    return at < lower.size() && std::isalnum(static_cast<unsigned char>(lower[at])) != 0;
  };
  std::string result;
  for (std::size_t at = 0; at < text.size();) {
    const bool is_found =
        lower.compare(at, secret.size(), secret) == 0 &&
        (secret.size() > 3 || (!is_in_word(at - 1) && !is_in_word(at + secret.size())));
    result += is_found ? stand_in : std::string_view{text}.substr(at, 1);
    at += is_found ? secret.size() : 1;
  }
  return result;
}

// A Bluetooth address has twelve digits, and Windows puts it into the path of a node.
std::string without_addresses(std::string text) {
  constexpr const char* digits = "0123456789abcdefABCDEF:";
  for (std::size_t at = 0; (at = text.find_first_of(digits, at)) != std::string::npos;) {
    const std::string run = text.substr(at, text.find_first_not_of(digits, at) - at);
    const bool is_address = std::ssize(run) - std::ranges::count(run, ':') >= 12;
    if (is_address) text.replace(at, run.size(), for_serial);
    at += is_address ? for_serial.size() : run.size();
  }
  return text;
}

}  // namespace

Anonymiser::Anonymiser(const service::SystemDetails& system_details,
                       const std::vector<service::Device>& devices) {
  const auto add = [this](std::string_view secret, std::string_view stand_in) {
    if (!secret.empty() && secret != "/")
      secrets_.emplace_back(input::lower_case(secret), stand_in);
  };
  add(system_details.about.home, "~");
  add(system_details.about.user, "(user)");
  // Bluetooth names a device after its owner, as in "Anna's Mouse".
  const auto add_owner = [&add](std::string_view name) {
    for (const std::string_view ending : {"'s ", "’s "}) {
      if (const std::size_t at = name.find(ending); at != std::string_view::npos)
        add(name.substr(0, at + ending.size()), "");
    }
  };
  for (const input::AttachedDevice& device : system_details.attached) {
    add_owner(device.description.name);
    add(device.identity.serial, for_serial);
  }
  for (const service::Device& device : devices) {
    add_owner(device.description.name);
    for (const input::Identity& identity : device.identities) add(identity.serial, for_serial);
  }
  // One may be a part of another, as the user's name is of the home folder.
  std::ranges::sort(secrets_, std::greater{}, [](const auto& one) { return one.first.size(); });
}

std::string Anonymiser::text(std::string_view given) const {
  std::string result = input::printable(given);
  for (const auto& [secret, stand_in] : secrets_) result = without(result, secret, stand_in);
  return without_addresses(result);
}

std::string Anonymiser::log_line(std::string line) const {
  if (const std::size_t first = line.find('"'), last = line.rfind('"'); first < last)
    line.replace(first, last - first + 1, "(a device)");
  return text(line);
}

}  // namespace detent::api
