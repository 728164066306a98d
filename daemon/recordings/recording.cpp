// What every format needs: finding it, and seeing past what pasting and saving did to it.

#include "recordings/recording.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "input/text.hpp"
#include "recordings/fields.hpp"
#include "recordings/format.hpp"
#include "recordings/line_reader.hpp"
#include "recordings/unusable_logs.hpp"

namespace detent::recordings {
namespace {

// The first format that recognises a line is chosen.
constexpr std::array formats{
    &bug_report, &evtest, &hid_recorder, &evemu,      &libinput_record, &libinput_debug_events,
    &xev,        &wev,    &keyd,         &detent_csv, &mouseplotter,    &mousetester,
    &kernel_log};
constexpr int most_lines_before = 5000;
constexpr std::size_t lines_remembered = 30;

const Format* format_of(std::string_view line) {
  const std::string lower = input::lower_case(line);
  for (const Format* format : formats) {
    if (format->recognises(lower)) return format;
  }
  return nullptr;
}

// Takes off quote marks, fences, colours and no-break spaces, and empties an empty row.
class Unwrapper {
 public:
  std::string_view operator()(std::string_view line) {
    const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
    const bool is_bare_row = !line.empty() && is_digit(line.front()) && is_digit(line.back());
    return is_bare_row ? line : unwrapped(line);
  }

 private:
  [[gnu::noinline]] std::string_view unwrapped(std::string_view line) {
    if (line.find_first_of("\x1b\xc2") != std::string_view::npos) line = as_plain_text(line);
    line.remove_prefix(std::min(line.size(), line.find_first_not_of("> \t")));
    for (const std::string_view mark : {"```", "~~~"}) {
      if (line.starts_with(mark) && line.find(' ') == std::string_view::npos) return {};
    }
    for (const std::string_view mark :
         {"[code]", "[CODE]", "[/code]", "[/CODE]", "<pre>", "</pre>", "```", "`"}) {
      if (line.starts_with(mark)) line.remove_prefix(mark.size());
      if (line.ends_with(mark)) line.remove_suffix(mark.size());
    }
    return line.find_first_not_of(",;|\" \t") == std::string_view::npos ? "" : input::trimmed(line);
  }

  std::string_view as_plain_text(std::string_view line) {
    plain_.clear();
    while (!line.empty()) {
      std::size_t length = 1;
      if (line.starts_with("\x1b[")) {
        length = std::min(line.size() - 1, line.find_first_not_of("0123456789;", 2)) + 1;
      } else if (line.starts_with("\xc2\xa0")) {
        length = 2;
        plain_ += ' ';
      } else {
        plain_ += line.front();
      }
      line.remove_prefix(length);
    }
    return plain_;
  }

  std::string plain_;
};

class Reader {
 public:
  Reader(std::istream& stream, RecordingSink& sink)
      : lines_{stream, [&sink](std::int64_t bytes) { sink.on_progress(bytes); }}, tracks_{sink} {}

  Reading read() {
    if (const std::string_view why = why_no_recording(lines_.start()); !why.empty())
      throw RecordingError{std::string{why}};
    auto line = find_format();
    for (; line; line = next_line()) parse(*line);
    parser_->finish();
    if (!tracks_.has_events()) throw RecordingError{why_no_events()};
    Reading reading{format_->name, format_->is_debounced};
    if (!format_->limits.empty()) reading.notes.emplace_back(format_->limits);
    if (cut_)
      reading.notes.push_back(fmt::format(
          "From line {} on there is no whole event, so that was left out.", cut_->first));
    return reading;
  }

 private:
  std::optional<std::string_view> next_line() {
    while (const auto raw = lines_.next()) {
      const std::string_view line = unwrap_(*raw);
      if (line.empty()) continue;
      if (!has_events_) look_for_cause(line);
      return line;
    }
    return std::nullopt;
  }

  // Before the first event, a line may explain why the log has none.
  void look_for_cause(std::string_view line) {
    has_events_ = tracks_.has_events();
    if (const auto cause = why_unusable(input::lower_case(line)); !cause.empty()) cause_ = cause;
  }

