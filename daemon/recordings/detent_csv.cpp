#include "recordings/detent_csv.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "input/text.hpp"
#include "recordings/fields.hpp"
#include "recordings/line_reader.hpp"

namespace detent::recordings {
namespace {

using input::EventType;

constexpr int most_title_lines = 20;
// Three thousand years: room for times since 1970, and none for overflow.
constexpr double latest_ms = 1e14;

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

// Such a cell must not hide its row as a comment.
bool is_spreadsheet_error(std::string_view line) {
  constexpr std::array errors{"#N/A", "#VALUE!", "#REF!", "#DIV/0!", "#NUM!", "#NAME?", "#NULL!"};
  return std::ranges::any_of(errors, [line](const char* error) { return line.starts_with(error); });
}

class CsvReader {
 public:
  CsvReader(std::istream& stream, RecordingSink& sink) : lines_{stream}, sink_{sink} {}

  void read() {
    find_header();
    while (const auto line = next_content()) {
      split_row(*line, columns_.separator, fields_);
      if (!fields_.empty()) sink_.on_event(parse_row());
    }
  }

 private:
  std::optional<std::string_view> next_content() {
    while (const auto line = lines_.next()) {
      const std::string_view text = input::trimmed(*line);
      if (text.starts_with('#') && !is_spreadsheet_error(text)) {
        read_comment(input::trimmed(text.substr(1)));
      } else if (!text.empty() && !text.starts_with("```")) {
        return *line;
      }
    }
    return std::nullopt;
  }

  void read_comment(std::string_view comment) {
    constexpr std::string_view label = "device:";
    if (input::lower_case(comment.substr(0, label.size())) == label) {
      sink_.on_name(input::printable(comment.substr(label.size())));
    }
  }

  void find_header() {
    std::string first;
    for (int skipped = 0; skipped <= most_title_lines; ++skipped) {
      const auto line = next_content();
      if (!line) break;
      if (const auto columns = parse_header(*line)) {
        columns_ = *columns;
        return;
      }
      if (first.empty()) first = quoted(*line);
    }
    if (first.empty()) throw RecordingError{"it is empty"};
    throw RecordingError{fmt::format(
        "the header \"time_ms,type,value\" is missing (line 1 or the first with text is {})",
        first)};
  }

  input::Event parse_row() {
    if (fields_.size() > columns_.count ||
        fields_.size() <= std::max(columns_.time, columns_.type)) {
      lines_.fail(fmt::format("expected {} fields, as in the header, but found {}", columns_.count,
                              fields_.size()));
    }
    const input::MonotonicTime at = parse_time(fields_[columns_.time]);
    const EventType type = parse_type(fields_[columns_.type]);
    const bool has_value = columns_.value < fields_.size();
    return {at, type, parse_value(type, has_value ? fields_[columns_.value] : "")};
  }

  input::MonotonicTime parse_time(std::string_view text) {
    // Between comma separators, "1,234" is a thousand as likely as a little over one.
    const std::size_t comma = columns_.separator == ',' ? text.find(',') : std::string_view::npos;
    if (comma != std::string_view::npos && text.size() - comma == 4) {
      lines_.fail(fmt::format("the time {} is ambiguous; write it without a comma", quoted(text)));
    }
    const auto ms = parse_number(text);
    if (!ms || std::abs(*ms) > latest_ms) {
      lines_.fail(fmt::format("the time {} is not a number of milliseconds", quoted(text)));
    }
    const input::MonotonicTime at{input::Duration{std::llround(*ms * 1000)}};
    if (at < previous_) {
      lines_.fail(fmt::format("the time {} is earlier than the row before; sort the rows by time",
                              quoted(text)));
    }
    return previous_ = at;
  }

  [[nodiscard]] EventType parse_type(std::string_view text) const {
    auto type = from_name<EventType>(text);
    if (!type) type = from_name<EventType>(input::lower_case(text));
    if (!type) {
      lines_.fail(fmt::format("the type {} is none of {}", quoted(text),
                              fmt::join(names_of(EventType{}), ", ")));
    }
    return *type;
  }

  [[nodiscard]] std::int32_t parse_value(EventType type, std::string_view text) const {
    if (type == EventType::motion || type == EventType::gap) return 0;
    const auto value = parse_number(text);
    if (input::is_button(type)) {
      if (value != 0 && value != 1) {
        lines_.fail(fmt::format("a button's value is 1 (down) or 0 (up), not {}", quoted(text)));
      }
      return value == 1 ? 1 : 0;
    }
    if (!value || *value != std::trunc(*value) || std::abs(*value) > input::largest_delta) {
      lines_.fail(
          fmt::format("a wheel's value is a whole number, 120 a notch, not {}", quoted(text)));
    }
    return static_cast<std::int32_t>(*value);
  }

  LineReader lines_;
  RecordingSink& sink_;
  Columns columns_;
  std::vector<std::string_view> fields_;
  input::MonotonicTime previous_ = input::MonotonicTime::min();
};

}  // namespace

void read_detent_csv(std::istream& stream, RecordingSink& sink) { CsvReader{stream, sink}.read(); }

}  // namespace detent::recordings
