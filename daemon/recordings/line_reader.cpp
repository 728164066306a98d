#include "recordings/line_reader.hpp"

#include <fmt/core.h>

#include "input/text.hpp"
#include "recordings/recording.hpp"

namespace detent::recordings {

std::optional<std::string_view> LineReader::next() {
  if (after_carriage_return_ && (position_ < text_.size() || refill()) &&
      text_[position_] == '\n') {
    ++position_;
  }
  ++number_;
  std::size_t length = 0;
  do {
    const std::string_view rest = std::string_view{text_}.substr(position_);
    // Two searches for one byte each are much quicker than one for either.
    const std::string_view window = rest.substr(0, longest_line + 1);
    const std::string_view line = window.substr(0, window.find('\n', length));
    length = std::min(line.size(), line.find('\r', length));
    if (length > longest_line) {
      fail(fmt::format("it is longer than {} bytes, so this is not a recording", longest_line));
    }
    if (length < rest.size()) {
      after_carriage_return_ = rest[length] == '\r';
      position_ += length + 1;
      return rest.substr(0, length);
    }
  } while (refill());

  after_carriage_return_ = false;
  if (length == 0) return std::nullopt;
  position_ = text_.size();
  return std::string_view{text_}.substr(position_ - length);
}

std::string LineReader::rest() {
  while (refill()) {
  }
  return std::move(text_);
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
  if (encoding_ == Encoding::unknown) detect_encoding(bytes);
  if (encoding_ == Encoding::utf8) {
    text_ += bytes;
  } else {
    append_utf16(bytes);
  }
  return text_.size() > before;
}

void LineReader::detect_encoding(std::string_view& bytes) {
  const auto take = [&bytes](std::string_view mark) {
    if (!bytes.starts_with(mark)) return false;
    bytes.remove_prefix(mark.size());
    return true;
  };
  const auto is_zero = [&bytes](std::size_t at) { return bytes.size() > 1 && bytes[at] == '\0'; };
  if (take("\xff\xfe")) {
    encoding_ = Encoding::utf16_little;
  } else if (take("\xfe\xff")) {
    encoding_ = Encoding::utf16_big;
  } else if (is_zero(0) != is_zero(1)) {
    encoding_ = is_zero(0) ? Encoding::utf16_big : Encoding::utf16_little;
  } else {
    take("\xef\xbb\xbf");
    encoding_ = Encoding::utf8;
  }
}

void LineReader::append_utf16(std::string_view bytes) {
  const std::size_t high_byte = encoding_ == Encoding::utf16_big ? 0 : 1;
  for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
    const char32_t unit = char32_t{static_cast<unsigned char>(bytes[i + high_byte])} << 8U |
                          static_cast<unsigned char>(bytes[i + 1 - high_byte]);
    if (unit >= 0xd800 && unit < 0xdc00) {
      high_surrogate_ = unit;
      continue;
    }
    const bool completes_pair = high_surrogate_ != 0 && unit >= 0xdc00 && unit < 0xe000;
    input::append_utf8(text_, completes_pair
                                  ? 0x10000 + ((high_surrogate_ - 0xd800) << 10U) + (unit - 0xdc00)
                                  : unit);
    high_surrogate_ = 0;
  }
}

}  // namespace detent::recordings
