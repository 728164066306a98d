#include "recordings/detent_csv.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include "input/text.hpp"
#include "recordings/fields.hpp"
#include "recordings/format.hpp"

namespace detent::recordings {
namespace {

using input::EventType;

struct Columns {
  char separator = ',';
  std::size_t count = 0;
  std::size_t time = 0;
  std::size_t type = 0;
  std::size_t value = 0;
};

std::optional<Columns> parse_header(std::string_view line) {
  const std::string lower = input::lower_case(line);
  std::vector<std::string_view> fields;
  for (const char separator : {',', ';', '\t', '|'}) {
    split_row(lower, separator, fields);
    const auto column = [&fields](std::string_view name) {
      return static_cast<std::size_t>(std::ranges::find(fields, name) - fields.begin());
    };
    const Columns found{separator, fields.size(), column("time_ms"), column("type"),
                        column("value")};
    if (std::max({found.time, found.type, found.value}) < found.count) return found;
  }
  return std::nullopt;
}

// A spreadsheet's error cell starts with "#", but its row is not a comment.
bool is_spreadsheet_error(std::string_view line) {
  constexpr std::array errors{"#N/A", "#VALUE!", "#REF!", "#DIV/0!", "#NUM!", "#NAME?", "#NULL!"};
  return std::ranges::any_of(errors, [line](const char* error) { return line.starts_with(error); });
}

// A fragment's columns are taken to be in the usual order.
std::optional<Columns> parse_first_row(std::string_view line) {
  std::vector<std::string_view> fields;
  for (const char separator : {',', ';', '\t', '|'}) {
    split_row(line, separator, fields);
    if (fields.size() >= 2 && fields.size() <= 3 && parse_number(fields[0]) &&
        (from_name<EventType>(input::lower_case(fields[1])) ||
         input::key_in_type(input::lower_case(fields[1])))) {
      return Columns{separator, 3, 0, 1, 2};
    }
  }
  return std::nullopt;
}

bool is_from_detent_csv(std::string_view line) {
  return parse_header(line) || parse_first_row(line);
}

// These two functions remove what they read from the front of the text.
[[gnu::always_inline]] inline bool take(std::string_view& text, std::string_view word) {
  if (text.size() < word.size() || std::memcmp(text.data(), word.data(), word.size()) != 0)
    return false;
  text.remove_prefix(word.size());
  return true;
}

[[gnu::always_inline]] inline std::size_t take_digits(std::string_view& text, std::int64_t& value,
                                                      std::size_t most) {
  std::size_t count = 0;
#pragma GCC unroll 13
  for (; count < most; ++count) {
    if (count == text.size()) break;
    const std::uint64_t digit = static_cast<unsigned char>(text[count]) - std::uint64_t{'0'};
    if (digit > 9) break;
    value = 10 * value + static_cast<std::int64_t>(digit);
  }
  text.remove_prefix(count);
  return count;
}

class CsvParser final : public Parser {
 public:
  explicit CsvParser(Track& track, std::span<const std::string> before = {}) : track_{track} {
    for (const std::string& line : before) read_comment(line);
  }

  bool on_line(std::string_view line) override {
    return (is_plain_ && read_plain_row(line)) || read_any_line(line);
  }

 private:
  // Inlined, its needs would slow down the plain rows.
  [[gnu::noinline]] bool read_any_line(std::string_view line) {
    if (read_comment(line)) return false;
    if (!columns_) {
      const auto header = parse_header(line);
      columns_ = header ? header : parse_first_row(line);
      if (!columns_) throw BadLine{"expected the header time_ms,type,value", true};
      is_plain_ = columns_->separator == ',' && columns_->count == 3 && columns_->time == 0 &&
                  columns_->type == 1;
      if (header) return false;
    }
    split_row(line, columns_->separator, fields_);
    read_row();
    return true;
  }

  bool read_comment(std::string_view line) {
    const auto comment = comment_in(line);
    if (!comment) return false;
    if (const auto name = after_label(*comment, "device:")) track_.set_name(*name);
    return true;
  }

  // A fast path for the commonest rows, as Detent itself writes them. Any other row is left to
  // `read_row`.
  bool read_plain_row(std::string_view line) {
    std::int64_t time = 0;
    if (take_digits(line, time, 13) == 0) return false;
    static constexpr std::array<std::int64_t, 4> microseconds_in_last_digit{1000, 100, 10, 1};
    const std::size_t decimals = take(line, ".") ? take_digits(line, time, 3) : 0;
    time *= microseconds_in_last_digit.at(decimals);
    EventType type{};
    if (take(line, ",wheel,")) {
      type = EventType::wheel;
    } else if (take(line, ",motion,")) {
      type = EventType::motion;
    } else if (take(line, ",left,")) {
      type = EventType::left;
    } else {
      return false;
    }
    const bool is_negative = take(line, "-");
    std::int64_t value = 0;
    if (take_digits(line, value, 6) == 0 || !line.empty() || input::Duration{time} < previous_ ||
        (type == EventType::left && (is_negative || value > 1))) {
      return false;
    }
    add(input::Duration{time}, type, static_cast<std::int32_t>(is_negative ? -value : value));
    return true;
  }

  [[nodiscard]] bool is_prose() const {
    return std::ranges::none_of(fields_,
                                [](auto field) { return parse_number(field).has_value(); });
  }

