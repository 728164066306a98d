#include <gmock/gmock.h>

#include <sstream>

#include "input/text.hpp"
#include "input/time.hpp"
#include "recordings/line_reader.hpp"

namespace detent::test {
namespace {

std::string reread(const char* text) {
  const auto time = input::parse_time(text);
  return time ? input::format_exact_time(*time) : "refused";
}

TEST(Time, AnyOffsetAndAnyNumberOfDecimalsIsRead) {
  for (const char* text :
       {"2026-03-01T09:30:00Z", "2026-03-01t09:30:00z", "2026-03-01T09:30:00+00:00",
        "2026-03-01T09:30:00-00:00", "2026-03-01T15:15:00+05:45", "2026-02-28T23:00:00-10:30",
        "2026-03-01T09:00:00-00:30", "2026-03-02T09:29:00+23:59", "2026-03-01T09:30:00.0Z"}) {
    EXPECT_EQ(reread(text), "2026-03-01T09:30:00.000000Z") << text;
  }
  EXPECT_EQ(reread("2026-03-01T10:30:00.25+01:00"), "2026-03-01T09:30:00.250000Z");
  EXPECT_EQ(reread("2026-12-31T23:59:59.999999999Z"), "2026-12-31T23:59:59.999999Z");
  EXPECT_EQ(reread("1969-12-31T23:59:59.000001Z"), "1969-12-31T23:59:59.000001Z");
}

TEST(Time, WhatIsNoTimeIsRefused) {
  for (const char* text :
       {"", "Z", "2026-03-01", "2026-03-01T09:30:00", "2026-02-30T09:30:00Z",
        "2026-03-01T24:00:00Z", "2026-03-01T9:30:00.0Z", "2026-03-01T09:61:00Z",
        "2026-03-01T09:30:00+24:00", "2026-03-01T09:30:00- 9:30", "2026-03-01T09:30:00+01:60",
        "2026-03-01T09:30:00+01", "2026-03-01T09:30:00+0100", "2026-03-01T09:30:00.1.2Z",
        "2026-03-01T09:30:001Z", "2026-03-01T09:30:00Z ", "9999-12-31T23:00:00-02:00",
        "0000-01-01T00:00:00+01:00"}) {
    EXPECT_EQ(reread(text), "refused") << text;
  }
}

TEST(Text, IsConvertedAndCountedByTheCharacter) {
  EXPECT_EQ(input::to_utf8(L"Ü鼠🖱"), "Ü鼠🖱");
  EXPECT_EQ(input::count_characters("aÜ鼠🖱"), 4);
  EXPECT_EQ(input::printable("a\xef\xbf\xbf"), "a�");
}

TEST(Text, AUtf16CharacterMayCrossTheReadBuffer) {
  std::string bytes = "\xff\xfe";
  std::string expected;
  for (int i = 0; i < 20'000; ++i) {
    bytes += "\x3d\xd8\xb1\xdd";
    expected += "🖱";
  }
  std::istringstream stream{bytes};
  recordings::LineReader reader{stream, [](std::int64_t /*bytes*/) {}};
  std::string text;
  for (std::string piece; !(piece = reader.next_piece()).empty();) text += piece;
  EXPECT_EQ(text, expected);
}

}  // namespace
}  // namespace detent::test
