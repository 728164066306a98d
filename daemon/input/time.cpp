#include "input/time.hpp"

// g++ 12 sees an uninitialised variable in this library's parser where there is none.
#pragma GCC diagnostic ignored "-Wpragmas"
#pragma GCC diagnostic ignored "-Wunknown-warning-option"
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#include <date/date.h>

#include <algorithm>
#include <sstream>

#include "input/text.hpp"

namespace detent::input {
namespace {

namespace chrono = std::chrono;

// Whether all of the text fits the pattern. The library also takes "2026-3-1" for a date, so
// callers check that what was read is written the same way again.
bool read(std::string_view text, const char* pattern, UtcTime& time, chrono::minutes& offset) {
  std::istringstream stream{std::string{text}};
  date::from_stream(stream, pattern, time, static_cast<std::string*>(nullptr), &offset);
  return !stream.fail() && stream.peek() == EOF;
}

}  // namespace

std::string format_day(LocalDay day) {
  return date::format("%F", chrono::sys_days{day.time_since_epoch()});
}

std::string format_time(UtcTime time) {
  return date::format("%FT%TZ", chrono::floor<chrono::seconds>(time));
}

std::string format_exact_time(UtcTime time) { return date::format("%FT%TZ", time); }

std::optional<LocalDay> parse_day(std::string_view text) {
  UtcTime midnight;
  chrono::minutes offset{};
  if (text.size() != 10 || !read(text, "%F", midnight, offset)) return std::nullopt;
  const LocalDay day{chrono::floor<chrono::days>(midnight.time_since_epoch())};
  return format_day(day) == text ? std::optional{day} : std::nullopt;
}

std::optional<UtcTime> parse_time(std::string_view text) {
  constexpr std::size_t end_of_seconds = 19;
  constexpr std::size_t end_of_microseconds = 26;
  std::string plain = lower_case(text);
  if (plain.ends_with('z')) plain.replace(plain.size() - 1, 1, "+00:00");
  const std::size_t zone = plain.find_first_not_of(".0123456789", end_of_seconds);
  if (zone == std::string::npos || plain.size() - zone != 6 || !parse_day(text.substr(0, 10)))
    return std::nullopt;
  // The library converts an unset number if the time of day or the zone is not made of digits.
  std::string shape = plain.substr(10, 9) + plain.substr(zone + 1);
  std::ranges::replace_if(
      shape, [](char c) { return c >= '0' && c <= '9'; }, '0');
  if (shape != "t00:00:0000:00") return std::nullopt;
  if (zone > end_of_microseconds) plain.erase(end_of_microseconds, zone - end_of_microseconds);

  UtcTime time;
  chrono::minutes offset{};
  const bool is_right =
      read(plain, "%Ft%T%Ez", time, offset) && chrono::abs(offset) < chrono::days{1} &&
      plain.starts_with(lower_case(format_time(time + offset)).substr(0, end_of_seconds)) &&
      plain.ends_with(date::format("%R", chrono::abs(offset))) &&
      parse_day(format_time(time).substr(0, 10));  // the offset may lead past the year 9999
  return is_right ? std::optional{time} : std::nullopt;
}

}  // namespace detent::input