  void read_row() {
    const bool is_short = fields_.size() <= std::max(columns_->time, columns_->type);
    if (is_short || fields_.size() > columns_->count) {
      throw BadLine{fmt::format("expected {} fields, as in the header, but found {}",
                                columns_->count, fields_.size()),
                    is_short || is_prose()};
    }
    const input::Duration at = parse_time(fields_[columns_->time]);
    const std::string_view value = columns_->value < fields_.size() ? fields_[columns_->value] : "";
    if (const auto key = input::key_in_type(input::lower_case(fields_[columns_->type])))
      return track_.add_key(previous_ = at, *key, parse_value(EventType::left, value) != 0);
    const EventType type = parse_type(fields_[columns_->type]);
    add(at, type, parse_value(type, value));
  }

  void add(input::Duration at, EventType type, std::int32_t value) {
    previous_ = at;
    type == EventType::motion ? track_.add_undirected_motion(at, 0)
                              : track_.add(at, type, type == EventType::gap ? 0 : value);
  }

  [[nodiscard]] input::Duration parse_time(std::string_view text) {
    // With commas as separators, "1,234" could be a thousand or a little over one. With semicolons
    // the same is true of "1.234", until another time shows that points are decimal here.
    const std::size_t comma = columns_->separator == ',' ? text.find(',') : std::string_view::npos;
    if (comma != std::string_view::npos && text.size() - comma == 4) {
      throw BadLine{
          fmt::format("the time {} is ambiguous; write it without a comma", quote_field(text))};
    }
    // Between semicolons so is "1.234", until some time has shown that points are decimal here.
    if (const std::size_t point = text.find('.');
        columns_->separator == ';' && point != std::string_view::npos) {
      has_decimal_points_ =
          has_decimal_points_ || text.size() - point != 4 || point > 3 || text.starts_with('0');
      if (!has_decimal_points_)
        throw BadLine{
            fmt::format("the time {} is ambiguous; write it without a point", quote_field(text))};
    }
    const auto ms = parse_number(text);
    if (!ms || std::abs(*ms) > latest_ms)
      throw BadLine{fmt::format("the time {} is not a number of milliseconds", quote_field(text)),
                    is_prose()};
    const input::Duration at{std::llround(*ms * 1000)};
    if (at < previous_)
      throw BadLine{fmt::format("the time {} is earlier than the row before; sort the rows by time",
                                quote_field(text))};
    return at;
  }

  [[nodiscard]] EventType parse_type(std::string_view text) const {
    if (const auto type = from_name<EventType>(input::lower_case(text))) return *type;
    throw BadLine{fmt::format("the type {} is none of {}", quote_field(text),
                              fmt::join(names_of(EventType{}), ", ")),
                  fields_.size() < columns_->count};
  }

  static std::int32_t parse_value(EventType type, std::string_view text) {
    if (type == EventType::motion || type == EventType::gap) return 0;
    const auto value = parse_number(text);
    const bool is_missing = text.empty() || text == "-";
    if (input::is_button(type) && value != 0 && value != 1) {
      throw BadLine{
          fmt::format("a button's value is 1 (down) or 0 (up), not {}", quote_field(text)),
          is_missing};
    }
    if (!value || *value != std::trunc(*value) || std::abs(*value) > input::largest_delta) {
      throw BadLine{
          fmt::format("a wheel's value is a whole number, 120 a notch, not {}", quote_field(text)),
          is_missing};
    }
    return static_cast<std::int32_t>(*value);
  }

  Track& track_;
  std::optional<Columns> columns_;
  bool is_plain_ = false;
  bool has_decimal_points_ = false;
  std::vector<std::string_view> fields_;
  input::Duration previous_ = input::Duration::min();
};

std::unique_ptr<Parser> make_detent_csv_parser(Tracks& tracks,
                                               std::span<const std::string> before) {
  return std::make_unique<CsvParser>(tracks[""], before);
}

}  // namespace

const Format detent_csv{"Detent", "", false, is_from_detent_csv, make_detent_csv_parser};

std::unique_ptr<Parser> make_csv_parser(Track& track) { return std::make_unique<CsvParser>(track); }

std::optional<std::string_view> comment_in(std::string_view line) {
  if (line.starts_with("\"#")) line = line.substr(1, line.rfind('"') - 1);
  if (!line.starts_with('#') || is_spreadsheet_error(line)) return std::nullopt;
  return input::trimmed(line.substr(1, line.find_last_not_of(",;")));
}

std::optional<std::string_view> after_label(std::string_view comment, std::string_view label) {
  if (input::lower_case(comment.substr(0, label.size())) != label) return std::nullopt;
  return input::trimmed(comment.substr(label.size()));
}

std::string csv_heading(std::string_view device, std::optional<input::UtcTime> start) {
  // A spreadsheet would make a cell of what follows a separator, and might run it.
  std::string name = input::printable(device);
  std::ranges::replace_if(
      name, [](char c) { return c == ',' || c == ';'; }, ' ');
  return fmt::format("# device: {}\n{}time_ms,type,value\n", name,
                     start ? fmt::format("# start: {}\n", input::format_time(*start)) : "");
}

namespace {

void append_any_row(std::string& text, input::MonotonicTime at, std::string_view type, int value) {
  const std::int64_t us = at.time_since_epoch().count();
  fmt::format_to(std::back_inserter(text), "{}.{:03},{},{}\n", us / 1000, us % 1000, type, value);
}

}  // namespace

void append_csv_row(std::string& text, const input::Event& event) {
  append_any_row(text, event.at, name_of(event.type), event.value);
}

void append_csv_row(std::string& text, const input::Keystroke& keystroke) {
  append_any_row(text, keystroke.at, fmt::format("key_{}", keystroke.key),
                 keystroke.is_down ? 1 : 0);
}

}  // namespace detent::recordings
