#include <gmock/gmock.h>
#include <sys/wait.h>

#include <csignal>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>

#include "recordings/dice.hpp"
#include "store/open.hpp"
#include "tests/kernel/desktop.hpp"
#include "tests/kernel/devices.hpp"

namespace detent::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

// The user's home is a small ext4 file system.
class Disk : public testing::Test {
 protected:
  Disk() {
    shell(
        "mke2fs -m 0 /dev/ram0 4096 && mount -t ext4 -o errors=remount-ro /dev/ram0 /home/user && "
        "chown user "
        "/home/user");
  }
  ~Disk() override { shell("umount /home/user"); }

  static void shell(const std::string& line) {
    const Outcome outcome = run({"sh", "-c", line}, root);
    EXPECT_EQ(outcome.status, 0) << outcome.output;
  }
  static void fill() {
    shell("cat /dev/zero >/home/user/filler; sync; cat /dev/zero >>/home/user/filler; sync");
  }
  static void make_room() { fs::remove("/home/user/filler"); }

  // Scrolls until the user is told of the cause, and on after that. Returns the notches.
  int scroll_past_failure(const Daemon& daemon, const HidDevice& mouse, const Json& device,
                          const std::string& cause) {
    int notches = 0;
    wait_for("the error", [&] {
      mouse.scroll(10);
      daemon.await_notches(device, notches += 10);
      std::ignore = stored_notches(daemon, device);
      return !daemon.get("/status")["storage_error"].is_null();
    });
    wait_for("the notification", [&] { return !desktop.notifications().empty(); });
    EXPECT_THAT(desktop.notifications()[0].body, HasSubstr(cause));
    mouse.scroll(30);
    daemon.await_notches(device, notches += 30);
    return notches;
  }

  static Json stored_notches(const Daemon& daemon, const Json& device) {
    return daemon.get("/devices/" + device["id"].dump() + "/trend")["total"]["uses"];
  }

  Desktop desktop;
};

TEST_F(Disk, AFullOneDoesNotKeepRepairOn) {
  const Daemon daemon;
  const HidDevice mouse{{}};
  permit();
  permit({"--repair", "--yes"});
  for (const char* name : {"QEMU USB Mouse", "Test mouse"}) {
    daemon.await(name, "live");
    ASSERT_EQ(run({"detent", "repair", "on", name}).status, 0);
  }
  fill();
  wait_for("the error", [&] {
    mouse.scroll(10);
    std::ignore = stored_notches(daemon, daemon.await("Test mouse", "live"));
    return !daemon.get("/status")["storage_error"].is_null();
  });
  const Outcome off = run({"detent", "repair", "off"});
  EXPECT_EQ(off.status, 0);
  EXPECT_THAT(off.output, HasSubstr("Test mouse: The change is made but not yet stored"));
  EXPECT_THAT(off.output, HasSubstr("Repair is off for every device."));
}

TEST_F(Disk, SlowlyAFullOneIsToldAndOutlasted) {
  Daemon daemon;
  const HidDevice mouse{{}};
  permit();
  const Json device = daemon.await("Test mouse", "live");
  fill();
  const int notches = scroll_past_failure(daemon, mouse, device, "full");
  make_room();
  wait_for("writing to resume", [&] { return stored_notches(daemon, device) == notches; });
  EXPECT_TRUE(daemon.get("/status")["storage_error"].is_null());
  EXPECT_EQ(daemon.stop(), 0);
}

// After an error ext4 refuses all writes until it is unmounted, so here they cannot resume.
TEST_F(Disk, SlowlyOneThatTurnsReadOnlyIsToldAndCaptureGoesOn) {
  Daemon daemon;
  const HidDevice mouse{{}};
  permit();
  const Json device = daemon.await("Test mouse", "live");
  std::ofstream{"/sys/fs/ext4/ram0/trigger_fs_error"} << "test";
  scroll_past_failure(daemon, mouse, device, "read-only");
  EXPECT_EQ(daemon.stop(), 1);
  EXPECT_THAT(daemon.process().output(), HasSubstr("could not be stored"));
}

TEST_F(Disk, SlowlyAStartOnAFullOneIsToldAndWaitsForRoom) {
  EXPECT_EQ(Daemon{}.stop(), 0);
  fill();
  Process daemon{{"detent", "run", "--no-browser", "--no-tray"}};
  wait_for("the notification", [&] { return !desktop.notifications().empty(); });
  EXPECT_THAT(desktop.notifications()[0].body, HasSubstr("is full"));
  make_room();
  wait_for("the start", [&] { return daemon.output().find("Dashboard: ") != std::string::npos; });
  EXPECT_TRUE(Client{}.get("/status")["storage_error"].is_null());
  EXPECT_EQ(daemon.stop(), 0);
}

