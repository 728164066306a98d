#pragma once

#include <cstdint>
#include <functional>
#include <istream>
#include <optional>
#include <string>
#include <string_view>

namespace detent::recordings {

// A text file's lines as UTF-8, whatever its line endings, byte order mark or UTF-16 encoding.
class LineReader {
 public:
  static constexpr std::size_t longest_line = 16384;

  // `on_progress` is told now and then how many bytes have been read.
  LineReader(std::istream& stream, std::function<void(std::int64_t)> on_progress)
      : stream_{stream}, on_progress_{std::move(on_progress)} {}

  // The view is valid until the next call.
  [[nodiscard]] std::optional<std::string_view> next();

  // Before any line is taken: the text that the file starts with.
  [[nodiscard]] std::string_view start();

  // The next piece of text, whatever lines it holds. It is empty at the end.
  [[nodiscard]] std::string next_piece();
  [[nodiscard]] std::int64_t number() const { return number_; }

  // Throws a RecordingError that names the latest line.
  [[noreturn]] void fail(std::string_view cause) const;

 private:
  enum class Encoding : std::uint8_t { utf8, utf16_little, utf16_big };

  std::size_t read_to_end_of_line();
  [[noreturn]] void refuse_long_line() const;
  bool refill();
  void end_lines_with_line_feeds(std::size_t from);
  static Encoding encoding_of(std::string_view start);
  void append_utf16(std::string_view bytes);

  std::istream& stream_;
  std::function<void(std::int64_t)> on_progress_;
  std::int64_t bytes_read_ = 0;
  Encoding encoding_ = Encoding::utf8;
  std::string bytes_;
  std::string text_;
  std::size_t position_ = 0;
  std::int64_t number_ = 0;
  std::u16string half_character_;  // whose other half is in the next chunk
  bool after_carriage_return_ = false;
};

}  // namespace detent::recordings
