#pragma once

#include <string>

#include "input/time.hpp"

namespace detent::recordings {

// Reads a log's line from left to right, in any letter case: words must be given in lower case.
// What returns a value skips spaces first, and throws BadLine if it is not there.
class Scanner {
 public:
  explicit Scanner(std::string_view line);

  // Moves past the word, if it comes next or, for `find`, anywhere further on.
  bool take(std::string_view word);
  bool find(std::string_view word);
  // As `find`, but throws.
  void expect(std::string_view word);
  [[nodiscard]] bool has(std::string_view word) const {
    return lower_.find(word, at_) != std::string::npos;
  }

  std::int64_t integer(std::string_view what, int base = 10);
  // With a point or a comma before its decimals.
  double number(std::string_view what);
  input::Duration seconds();

  // In its own letter case.
  [[nodiscard]] std::string_view rest() const { return line_.substr(at_); }

 private:
  void skip_spaces();
  std::string_view take_number();
  [[noreturn]] void fail(std::string_view what) const;

  std::string_view line_;
  std::string lower_;
  std::size_t at_ = 0;
};

inline bool contains(std::string_view text, std::string_view word) {
  return text.find(word) != std::string_view::npos;
}

}  // namespace detent::recordings
