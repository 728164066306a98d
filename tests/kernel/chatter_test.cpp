#include <gmock/gmock.h>

#include <filesystem>
#include <nlohmann/json.hpp>
#include <regex>
#include <set>

#include "tests/kernel/desktop.hpp"
#include "tests/kernel/devices.hpp"
#include "tests/kernel/hands.hpp"

namespace detent::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

void press(const HidDevice& device, const Bytes& down, std::chrono::milliseconds length,
           std::chrono::milliseconds gap) {
  device.send(down);
  std::this_thread::sleep_for(length);
  Bytes up(down.size());
  up[0] = down[0];
  device.send(up);
  std::this_thread::sleep_for(gap);
}

void echo(const HidDevice& device, const Bytes& down) {
  press(device, down, 70ms, 11ms);
  press(device, down, 4ms, 250ms);
}

const Model keyboard_model{.name = "Keys", .product = 2, .descriptor = keyboard_descriptor()};

Bytes key(char letter) { return {2, static_cast<std::uint8_t>(4 + letter - 'a'), 0, 0}; }

TEST(Chatter, AWornSwitchEndsInAnAlertThatTheTestConfirms) {
  Desktop desktop;
  const Daemon daemon;
  const HidDevice mouse{{}};
  permit();
  const std::string route = "/devices/" + daemon.await("Test mouse", "live")["id"].dump();
  const Bytes right{1, 2, 0, 0, 0};
  for (int i = 0; i < 10; ++i) {
    press(mouse, right, 60ms, 60ms);
    press(mouse, right, 60ms, 250ms);
  }
  wait_for("the double clicks", [&] { return daemon.get(route)["health"][1]["uses"] == 20; });
  EXPECT_EQ(daemon.get(route)["health"][1]["faults"], 0);

  Trial trial{daemon, "switches", "free"};
  trial.during([&] {
    wait_for("an alert", [&] {
      echo(mouse, right);
      return !daemon.get("/alerts").empty();
    });
  });
  const Json alert = daemon.get("/alerts")[0];
  EXPECT_EQ(alert["part"], "right");
  EXPECT_GE(daemon.get("/alerts/" + alert["id"].dump() + "/evidence").size(), 4);
  wait_for("the notification", [&] { return !desktop.notifications().empty(); });
  EXPECT_EQ(desktop.notifications()[0].title, "Test mouse: The right button is starting to wear");
  const Json contact = trial.finish()["readings"]["device"]["contacts"][0];
  EXPECT_EQ(contact["name"], "Right button");
  EXPECT_GE(contact["chatters"], 4);
}

TEST(Chatter, AWornKeyEndsInAnAlertOnlyOnceItsKeyboardIsOptedIn) {
  Desktop desktop;
  const Daemon daemon;
  const HidDevice keyboard{keyboard_model};
  const std::string route = "/devices/" + daemon.await("Keys", "no_access")["id"].dump();
  // As for a member of the `input` group.
  ASSERT_EQ(run({"chmod", "o+r", listed("Keys")["node"]}, root).status, 0);
  daemon.await("Keys", "ignored");
  echo(keyboard, key('e'));

  permit_model("1209:0002");
  daemon.await("Keys", "live");
  press(keyboard, key('a'), 900ms, 100ms);  // the kernel repeats it
  for (const char letter : std::string{"bookkeeper"}) press(keyboard, key(letter), 60ms, 50ms);
  wait_for("the presses", [&] {
    return daemon.get(route)["health"].dump().find(R"("uses":11,"faults":0)") != std::string::npos;
  });

  Trial trial{daemon, "keys", "free"};
  trial.during([&] {
    wait_for("an alert", [&] {
      echo(keyboard, key('e'));
      return !daemon.get("/alerts").empty();
    });
  });
  EXPECT_EQ(trial.finish()["readings"]["device"]["contacts"][0]["name"], "E");
  EXPECT_EQ(daemon.get(route + "/keys").size(), 1);
  wait_for("the notification", [&] { return !desktop.notifications().empty(); });
  EXPECT_THAT(desktop.notifications()[0].title,
              testing::AllOf(HasSubstr("Keys: A key is"), testing::EndsWith(": E")));
}

