#include "input/time.hpp"

#include <charconv>
#include <cstdio>

namespace detent::input {

namespace chrono = std::chrono;

std::string format_day(LocalDay day) {
  const chrono::year_month_day date{day};
  std::string text(16, '\0');
  const int length =
      std::snprintf(text.data(), text.size(), "%04d-%02u-%02u", static_cast<int>(date.year()),
                    static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()));
  text.resize(static_cast<std::size_t>(length));
  return text;
}

std::string format_time(UtcTime time) {
  const auto day = chrono::floor<chrono::days>(time);
  const chrono::hh_mm_ss clock{chrono::floor<chrono::seconds>(time - day)};
  std::string text(40, '\0');
  const int length = std::snprintf(
      text.data(), text.size(), "T%02d:%02d:%02dZ", static_cast<int>(clock.hours().count()),
      static_cast<int>(clock.minutes().count()), static_cast<int>(clock.seconds().count()));
  text.resize(static_cast<std::size_t>(length));
  return format_day(LocalDay{day.time_since_epoch()}) + text;
}

std::optional<LocalDay> parse_day(std::string_view text) {
  if (text.size() != 10 || text[4] != '-' || text[7] != '-') return std::nullopt;
  const auto read = [text](std::size_t from, std::size_t digits, unsigned& value) {
    const char* end = text.data() + from + digits;
    return std::from_chars(text.data() + from, end, value).ptr == end;
  };
  unsigned year = 0;
  unsigned month = 0;
  unsigned day = 0;
  if (!read(0, 4, year) || !read(5, 2, month) || !read(8, 2, day)) return std::nullopt;
  const auto date = chrono::year{static_cast<int>(year)} / chrono::month{month} / chrono::day{day};
  if (!date.ok()) return std::nullopt;
  return LocalDay{date};
}

std::string format_exact_time(UtcTime time) {
  const auto fraction = time - chrono::floor<chrono::seconds>(time);
  std::string text = format_time(time);
  return text.insert(text.size() - 1, "." + std::to_string(1'000'000 + fraction.count()).substr(1));
}

std::optional<UtcTime> parse_time(std::string_view text) {
  const auto day = parse_day(text.substr(0, 10));
  if (!day || (text.size() != 20 && text.size() != 27)) return std::nullopt;
  const auto read = [text](std::size_t from, std::size_t digits) {
    unsigned value = 0;
    if (from + digits < text.size())
      std::from_chars(text.data() + from, text.data() + from + digits, value);
    return value;
  };
  const UtcTime time{day->time_since_epoch() + chrono::hours{read(11, 2)} +
                     chrono::minutes{read(14, 2)} + chrono::seconds{read(17, 2)} +
                     Duration{read(20, 6)}};
  // Whatever was wrong with the text keeps it from coming back the same.
  if (text != format_time(time) && text != format_exact_time(time)) return std::nullopt;
  return time;
}

}  // namespace detent::input