// Kills the migration of /home/user/old.db 50 times. `check` gets the result and the backup.
void kill_while_migrating(std::size_t old_version, std::span<const EmbeddedFile> steps,
                          const std::function<void(store::Database&, store::Database)>& check) {
  const fs::path folder = "/home/user/migrating";
  const fs::path path = folder / "detent.db";
  const fs::path backup = path.string() + ".format-" + std::to_string(old_version);

  // The kills are spread over the time that a whole one takes.
  std::optional<std::chrono::steady_clock::duration> whole;
  recordings::Dice dice{1};
  int interrupted = 0;
  for (int round = 0; round <= 50; ++round) {
    fs::remove_all(folder);
    fs::create_directory(folder);
    fs::copy_file("/home/user/old.db", path);
    const auto began = std::chrono::steady_clock::now();
    const pid_t child = fork();
    if (child == 0) {
      store::open_database(path, steps);
      _exit(0);
    }
    if (whole) {
      std::this_thread::sleep_for(*whole * dice.whole(0, 100) / 100);
      kill(child, SIGKILL);
    }
    waitpid(child, nullptr, 0);
    whole = whole.value_or(std::chrono::steady_clock::now() - began);

    const auto version = store::Database{path}.value<std::size_t>("PRAGMA user_version");
    interrupted += version == old_version && fs::exists(backup) ? 1 : 0;
    store::Database db = store::open_database(path, steps);
    EXPECT_EQ(db.value<std::string>("PRAGMA integrity_check"), "ok");
    check(db, store::Database{backup});
  }
  EXPECT_GT(interrupted, 0);
  fs::remove("/home/user/old.db");
}

// The program's own migrations, and two more that stand for later formats.
TEST_F(Disk, SlowlyAKillDuringAMigrationLosesAndDoublesNothing) {
  std::vector<EmbeddedFile> steps{store::migrations().begin(), store::migrations().end()};
  steps.push_back({"old", R"(
    CREATE TABLE t (a); WITH n (i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n WHERE i < 20000)
    INSERT INTO t SELECT 1 FROM n)"});
  store::open_database("/home/user/old.db", steps);
  steps.push_back(
      {"new",
       "CREATE TABLE u AS SELECT a + 1 AS a FROM t; DROP TABLE t; ALTER TABLE u RENAME TO t"});
  kill_while_migrating(steps.size() - 1, steps, [](store::Database& db, store::Database backup) {
    EXPECT_EQ(db.value<int>("SELECT sum(a) FROM t"), 40'000);
    EXPECT_EQ(backup.value<int>("SELECT sum(a) FROM t"), 20'000);
  });
}

// A judge for each day, which no real history has, makes the migration long enough to hit.
TEST_F(Disk, SlowlyAKillWhileTenYearsOfFormatOneAreMigratedLosesNothing) {
  store::open_database("/home/user/old.db", store::migrations().first(1)).run_script(R"(
    INSERT INTO devices VALUES (1, 'Mouse', '', 'mouse', 1, 0, NULL, 0, 0, 0, 0, NULL, NULL, NULL, 0, NULL, 's');
    WITH n (i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n WHERE i < 3650)
    INSERT INTO daily_counts SELECT 1, 'wheel', i, 100, 1, 0, 0 FROM n;
    INSERT INTO judges SELECT 1, 'part' || day, 'worn', 9, 1, 9, 1, 0, 0, 2.5, 0, 0, 0, 0, 0, 0, 0, 0, 0.25, 1
    FROM daily_counts)");
  kill_while_migrating(1, store::migrations(), [](store::Database& db, store::Database backup) {
    EXPECT_EQ(db.value<int>("SELECT sum(uses) FROM daily_counts"), 365'000);
    EXPECT_EQ(db.value<int>("SELECT count(*) FROM judges WHERE noisy_evidence = 2.5 AND "
                            "detector_state = '0.25 1.0'"),
              3650);
    EXPECT_EQ(backup.value<int>("SELECT count(*) FROM judges WHERE habit_1 = 0.25"), 3650);
  });
}

}  // namespace
}  // namespace detent::test