  [[nodiscard]] std::string why_no_events() const {
    if (!cause_.empty()) return std::string{cause_};
    if (cut_) return fmt::format("line {}: {}", cut_->first, cut_->second);
    if (format_ == &kernel_log) {
      return "it is the kernel's log, but shows no mouse, keyboard or controller. Give all that "
             "`sudo dmesg` or `journalctl -k` prints, or record the device with `sudo evtest | tee "
             "recording.txt`";
    }
    return fmt::format(
        "it is from {}, but holds no event from a wheel, a button or a key. {}{}Check that you "
        "chose the right device, and use it while you record",
        format_->name, format_->limits, format_->limits.empty() ? "" : " ");
  }

  std::optional<std::string_view> find_format() {
    std::vector<std::string> before;
    std::string first;
    for (int skipped = 0; skipped < most_lines_before; ++skipped) {
      const auto line = next_line();
      if (!line) break;
      if (format_ = format_of(*line); format_ != nullptr) {
        parser_ = format_->make_parser(tracks_, before);
        return line;
      }
      if (first.empty()) first = fmt::format("line {}: {}", lines_.number(), quote_field(*line));
      if (before.size() == lines_remembered) before.erase(before.begin());
      before.emplace_back(*line);
    }
    if (first.empty()) throw RecordingError{"it is empty"};
    if (!cause_.empty()) throw RecordingError{std::string{cause_}};
    throw RecordingError{fmt::format(
        "{} and what follows it is not in a format that Detent reads: {}. Detent's own is CSV "
        "with the header time_ms,type,value. To get a log that it reads, run `sudo evtest | tee "
        "recording.txt`, choose the device, use it for two minutes and press Ctrl-C",
        first, fmt::join(format_names(), ", "))};
  }

  // A line that is cut short is an error only once another event has come after it.
  void parse(std::string_view line) {
    bool is_event = true;
    try {
      is_event = parser_->on_line(line);
    } catch (const BadLine& bad) {
      if (!cut_ && !bad.is_cut_short) lines_.fail(bad.cause);
      // To CSV, a prompt or a question below the paste looks like another short row.
      const bool is_prose = bad.is_cut_short && line.find_first_of("-0123456789\"") != 0;
      if (cut_ && is_prose) return;
      if (!cut_) {
        cut_.emplace(lines_.number(), bad.cause);
        return;
      }
    }
    if (is_event && cut_)
      throw RecordingError{fmt::format("line {}: {}", cut_->first, cut_->second)};
    const Format* other = is_event || format_ == &bug_report ? format_ : format_of(line);
    if (other == nullptr || other == format_ || other == &mousetester || other == &kernel_log)
      return;
    // A forum post often has a few lines of the kernel's log around its recording.
    if (format_ == &kernel_log && !tracks_.has_events()) {
      format_ = other;
      parser_ = format_->make_parser(tracks_, {});
      parser_->on_line(line);
      return;
    }
    lines_.fail(
        fmt::format("this is from {}, and what came before from {}; give them one at a time",
                    other->name, format_->name));
  }

  LineReader lines_;
  Unwrapper unwrap_;
  Tracks tracks_;
  const Format* format_ = nullptr;
  std::unique_ptr<Parser> parser_;
  std::optional<std::pair<std::int64_t, std::string>> cut_;
  bool has_events_ = false;
  std::string_view cause_;
};

}  // namespace

std::vector<std::string_view> format_names() {
  std::vector<std::string_view> names(formats.size());
  std::ranges::transform(formats, names.begin(), &Format::name);
  std::ranges::sort(names, {}, input::lower_case);
  return names;
}

Reading read_recording(std::istream& stream, RecordingSink& sink) {
  try {
    return Reader{stream, sink}.read();
  } catch (const BadLine& bad) {
    throw RecordingError{bad.cause};
  }
}

}  // namespace detent::recordings
