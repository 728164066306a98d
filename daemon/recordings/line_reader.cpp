#include "recordings/line_reader.hpp"

#include <fmt/format.h>

#include <boost/endian/conversion.hpp>
#include <boost/nowide/utf/utf.hpp>
#include <cstring>
#include <utility>

#include "input/text.hpp"
#include "recordings/recording.hpp"

namespace detent::recordings {

std::optional<std::string_view> LineReader::next() {
  ++number_;
  std::size_t end = std::string_view{text_}.find('\n', position_);
  if (end == std::string_view::npos) end = read_to_end_of_line();
  if (end == std::string_view::npos) return std::nullopt;
  std::string_view line{&text_[position_], end - position_};
  if (line.ends_with('\r')) line.remove_suffix(1);
  if (line.size() > longest_line) refuse_long_line();
  position_ = end + 1;
  return line;
}

// Returns where the line ends, or npos after the last one. That one is given an end if it has none.
std::size_t LineReader::read_to_end_of_line() {
  while (text_.size() - position_ <= longest_line) {
    const bool has_more = refill();
    if (!has_more && text_.empty()) return std::string::npos;
    if (!has_more) text_ += '\n';
    if (const std::size_t end = text_.find('\n'); end != std::string::npos) return end;
  }
  refuse_long_line();
}

void LineReader::refuse_long_line() const {
  fail(fmt::format("it is longer than {} bytes, so this is not a recording", longest_line));
}

std::string_view LineReader::start() {
  refill();
  return text_;
}

std::string LineReader::next_piece() {
  refill();
  return std::exchange(text_, {});
}

void LineReader::fail(std::string_view cause) const {
  throw RecordingError{fmt::format("line {}: {}", number_, cause)};
}

// Drops the text that has been read, and returns whether any was added.
bool LineReader::refill() {
  constexpr std::streamsize chunk = 65536;
  text_.erase(0, position_);
  position_ = 0;
  bytes_.resize(chunk);
  stream_.read(bytes_.data(), chunk);
  if (stream_.bad()) fail("reading failed");
  std::string_view bytes{bytes_.data(), static_cast<std::size_t>(stream_.gcount())};

  on_progress_(bytes_read_ += stream_.gcount());
  const std::size_t before = text_.size();
  const bool is_start = bytes_read_ == stream_.gcount();
  if (is_start) encoding_ = encoding_of(bytes);
  if (encoding_ == Encoding::utf8) {
    text_ += bytes;
  } else {
    append_utf16(bytes);
  }
  if (is_start && text_.starts_with("\ufeff")) text_.erase(0, 3);
  end_lines_with_line_feeds(before);
  return text_.size() > before;
}

// A carriage return on its own becomes a line feed. The two may be in different chunks.
void LineReader::end_lines_with_line_feeds(std::size_t from) {
  if (after_carriage_return_ && text_[from] == '\n') text_.erase(from, 1);
  after_carriage_return_ = text_.ends_with('\r');
  for (std::size_t at = from; (at = text_.find('\r', at)) != std::string::npos; ++at) {
    if (text_[at + 1] != '\n') text_[at] = '\n';
  }
}

// A Windows shell saves UTF-16. It starts with a byte order mark, or else with an ASCII character.
LineReader::Encoding LineReader::encoding_of(std::string_view start) {
  if (start.starts_with("\xff\xfe") || start.substr(0, 2).find('\0') == 1)
    return Encoding::utf16_little;
  return start.starts_with("\xfe\xff") || start.starts_with('\0') ? Encoding::utf16_big
                                                                  : Encoding::utf8;
}

void LineReader::append_utf16(std::string_view bytes) {
  using boost::endian::order;
  const order theirs = encoding_ == Encoding::utf16_big ? order::big : order::little;
  std::u16string units(bytes.size() / 2, u'\0');
  std::memcpy(units.data(), bytes.data(), 2 * units.size());
  for (char16_t& unit : units)
    unit = boost::endian::conditional_reverse(unit, theirs, order::native);
  units.insert(0, std::exchange(half_character_, {}));
  if (!units.empty() && boost::nowide::utf::utf_traits<char16_t>::trail_length(units.back()) > 0) {
    half_character_ = units.back();
    units.pop_back();
  }
  text_ += input::to_utf8(units);
}

}  // namespace detent::recordings
