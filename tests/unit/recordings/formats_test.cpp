#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <regex>

#include "api/views/analysis_view.hpp"
#include "input/text.hpp"
#include "service/runtime/refusal.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/recording.hpp"

namespace detent::test {
namespace {

using api::Json;
using testing::HasSubstr;

std::string text_of(const std::string& name) {
  std::ostringstream text;
  text << std::ifstream{test::case_path(name), std::ios::binary}.rdbuf();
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
    {"key-chatter.keyd", "keys 8/2"},
    {"mouseplotter.csv", "1000 Hz"},
    {"mousetester-decimal-comma.csv", "500 Hz"},
    {"one-reversal.hid-recorder", "wheel 24/1"},
    {"one-reversal.wev", "wheel 24/1"},
    {"pointing-stick.evtest", "middle 1/0"},
    {"tilt.xev", "wheel 2/0, hwheel 2/0"},
    {"two-devices.debug-events", "wheel 4/0 | wheel 4/0"},
    {"worn-wheel.csv", "wheel 120/11"},
    {"wrong-multiplier.csv", "wheel 18/0"},
    {"../recorded/stream.evtest", "wheel 60/5, left 1/0"},
    {"../recorded/stream.evemu", "wheel 60/5, left 1/0"},
    {"../recorded/stream.libinput-record", "wheel 60/5, left 1/0"},
    {"../recorded/stream.with-libinput", "wheel 60/5, left 1/0"},
    {"../recorded/stream.debug-events", "wheel 60/5, left 1/0"},
    {"../recorded/sway.wev", "wheel 10/0, hwheel 1/0, left 1/0, right 1/0 | keys 4/2"},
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
                                          {"one-reversal.hid-recorder", "# Button"},
                                          {"key-chatter.keyd", "+160"},
                                          {"mouseplotter.csv", "6,1,0.0"},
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

TEST(Formats, ARecordingThatIsCutAnywhereInItsFirstLinesIsRead) {
  for (const char* name :
       {"one-reversal.wev", "one-reversal.hid-recorder", "key-chatter.keyd", "mouseplotter.csv"}) {
    const std::string clean = text_of(name);
    for (std::size_t start = 0; start < 400; ++start) {
      EXPECT_THAT(
          counts_in(clean.substr(start)),
          testing::AnyOf(testing::StartsWith("wheel 2"), testing::StartsWith("keys "), "1000 Hz"))
          << name << start;
    }
  }
}

std::vector<int> deltas_in(const std::string& text) {
  std::vector<int> deltas;
  const Recording recording{std::istringstream{text}};
  deltas.reserve(recording.events.size());
  for (const input::Event& event : recording.events) deltas.push_back(event.value);
  return deltas;
}

TEST(Formats, OneReversedTickIsFoundInWevAndHidRecorder) {
  for (const char* name : {"one-reversal.wev", "one-reversal.hid-recorder"}) {
    const Json test = analysis_of(text_of(name))["devices"][0]["wheel_test"];
    EXPECT_EQ(test["reversed_events"], 1) << name;
  }
  EXPECT_EQ(deltas_in(text_of("one-reversal.wev")),
            deltas_in(text_of("one-reversal.hid-recorder")));
}

TEST(Wev, GivesTheSameTicksInEveryVersionAndOrderAndAfterGrep) {
  const std::string clean = text_of("one-reversal.wev");
  const std::string axis_first = replace_all(clean, "(.*source.*\n.*\n)(.*\n)", "$2$1");
  const std::string newest =
      replace_all(replace_all(clean, "axis_stop(.*)discrete: (-?)1",
                              "axis_value120$1value120: $02120\n[13: wl_pointer] "
                              "axis_relative_direction: axis: 0 (vertical), direction: 0"),
                  R"(\[13:)", "[        15:");
  for (const std::string& text :
       {clean, axis_first, newest, replace_all(clean, "axis_stop", "axis_discrete")}) {
    for (const char* dropped :
         {"^$", ".*frame\n", ".*(frame|source).*\n", ".*(frame|source|discrete|value120).*\n"})
      EXPECT_EQ(deltas_in(replace_all(text, dropped, "")), deltas_in(clean))
          << dropped << text.substr(0, 300);
  }
  EXPECT_EQ(deltas_in(replace_all(clean, "\n", " ")), deltas_in(clean));
}

TEST(Wev, CountsAHighResolutionNotchOnceAndLeavesOutATouchpad) {
  const auto report = [](const std::string& source, const std::string& steps) {
    return "[13: wl_pointer] axis_source: " + source + "\n" +
           (steps.empty() ? "" : "[13: wl_pointer] " + steps + "\n") +
           "[13: wl_pointer] axis: time: 7; axis: 0 (vertical), value: 7.500000\n[13: wl_pointer] "
           "frame\n";
  };
  const std::string finger = report("1 (finger)", "");
  const std::string half = report("0 (wheel)", "axis_value120: axis: 0 (vertical), value120: 60");
  EXPECT_THAT(deltas_in(half + finger + half), testing::ElementsAre(-60, -60));
  EXPECT_THAT(deltas_in(report("0 (wheel)", "") +
                        report("0 (wheel)", "axis_stop: axis: 0 (vertical), discrete: 1")),
              testing::ElementsAre(-120));
  EXPECT_THAT(counts_in(report("0 (wheel)", "")), HasSubstr("less than a notch"));
  EXPECT_THAT(counts_in(finger), HasSubstr("comes from a touchpad"));
}

TEST(Keyd, IgnoresTheFirstTimeAndKeepsItsVirtualKeyboardApart) {
  const std::string clean = text_of("key-chatter.keyd");
  EXPECT_EQ(analysis_of(clean)["devices"][0]["keys"].dump(),
            R"([{"code":18,"name":"E","faults":2}])");
  for (const std::string& text :
       {replace_all(clean, R"(\+160)", "+1700000000000000"), replace_all(clean, "\t", "    "),
        replace_all(clean, ":0a1b2c3d", ""),
        "keyd virtual keyboard\t0fac:0ade\tenter up\n" + clean}) {
    EXPECT_EQ(counts_in(text), "keys 8/2") << text;
  }
  EXPECT_EQ(counts_in(replace_all(clean, "\t(\\w+ (down|up))\n",
                                  "\t$1\n+0 ms\tkeyd virtual keyboard\t0fac:0ade\t$1\n")),
            "keys 8/2 | keys 8/0");
  for (const auto& [key, name] : std::map<std::string, std::string>{{"space", "Space"},
                                                                    {"`", "Backtick"},
                                                                    {"\\", "Backslash"},
                                                                    {"f12", "F12"},
                                                                    {"down", "Down"},
                                                                    {"compose", "Menu"}}) {
    EXPECT_EQ(analysis_of(replace_all(clean, "\te ",
                                      ("\t" + key + " ").c_str()))["devices"][0]["keys"][0]["name"],
              name);
  }
  EXPECT_EQ(counts_in(replace_all(clean, "\te ", "\tleftmouse ")), "left 4/0, keys 4/0");
}

TEST(HidRecorder, ReadsBothVersionsSeveralDevicesAndFineWheels) {
  EXPECT_THAT(
      deltas_in("# ReportID: 26 / Button: 1  0  0 | # | X:  0 | Y:  0\n#   | Wheel: -2\n#   | AC "
                "Pan: 1\nE: 000001.000000 3 1a 01 fe\n"
                "# ReportID: 16 /Vendor Defined Page 1 ['01', '41']\nE: 000001.050000 3 10 01 41\n"
                "#   Report ID: 26 / \n#   Button 1:  0 | Button 2:  0 | <5 bits padding> | Wheel: "
                " 1 | \nE: 000001.100000 3 1a 00 01 \n"),
      testing::ElementsAre(1, -240, 120, 0, 120));
  const std::string tick = "# Wheel: -1\nE: 000000.032000 2 00 ff\n";
  const std::string fine = "R: 14 09 48 15 00 25 01 35 01 45 08 75 02 b1 02\n";
  EXPECT_THAT(deltas_in("D: 0\n" + fine + "D: 1\nR: 2 05 01\nD: 0\n" + tick + "D: 1\n" + tick),
              testing::ElementsAre(-15, -120));
}

TEST(MousePlotter, GoesByTheEventsTime) {
  const std::string clean = text_of("mouseplotter.csv");
  EXPECT_EQ(analysis_of(clean)["format"], "MousePlotter");
  const std::string windows =
      replace_all(replace_all(clean, R"((\.\d+),[\d.]+\n)", "$1,7.5,interrupt\n"),
                  R"(userTime \(ms\))", "$&,timestampSource");
  EXPECT_EQ(counts_in(windows), "1000 Hz");
  EXPECT_EQ(counts_in(windows.substr(windows.find("6,1,0.0"))), "1000 Hz");
  EXPECT_EQ(counts_in(replace_all(windows, "1.002061,7.5,interrupt", "2.5,2.5,raw")), "1000 Hz");
}

TEST(Formats, ALogWithoutEventsIsRefusedWithItsCause) {
  const std::string evtest =
      "Input driver version is 1.0.1\nInput device name: \"Mouse\"\nTesting ... (interrupt to "
      "exit)\n";
  const std::string grabbed = "*****\n  This device is grabbed by another process.\n*****\n";
  for (const auto& [text, cause] : std::map<std::string, std::string>{
           {text_of("no-times.xinput"),
            "no times, and a fault can only be told by its timing. Record with `sudo evtest`"},
           {"key press   38 \nkey release 38 \n", "`xinput test`, which prints no times"},
           {"[\n {\n \"type\": \"down\",\n \"usagePage\": \"7 (0x0007)\"\n }\n]",
            "Karabiner's EventViewer, which prints no times"},
           {replace_all(text_of("key-chatter.keyd"), R"(\+\d+ ms\t)", ""),
            "Record with `sudo keyd monitor -t`"},
           {evtest + grabbed, "grabbed by another process, so no event"},
           {grabbed, "grabbed by another process, so no event"},
           {"evtest: Permission denied\n", "with sudo"},
           {evtest, "from evtest, but holds no event"},
           {"time_ms,type,value\n", "holds no event"},
           {replace_all(text_of("one-reversal.hid-recorder"), "#.*\n", ""),
            "from the comment above each E: line"},
           {"event3 KEYBOARD_KEY +1.2s\t*** (-1) pressed\n", "--show-keycodes"}}) {
    EXPECT_THAT(counts_in(text), HasSubstr(cause)) << text;
  }
  EXPECT_EQ(counts_in(grabbed + text_of("high-resolution.evtest")), "wheel 1/0");
}

TEST(Formats, ATableOfOtherNumbersIsNotMouseTesters) {
  const auto table = [](const auto& row) {
    std::string text;
    for (int i = 0; i < 50; ++i) text += row(i) + "\n";
    return text;
  };
  const auto n = [](int number) { return std::to_string(number); };
  for (const std::string& text :
       {std::string{"1,2,3\n4,5,6\n7,8,9\n"}, std::string{"5,2,3.5\n4,5,1.5\n7,8,9.1\n"},
        table([&](int i) { return n(i) + ",30," + n(i) + ".5"; }),
        table([&](int i) { return "2024," + n(i * 5 % 12) + "," + n(i) + ".5"; }),
        table([&](int i) { return "3,7," + n(i * 100) + ".5"; }),
        "shelf,boxes,weight\n" + table([&](int i) { return "3,7," + n(i) + ".5"; })}) {
    EXPECT_THAT(counts_in(text), HasSubstr("does not look like a mouse's reports")) << text;
  }
}

TEST(Cases, PartOfANotchIsSaidToBeThat) {
  const Json device = analysis_of(text_of("part-of-a-notch.evtest"))["devices"][0];
  EXPECT_THAT(device["notes"][0], HasSubstr("The wheel moved less than a notch"));
  EXPECT_TRUE(device["wheel_test"].is_null());
  // These notches are whole, although none of them counts as use.
  EXPECT_THAT(analysis_of(text_of("pointing-stick.evtest")).dump(),
              testing::Not(HasSubstr("less than a notch")));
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
