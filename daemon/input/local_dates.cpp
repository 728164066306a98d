#include "input/local_dates.hpp"

#include <chrono>
#include <clocale>
#include <ctime>
#include <string_view>

#include "input/text.hpp"
#include "input/time.hpp"

namespace detent::input {

std::string with_local_dates(std::string text) {
  const std::string_view locale = std::setlocale(LC_TIME, nullptr);
  if (locale == "C" || locale.starts_with("C.")) return text;
  constexpr std::size_t length = 10;
  for (std::size_t at = 0; at + length <= text.size(); ++at) {
    const bool looks_like_one = text[at + 4] == '-' && (at == 0 || text[at - 1] == ' ');
    const auto day = looks_like_one ? parse_day(text.substr(at, length)) : std::nullopt;
    if (!day || text[at + length] == '-' || text[at + length] == 'T') continue;
    const std::chrono::year_month_day date{*day};
    std::tm fields{};
    fields.tm_year = static_cast<int>(date.year()) - 1900;
    fields.tm_mon = static_cast<int>(static_cast<unsigned>(date.month())) - 1;
    fields.tm_mday = static_cast<int>(static_cast<unsigned>(date.day()));
    fields.tm_wday = static_cast<int>(std::chrono::weekday{*day}.c_encoding());
    std::string local(64, '\0');
    local.resize(std::strftime(local.data(), local.size(), "%x", &fields));
    text.replace(at, length, printable(local));
  }
  return text;
}

}  // namespace detent::input
