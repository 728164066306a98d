#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <regex>

#include "api/analysis_view.hpp"
#include "input/text.hpp"
#include "service/refusal.hpp"
#include "tests/support/recording.hpp"

namespace detent::test {
namespace {

using api::Json;
using testing::HasSubstr;

std::string text_of(const std::string& name) {
  std::ostringstream text;
  text << std::ifstream{CASES "/" + name, std::ios::binary}.rdbuf();
  return text.str();
}

Json analysis_of(const std::string& text) {
  std::istringstream stream{text};
  return api::analysis_view(service::analyse(stream, "unnamed"));
}

// "wheel 4/0, left 2/1 | wheel 4/0": each device's uses and faults.
std::string counts_in(const std::string& text) try {
  std::string counts;
  const Json analysis = analysis_of(text);
  for (const Json& device : analysis["devices"]) {
    const char* separator = counts.empty() ? "" : " | ";
    for (const Json& part : device["health"]) {
      counts += std::exchange(separator, ", ") + part["part"].get<std::string>() + " " +
                part["uses"].dump() + "/" + part["faults"].dump();
    }
    if (!device["polling"].is_null() && counts.empty())
      counts = device["polling"]["nominal_hz"].dump() + " Hz";
  }
  return counts;
} catch (const service::Unreadable& error) {
  return error.what();
}

std::string replace_all(const std::string& text, const char* pattern, const char* with) {
  return std::regex_replace(text, std::regex{pattern}, with);
}

const std::map<std::string, std::string> right_counts{
    {"broken-drag.csv", "left 6/2"},
    {"high-resolution.evtest", "wheel 1/0"},
    {"key-chatter.evtest", "keys 4/2"},
    {"mousetester-decimal-comma.csv", "500 Hz"},
    {"pointing-stick.evtest", "middle 1/0"},
    {"tilt.xev", "wheel 2/0, hwheel 2/0"},
    {"two-devices.debug-events", "wheel 4/0 | wheel 4/0"},
    {"worn-wheel.csv", "wheel 120/10"},
    {"wrong-multiplier.csv", "wheel 18/0"},
    {"../recorded/stream.evtest", "wheel 60/5, left 1/0"},
    {"../recorded/stream.evemu", "wheel 60/5, left 1/0"},
    {"../recorded/stream.libinput-record", "wheel 60/5, left 1/0"},
    {"../recorded/stream.debug-events", "wheel 60/5, left 1/0"},
    {"../recorded/xvfb.xev", "wheel 10/0, hwheel 2/0, left 1/0, back 1/0"},
};

TEST(Formats, EachFileGivesItsRightCountsHoweverItWasPasted) {
  for (const auto& [name, counts] : right_counts) {
    const std::string clean = text_of(name);
    std::string upper = clean;
    std::ranges::transform(upper, upper.begin(), [](unsigned char c) { return std::toupper(c); });
    std::string utf16 = "\xff\xfe";
    for (const char c : clean) utf16 += {c, '\0'};
    const std::string last_line = clean.substr(clean.rfind('\n', clean.size() - 3) + 1);
    const std::map<std::string, std::string> pastes{
        {"clean", clean},
        {"quoted", "Earlier:\n> " + replace_all(clean, "\n", "\n> ") + "\nAny ideas?\nThanks, all"},
        {"fenced", "My wheel jumps:\n\n```text\n" + clean + "```\n"},
        {"forum code", "[code]" + clean + "[/code]"},
        {"prompt", "me@desk:~$ sudo tool /dev/input/event5\n[sudo] password for me:\n" + clean +
                       "^C\nme@desk:~$ "},
        {"crlf and bom", "\xef\xbb\xbf" + replace_all(clean, "\n", "\r\n")},
        {"utf-16", utf16},
        {"upper case", upper},
        {"lower case", input::lower_case(clean)},
        {"empty rows", replace_all(clean, "\n", "\n\n,,\n")},
        {"indented", "    " + replace_all(replace_all(clean, "  ", "\xc2\xa0 "), "\n", "\n    ")},
        {"cut off", clean + last_line.substr(0, 3)},
    };
    for (const auto& [how, text] : pastes)
      EXPECT_EQ(counts_in(text), counts) << name << ", " << how;
  }
}

TEST(Formats, ARecordingThatIsCutAnywhereInItsLastLinesIsRead) {
  for (const auto& [name, counts] : right_counts) {
    const std::string clean = text_of(name);
    for (std::size_t size = clean.size() - 100; size < clean.size(); ++size) {
      EXPECT_THAT(counts_in(clean.substr(0, size)), testing::Not(HasSubstr("line")))
          << name << size;
    }
  }
}

TEST(Formats, AFragmentNeedsNoHeader) {
  for (const auto& [name, first] :
       std::map<std::string, std::string>{{"../recorded/stream.evtest", "Event: time"},
                                          {"../recorded/stream.evemu", "E: "},
                                          {"../recorded/stream.libinput-record", "- [ "},
                                          {"../recorded/stream.debug-events", "POINTER_"},
                                          {"worn-wheel.csv", "0,wheel"},
                                          {"mousetester-decimal-comma.csv", "12,-3,2,01"}}) {
    const std::string text = text_of(name);
    EXPECT_EQ(counts_in(text.substr(text.rfind('\n', text.find(first)) + 1)), right_counts.at(name))
        << name;
  }
  EXPECT_EQ(counts_in(replace_all(text_of("high-resolution.evtest"), ".*SYN_REPORT.*\n", "")),
            "wheel 1/0");
  EXPECT_EQ(counts_in(replace_all(text_of("tilt.xev"), "\n", " ")), right_counts.at("tilt.xev"));
}

TEST(Formats, DecimalCommasAndSemicolonsAreRead) {
  for (const char* name : {"two-devices.debug-events", "key-chatter.evtest"}) {
    EXPECT_EQ(counts_in(replace_all(text_of(name), R"((\d)\.(\d))", "$1,$2")),
              right_counts.at(name));
  }
  const std::string commas = text_of("mousetester-decimal-comma.csv");
  EXPECT_EQ(counts_in(replace_all(replace_all(commas, "12,-3,", "12;-3;"), "Count,", "Count;")),
            "500 Hz");
  EXPECT_EQ(counts_in("xCount,yCount,Time (ms),buttonflags\n1,1,0,5,1\n1,1,90,2\n"), "left 1/0");
  EXPECT_EQ(counts_in("buttonflags;Time (ms);yCount;xCount;note\n1;0,5;1;1;hi\n2;90;1;1\n"),
            "left 1/0");
}

TEST(Formats, EveryVersionOfLibinputGivesOneNotchDown) {
  for (const std::string line :
       {"event4 POINTER_AXIS +1.20s\tvert 20.00* horiz 0.00 (wheel)",
        "event4 POINTER_AXIS +1.20s\tvert 15.00/1* horiz 0.00/0 (wheel)",
        "event4 POINTER_SCROLL_WHEEL +1.200s\tvert 15.00/120.0* horiz 0.00/0.0 (wheel)",
        "event4 POINTER_SCROLL_WHEEL 12 +1.200s\tvert 15.00/120.0* horiz 0.00/0.0 (wheel)"}) {
    const Recording recording{
        std::istringstream{line + "\nevent5 POINTER_AXIS +2.00s\tvert 3.10* horiz 0.00 (finger)"}};
    ASSERT_EQ(recording.events.size(), 1) << line;
    EXPECT_EQ(recording.events[0].value, -120);
    EXPECT_EQ(recording.events[0].at.time_since_epoch().count(), 1'200'000);
  }
}

TEST(Formats, WhatIsAmbiguousOrBrokenGetsItsLineAndCause) {
  const std::string event = "Event: time 1.0, type 2 (EV_REL), code 8 (REL_WHEEL), value 1\n";
  EXPECT_EQ(counts_in(event + "Event: time 1.1, type 2 (EV_REL), co\n" + event),
            "line 2: it ends before \"code\"");
  EXPECT_EQ(counts_in(event + "Event: time 1.1, type 2 (EV_REL), code 8, value up"),
            "line 2: expected a value, but found \"up\"");
  EXPECT_THAT(counts_in(event + text_of("tilt.xev")),
              HasSubstr("line 2: this is from xev, and what came before from evtest"));
  EXPECT_THAT(counts_in("1,1,2,4\n1,1,3,2\n"), HasSubstr("may be decimals or buttons"));
  EXPECT_THAT(
      counts_in("state 0x0, button 4, same_screen YES\nstate 0x0, button 5, same_screen YES\n"),
      HasSubstr("line 2: this button has no"));
}

TEST(Cases, NameTheirKeysAndDevicesAndSayWhatTheyCannotShow) {
  EXPECT_EQ(analysis_of(text_of("key-chatter.evtest"))["devices"][0]["keys"].dump(),
            R"([{"code":57,"name":"Space","faults":2}])");
  const Json drags = analysis_of(text_of("broken-drag.csv"))["devices"][0];
  EXPECT_EQ(drags["health"][0]["evidence"][1][2]["ms"], 645);
  EXPECT_THAT(drags["notes"][0], HasSubstr("too few for a verdict"));
  const Json two = analysis_of(text_of("two-devices.debug-events"));
  EXPECT_EQ(two["devices"][1]["name"], "event25");
  EXPECT_EQ(two["devices"][1]["wheel_test"]["reversed_events"], 0);
  const Json debounced = analysis_of(text_of("../recorded/stream.debug-events"));
  EXPECT_EQ(debounced["devices"][0]["name"], "Test mouse");
  EXPECT_EQ(debounced["devices"][0]["health"][1]["state"], "not_applicable");
  EXPECT_THAT(debounced["notes"][0], HasSubstr("cannot show that a switch is healthy"));
}

}  // namespace
}  // namespace detent::test
