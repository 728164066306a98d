#include "input/roles.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "platform/windows/raw_listing.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/judged.hpp"

namespace detent::test {
namespace {

using input::AttachedDevice;
using input::DeviceKind;
using nlohmann::json;

// Each shape lists its interfaces, and each interface its nodes. "a+b" is one node that is both.
// reported.json is from public reports, and inferred.json is model-labelled.
std::vector<json> shapes() {
  std::vector<json> all;
  for (const std::string name : {"reported", "inferred"}) {
    for (const json& shape :
         json::parse(std::ifstream{test::case_path("../desks/" + name + ".json")})) {
      all.push_back(shape);
    }
  }
  return all;
}

bool has(const std::string& node, const char* word) { return node.find(word) != std::string::npos; }
bool points(const std::string& node) { return has(node, "mouse") || has(node, "surface"); }
bool types(const std::string& node) { return has(node, "keyboard") || has(node, "nkro"); }
bool plays(const std::string& node) { return has(node, "gamepad") || has(node, "xpad"); }

input::DeviceFacts as_on_linux(const json& shape) {
  input::DeviceFacts facts{shape["name"], shape["id"], shape["bus"] == "i2c"};
  for (std::size_t number = 0; number < shape["interfaces"].size(); ++number) {
    for (const std::string node : shape["interfaces"][number]) {
      facts.nodes.push_back({.points = points(node),
                             .has_wheel = points(node),
                             .is_keyboard = types(node),
                             .can_type = types(node) || has(node, "consumer"),
                             .is_gamepad = plays(node),
                             .is_touchpad = has(node, "touchpad"),
                             .path = fmt::format("mi_{:02}&{}", number, node)});
    }
  }
  return facts;
}

// Windows never has two roles in one collection, and lists them in no order.
input::DeviceFacts as_on_windows(const json& shape) {
  const std::string id = shape["id"];
  const std::string hardware = shape["bus"] == "i2c"
                                   ? "elan0678"
                                   : fmt::format("vid_{}&pid_{}", id.substr(0, 4), id.substr(5));
  std::vector<platform::Collection> listed;
  for (std::size_t number = 0; number < shape["interfaces"].size(); ++number) {
    const auto add = [&](unsigned page, unsigned usage) {
      const std::string path =
          fmt::format(R"(\\?\hid#{0}&mi_{1:02}&col{2:02}#8&2f3a&0&{2:04}#{{4d1e}})", hardware,
                      number, listed.size());
      listed.insert(listed.begin(), {path, page, usage, "container"});
    };
    for (const std::string node : shape["interfaces"][number]) {
      if (plays(node)) add(0x01, 0x05);
      if (points(node)) add(0x01, 0x02);
      if (types(node)) add(0x01, 0x06);
      if (has(node, "touchpad")) add(0x0d, 0x05);
      if (has(node, "vendor")) add(0xff00, 0x01);
    }
  }
  const auto devices = platform::group_collections(listed);
  EXPECT_EQ(devices.size(), 1);
  input::DeviceFacts facts = devices.begin()->second.facts;
  facts.name = shape["name"];
  return facts;
}

std::optional<AttachedDevice> decide(const input::DeviceFacts& facts) {
  return input::decide_roles(facts, [](auto&&...) { return input::Access::readable; });
}

bool reads(const AttachedDevice& device, DeviceKind kind, int interface) {
  const input::Role* role = input::find_role(device, kind);
  return role != nullptr && std::ranges::any_of(role->nodes, [interface](const std::string& node) {
           return has(node, fmt::format("mi_{:02}", interface).c_str());
         });
}

// As its owner would find it after some use.
void expect_taken_rightly(const json& shape, const input::DeviceFacts& facts) {
  const input::Use use{.pointer = !shape["wheel"].is_null(), .keys = !shape["typing"].is_null()};
  const auto declared = decide(facts);
  if (!declared) {
    EXPECT_EQ(shape["owner"], "other");
    return;
  }
  const AttachedDevice device = input::as_used(*declared, use);
  const std::string kind{name_of(device.description.kind)};
  if (shape["owner"] == "combo") {
    EXPECT_THAT(kind, testing::AnyOf("mouse", "keyboard"));
  } else if (shape["owner"] == "other") {
    EXPECT_NE(kind, "mouse");
  } else {
    EXPECT_EQ(kind, shape["owner"].get<std::string>());
  }
  EXPECT_TRUE(!use.pointer || reads(device, DeviceKind::mouse, shape["wheel"]));
  EXPECT_TRUE(!use.keys || reads(device, DeviceKind::keyboard, shape["typing"]));
  EXPECT_TRUE(!use.keys || !device.description.unjudged.keys);

  // A touch surface is scrolled on too, and sends what a worn wheel would.
  Judged wheel{device.description};
  const bool is_surface = has(shape["interfaces"].dump(), "surface");
  if (use.pointer || is_surface) wheel.scroll(Timeline{}.glitches(20));
  const auto parts = wheel.wear.health();
  const bool is_judged = !parts.empty() && parts.front().state != wear::State::not_applicable;
  EXPECT_EQ(is_judged, use.pointer);
}

TEST(Roles, EveryShapeIsTakenForWhatItIsOnLinux) {
  ASSERT_GE(shapes().size(), 46);
  for (const json& shape : shapes()) {
    SCOPED_TRACE(shape.dump());
    expect_taken_rightly(shape, as_on_linux(shape));
  }
}

TEST(Roles, EveryShapeIsTakenForWhatItIsOnWindows) {
  for (const json& shape : shapes()) {
    SCOPED_TRACE(shape.dump());
    expect_taken_rightly(shape, as_on_windows(shape));
  }
}

TEST(Roles, AKeyboardsMouseKeysDoNotMakeItAMouse) {
  const auto keyboard = decide(as_on_linux(R"({"name": "Q1", "id": "3434:0107", "bus": "usb",
      "interfaces": [["keyboard"], ["mouse", "nkro"]]})"_json));
  EXPECT_EQ(input::as_used(keyboard.value(), {.pointer = true}).description.kind,
            DeviceKind::keyboard);
}

TEST(Roles, APenTabletIsNoMouse) {
  const auto tablet = decide({.name = "Deco 01",
                              .nodes = {{.points = true, .has_wheel = true, .path = "1"},
                                        {.is_keyboard = true, .can_type = true, .path = "2"},
                                        {.is_pen_or_screen = true, .path = "3"}}});
  EXPECT_EQ(tablet.value().description.kind, DeviceKind::touchpad);
  EXPECT_EQ(tablet.value().node, "3");
}

TEST(Roles, AMouseWhoseButtonsBounceByDesignKeepsItsWheelsVerdict) {
  const auto mouse = decide({.name = "Wired Gaming Mouse",
                             .model = "258a:0036",
                             .nodes = {{.points = true, .has_wheel = true}}});
  Judged judged{mouse.value().description};
  judged.scroll(Timeline{}.click(1s, 80ms).clean(600));
  EXPECT_EQ(judged.health().state, wear::State::healthy);
  EXPECT_EQ(judged.wear.health_of(wear::Part::left).state, wear::State::not_applicable);
}

// The list is that of libinput 1.31's quirks.
TEST(Roles, NoModelThatLibinputKnowsToBounceHasItsButtonsJudged) {
  for (const char* model : {"045e:0800", "046d:4024", "046d:404b", "046d:404c", "046d:404d",
                            "09da:9090", "0b33:0401", "0b33:0404", "0b33:0703", "0b33:1000",
                            "0b33:1004", "0b33:2000", "1d57:ad03", "258a:0036"}) {
    const auto mouse = decide(
        {.name = "Receiver", .model = model, .nodes = {{.points = true, .has_wheel = true}}});
    EXPECT_TRUE(mouse.value().description.unjudged.buttons) << model;
  }
}

TEST(Roles, WhatWindowsListsWithNothingThereCannotWear) {
  const auto devices =
      platform::group_collections({{R"(\\?\microsoft mouse rid\0)", 0x01, 0x02},
                                   {R"(\\?\acpi#pnp0f13#4&1d401fb5&0#{378d})", 0x01, 0x02},
                                   {R"(\\?\root#rdp_mou#0000#{378d})", 0x01, 0x02}});
  ASSERT_EQ(devices.size(), 3);
  for (const auto& [key, listed] : devices) {
    input::Description about = decide(listed.facts).value().description;
    about.is_virtual = listed.is_virtual;
    EXPECT_FALSE(input::can_wear(about)) << key;
  }
}

}  // namespace
}  // namespace detent::test
