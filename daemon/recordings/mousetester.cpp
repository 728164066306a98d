// A description, the CPI, then "xCount,yCount,Time (ms)" with or without ",buttonflags". Old
// versions write a decimal comma between comma separators, so a row may have one field too many.
// MousePlotter has "eventTime (ms),userTime (ms)" for the time, and perhaps ",timestampSource".

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "input/text.hpp"
#include "recordings/fields.hpp"
#include "recordings/format.hpp"
#include "recordings/scanner.hpp"

namespace detent::recordings {
namespace {

bool is_header(std::string_view lower) {
  return contains(lower, "xcount") && contains(lower, "time");
}

char separator_in(std::string_view line) {
  const std::size_t other = line.find_first_of(";\t|");
  return other != std::string_view::npos ? line[other] : ',';
}

bool is_whole(std::string_view field) {
  return field.find_first_of(".,") == std::string_view::npos;
}

bool is_from_mousetester(std::string_view line) {
  std::vector<std::string_view> fields;
  split_row(line, separator_in(line), fields);
  if (fields.size() == 5) fields.pop_back();  // which may be a word
  return is_header(line) ||
         (fields.size() >= 3 && fields.size() <= 4 && is_whole(fields[0]) && is_whole(fields[1]) &&
          std::ranges::all_of(fields, [](auto field) { return parse_number(field).has_value(); }));
}

bool recognises_mouseplotter(std::string_view line) {
  return is_header(line) && contains(line, "eventtime");
}

// Without their header, rows of numbers pass for a mouse's only if they behave like a mouse's.
class Resemblance {
 public:
  void add(input::Duration at, double x, double y) {
    using namespace std::chrono_literals;
    const input::Duration interval = at - std::exchange(at_, at);
    const bool is_steady = interval >= 100us && interval <= 17ms &&
                           std::chrono::abs(interval - interval_) < interval / 4;
    // A column that counts the rows, or that holds years, is no movement.
    const bool is_movement = std::max(std::abs(x), std::abs(y)) < 500 && x != x_ + 1 && y != y_ + 1;
    ++rows_;
    if (is_steady) ++steady_;
    if (is_movement) ++movements_;
    has_fine_times_ = has_fine_times_ || at % 1ms != 0ms;
    interval_ = interval;
    x_ = x;
    y_ = y;
  }

  [[nodiscard]] bool is_close() const {
    return rows_ >= 10 && has_fine_times_ && 3 * steady_ > rows_ && 3 * movements_ > rows_;
  }

 private:
  std::int64_t rows_ = 0;
  std::int64_t steady_ = 0;
  std::int64_t movements_ = 0;
  bool has_fine_times_ = false;
  input::Duration at_{};
  input::Duration interval_{};
  double x_ = 0;
  double y_ = 0;
};

struct MotionColumns {
  std::size_t count = 3;
  std::size_t x = 0;
  std::size_t y = 1;
  std::size_t time = 2;
  std::size_t flags = 3;  // past the end where there are none
  bool mixes_clocks = false;
};

MotionColumns columns_in(std::string_view header) {
  std::vector<std::string_view> names;
  split_row(header, separator_in(header), names);
  const auto place = [&names](const char* name) {
    const auto found =
        std::ranges::find_if(names, [name](auto one) { return one.starts_with(name); });
    return static_cast<std::size_t>(found - names.begin());
  };
  const MotionColumns columns{
      names.size(),         place("xcount"),
      place("ycount"),      place(contains(header, "eventtime") ? "eventtime" : "time"),
      place("buttonflags"), contains(header, "timestampsource")};
  if (std::max({columns.x, columns.y, columns.time}) == columns.count)
    throw BadLine{"the header needs xCount, yCount and Time (ms)"};
  return columns;
}

class MouseTesterParser final : public Parser {
 public:
  MouseTesterParser(Tracks& tracks, std::span<const std::string> before) : track_{tracks[""]} {
    if (before.empty()) return;
    split_row(before.back(), separator_in(before.back()), fields_);
    has_other_header_ =
        fields_.size() >= 3 && fields_.size() <= 5 && std::ranges::none_of(fields_, [](auto field) {
          return field.empty() || parse_number(field) || contains(field, "(ms)") ||
                 std::ranges::count(field, ' ') > 1;
        });
    const auto cpi = fields_.size() == 1 ? parse_number(fields_[0]) : std::nullopt;
    if (cpi >= 1 && cpi <= highest_cpi) track_.cpi = cpi;
    if (!cpi || before.size() < 2) return;
    const std::string& description = before[before.size() - 2];
    split_row(description, '\0', fields_);
    if (!fields_.empty())
      track_.set_name(fields_[0].substr(0, fields_[0].find_last_not_of(",;\t") + 1));
  }

  bool on_line(std::string_view line) override {
    if (const std::string lower = input::lower_case(line); is_header(lower)) {
      columns_ = columns_in(lower);
      has_header_ = true;
      return false;
    }
    try {
      read_or_keep(line);
    } catch (const BadLine&) {
      finish();  // which has the better explanation if this is some other table
      throw;
    }
    return true;
  }

