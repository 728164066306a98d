#include "recordings/line_reader.hpp"

#include <gmock/gmock.h>

#include <sstream>

#include "recordings/recording.hpp"

namespace detent::recordings {
namespace {

using Lines = std::vector<std::string>;

Lines lines_in(const std::string& text) {
  std::istringstream stream{text};
  LineReader reader{stream, [](std::int64_t /*bytes*/) {}};
  Lines lines;
  while (const auto line = reader.next()) lines.emplace_back(*line);
  return lines;
}

TEST(LineReader, TakesEveryEndingAndALastLineWithNone) {
  EXPECT_EQ(lines_in(""), Lines{});
  EXPECT_EQ(lines_in("a\r"), Lines{"a"});
  EXPECT_EQ(lines_in("a\r\nb\rc\n\r\n\r\rd"), (Lines{"a", "b", "c", "", "", "", "d"}));
}

// A file is read in chunks of 64 KiB. The first line moves each of the others across their edge.
TEST(LineReader, GivesTheSameLinesWhereverAChunkEnds) {
  for (const std::string ending : {"\n", "\r\n", "\r"}) {
    for (std::size_t first = 0; first < 12; ++first) {
      Lines lines{std::string(first, 'x')};
      for (int i = 0; i < 9000; ++i) lines.insert(lines.end(), {"1234567", ""});
      std::string text;
      for (const std::string& line : lines) text += line + ending;
      EXPECT_EQ(lines_in(text), lines) << first;
    }
  }
}

TEST(LineReader, RefusesOnlyALinePastTheLimit) {
  const std::string longest(LineReader::longest_line, 'x');
  const std::string nearly_a_chunk(60'000, '\n');
  for (const char* ending : {"", "\n", "\r\n"}) {
    EXPECT_EQ(lines_in(nearly_a_chunk + longest + ending).back(), longest);
    EXPECT_THROW(lines_in(longest + "x" + ending), RecordingError);
    EXPECT_THROW(lines_in(nearly_a_chunk + longest + "x" + ending), RecordingError);
  }
}

}  // namespace
}  // namespace detent::recordings