// One slip of each rarer kind, on the first letters of the text: a late echo, two keys at one
// instant, a lone blip, and a long hold that opens for an instant. That is seven presses.
void slip_on(const HidDevice& keyboard, const std::string& text, std::chrono::milliseconds pace) {
  press(keyboard, key(text[0]), 2 * pace, 80ms);
  press(keyboard, key(text[0]), 30ms, 10 * pace);
  press(keyboard, {2, key(text[1])[1], key(text[2])[1], 0}, pace, 40 * pace);
  press(keyboard, key(text[4]), 20ms, 40 * pace);
  press(keyboard, key(text[6]), 3 * pace, 2ms);
  press(keyboard, key(text[6]), 60 * pace, 10 * pace);
}

// Two texts of one length, typed in different rhythms, must leave the same trace.
TEST(Privacy, WhatIsKeptAndShownDoesNotDependOnWhatWasTypedOrHow) {
  const HidDevice keyboard{
      {.name = "Keys", .product = 2, .descriptor = rollover_keyboard_descriptor()}};
  const auto trace_of = [&](const std::string& text, std::chrono::milliseconds pace,
                            bool is_repaired) {
    Daemon daemon;
    permit_model("1209:0002");
    const std::string route = "/devices/" + daemon.await("Keys", "live")["id"].dump();
    run({"date", "-s", "2031-01-01 10:05:00"}, root);
    if (is_repaired) {
      permit({"--repair", "--yes"});
      EXPECT_EQ(run({"detent", "repair", "on", "--key", "E"}).status, 0);
      EXPECT_EQ(daemon.get(route)["repair"]["state"], "working");
    }
    for (const char letter : text) press(keyboard, key(letter), pace, pace);
    slip_on(keyboard, text, pace);
    wait_for("the presses", [&] {
      return daemon.get(route)["health"].dump().find("\"uses\":26") != std::string::npos;
    });

    std::string trace = daemon.get(route)["health"].dump() + daemon.get("/alerts").dump();
    trace += daemon.get(route)["repair"]["parts"].dump();
    for (const char* more :
         {"/trend?part=keys&range=day", "/evidence?part=keys", "/keys", "/filter?part=keys"})
      trace += daemon.get(route + more).dump();
    const Json history = daemon.get("/export");
    for (const Json& device : history["devices"])
      trace += device["sources"][0]["counts"].dump() + device["evidence"].dump() +
               device["judges"].dump();
    const Json stored = daemon.get("/stored");
    for (const Json& table : stored["tables"]) {
      const bool has_rows = table["rows"] > 0;
      if (has_rows) trace += table["name"].get<std::string>() + " " + table["rows"].dump() + " ";
    }
    EXPECT_EQ(daemon.stop(), 0);
    // The database has been read above. The tokens and the lock's process id differ in each run.
    const std::set<std::string> left_out{"detent.db", "token", "metrics-token", "detent.lock"};
    const std::set<std::filesystem::path> files{std::filesystem::directory_iterator{data_folder},
                                                {}};
    for (const std::filesystem::path& file : files) {
      if (left_out.contains(file.filename())) continue;
      // The log has the times at which repair took hold and let go.
      trace += file.string() +
               std::regex_replace(read_file(file), std::regex{R"(:\d\d:\d\d[.\d]*)"}, "");
    }
    return trace;
  };
  const std::string first = trace_of("correcthorsebattery", 50ms, false);
  EXPECT_EQ(first, trace_of("quizzicalwombatjinx", 110ms, false));
  const std::string repaired = trace_of("correcthorsebattery", 50ms, true);
  EXPECT_EQ(repaired, trace_of("quizzicalwombatjinx", 110ms, true));
  EXPECT_THAT(repaired, HasSubstr(R"("name":"E")"));
  // The hour has a row for the keys, and one for the connection's minutes of use.
  EXPECT_THAT(first, testing::AllOf(HasSubstr("\"uses\":26"), HasSubstr("hourly_counts 2 "),
                                    testing::Not(HasSubstr("events"))));
}

}  // namespace
}  // namespace detent::test