  void finish() override {
    if (!undecided_.empty()) {
      throw BadLine{
          fmt::format("in rows such as {}, the last field may be decimals or buttons, if they are "
                      "a mouse's at all. {}",
                      quote_field(undecided_[0]), header_advice)};
    }
    if (!has_header_ && (has_other_header_ || !resemblance_.is_close()))
      throw BadLine{fmt::format("this table of numbers does not look like a mouse's reports. {}",
                                header_advice)};
  }

 private:
  static constexpr std::size_t most_undecided = 1000;
  static constexpr double highest_cpi = 100'000;
  static constexpr const char* header_advice =
      "If they are from MouseTester, include its header line, which starts with xCount,yCount";

  void read_or_keep(std::string_view line) {
    if (!columns_) infer_columns(line);
    if (!columns_) {
      undecided_.emplace_back(line);
      if (undecided_.size() > most_undecided) finish();
      return;
    }
    for (const std::string& earlier : std::exchange(undecided_, {})) read_row(earlier);
    read_row(line);
  }

  // For a fragment without its header.
  void infer_columns(std::string_view line) {
    const char separator = separator_in(line);
    split_row(line, separator, fields_);
    if (fields_.size() > 3 && !is_whole(fields_[3])) {  // MousePlotter's second time
      columns_ = MotionColumns{
          .count = fields_.size(), .flags = fields_.size(), .mixes_clocks = fields_.size() > 4};
    } else if (fields_.size() != 4 || separator != ',' || !is_whole(fields_[2])) {
      columns_ = MotionColumns{fields_.size() > 3 ? 4U : 3U};
    } else if (fields_[3].size() > 1 && fields_[3].starts_with('0')) {
      columns_ = MotionColumns{};
    }
  }

  static double number_in(std::string_view field, const char* what) {
    const auto value = parse_number(field);
    if (value && std::abs(*value) <= latest_ms) return *value;
    throw BadLine{fmt::format("{} {} is not a number", what, quote_field(field))};
  }

  [[nodiscard]] input::Duration parse_time(std::string_view text) const {
    const input::Duration at{std::llround(1000 * number_in(text, "the time"))};
    // Where MousePlotter lacks the kernel's time it gives a later one, which the next may precede.
    const std::chrono::milliseconds slack{columns_->mixes_clocks ? 20 : 0};
    if (at + slack < previous_)
      throw BadLine{fmt::format("the time {} is earlier than the row before", quote_field(text)),
                    true};
    return std::max(at, previous_);
  }

  void read_row(std::string_view line) {
    split_row(line, separator_in(line), fields_);
    const MotionColumns& columns = *columns_;
    std::string time{fields_.size() > columns.time ? fields_[columns.time] : ""};
    if (fields_.size() == columns.count + 1) {
      time.append(".").append(fields_[columns.time + 1]);
      fields_.erase(fields_.begin() + static_cast<std::ptrdiff_t>(columns.time));
    }
    const bool has_flags = columns.flags < columns.count;
    const std::size_t needed =
        1 + std::max({columns.x, columns.y, columns.time, has_flags ? columns.flags : 0});
    if (fields_.size() < needed || fields_.size() > columns.count) {
      throw BadLine{fmt::format("expected {} fields, but found {}", columns.count, fields_.size()),
                    fields_.size() < needed};
    }
    const input::Duration at = parse_time(time);
    const double x = number_in(fields_[columns.x], "the count");
    const double y = number_in(fields_[columns.y], "the count");
    resemblance_.add(at, x, y);
    const auto flags =
        has_flags
            ? static_cast<std::int64_t>(number_in(fields_[columns.flags], "the buttons' field"))
            : 0;
    previous_ = at;
    // MouseTester counts upwards.
    if (x != 0 || y != 0) track_.add_motion(at, std::llround(x), -std::llround(y));
    // Raw Input's: a bit for down and one for up, for each of the five buttons.
    for (unsigned bit = 0; bit < 10; ++bit) {
      const auto button =
          static_cast<input::EventType>(static_cast<unsigned>(input::EventType::left) + bit / 2);
      if ((flags >> bit & 1) != 0) track_.add(at, button, bit % 2 == 0 ? 1 : 0);
    }
  }

  Track& track_;
  std::optional<MotionColumns> columns_;
  bool has_header_ = false;
  bool has_other_header_ = false;
  Resemblance resemblance_;
  std::vector<std::string> undecided_;
  std::vector<std::string_view> fields_;
  input::Duration previous_ = input::Duration::min();
};

std::unique_ptr<Parser> make_mousetester_parser(Tracks& tracks,
                                                std::span<const std::string> before) {
  return std::make_unique<MouseTesterParser>(tracks, before);
}

}  // namespace

const Format mousetester{
    "MouseTester",
    "MouseTester does not record which way the wheel turned, so there is no verdict on it.", false,
    is_from_mousetester, make_mousetester_parser};

const Format mouseplotter{
    "MousePlotter",
    "MousePlotter records only movement, so there is no verdict on the wheel or the buttons.",
    false, recognises_mouseplotter, make_mousetester_parser};

}  // namespace detent::recordings
