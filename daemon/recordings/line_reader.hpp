#pragma once

#include <cstdint>
#include <istream>
#include <optional>
#include <string>
#include <string_view>

namespace detent::recordings {

// A text file's lines as UTF-8, whatever its line endings, byte order mark or UTF-16 encoding.
class LineReader {
 public:
  static constexpr std::size_t longest_line = 16384;

  explicit LineReader(std::istream& stream) : stream_{stream} {}

  // The view is valid until the next call.
  [[nodiscard]] std::optional<std::string_view> next();

  // Whether the latest line ran into the end of the file, and so may have been cut short.
  [[nodiscard]] bool is_unterminated() const { return is_unterminated_; }

  // Throws a RecordingError that names the latest line.
  [[noreturn]] void fail(std::string_view cause) const;

 private:
  enum class Encoding : std::uint8_t { unknown, utf8, utf16_little, utf16_big };

  bool refill();
  void detect_encoding(std::string_view& bytes);
  void append_utf16(std::string_view bytes);

  std::istream& stream_;
  Encoding encoding_ = Encoding::unknown;
  std::string bytes_;
  std::string text_;
  std::size_t position_ = 0;
  std::int64_t number_ = 0;
  char32_t high_surrogate_ = 0;
  bool after_carriage_return_ = false;
  bool is_unterminated_ = false;
};

}  // namespace detent::recordings
