// All input here is simulated.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/support/requests.hpp"

namespace detent::test {
namespace {

class KindsOnTrend : public testing::Test, public ApiComputer {
 protected:
  Json today(const std::string& part) {
    return get("/devices/" + get("/devices").at(0)["id"].dump() + "/trend?part=" + part)["points"]
        .at(0);
  }
};

TEST_F(KindsOnTrend, WhatIsOnlyAskedAboutIsShownApartFromTheScore) {
  Timeline alone;
  for (int i = 0; i < 10; ++i) alone.up(1, 20s).down(1, 20s);
  scroll(alone.clean(5));
  const Json point = today("wheel");
  EXPECT_GE(point["doubts"].value("by_itself", 0), 19);
  EXPECT_EQ(point["faults"], 0);
  EXPECT_FALSE(point.contains("kinds"));

  const Json history = get("/export");
  call("DELETE", "/stored");
  plug({});
  import(history);
  import(history);
  EXPECT_EQ(today("wheel"), point);
}

TEST_F(KindsOnTrend, AKeyThatIsOnlyAskedAboutIsNotListedAsFaulty) {
  plug({keyboard_at(2, {"1209:0002", "", "port 2"})});
  std::vector<input::Keystroke> typed;
  constexpr input::KeyCode left_ctrl = 29;
  for (input::MonotonicTime at = loop.now(); typed.size() < 40; at += 20s) {
    typed.insert(typed.end(), {{at, left_ctrl, true},
                               {at + 140ms, left_ctrl, false},
                               {at + 141ms, left_ctrl, true},
                               {at + 280ms, left_ctrl, false}});
  }
  type(typed, 2);
  EXPECT_EQ(get("/devices/2")["health"][0]["verdict"]["headline"],
            "Does a key sometimes type twice, or let go while it is down (Left Ctrl)?");
  EXPECT_EQ(get("/devices/2/trend?part=keys")["points"].at(0)["doubts"]["counts_twice"], 10);
  EXPECT_EQ(get("/devices/2/keys"), Json::array());
}

}  // namespace
}  // namespace detent::test
