// Lives through heavy days with the real services, prints what they cost, and leaves one-year.db
// and ten-years.db in the given folder for the other benchmarks.

#include <fmt/format.h>
#include <unistd.h>

#include <future>

#include "input/clock.hpp"
#include "recordings/chatter_faults.hpp"
#include "recordings/wheel_faults.hpp"
#include "service/history/database_file.hpp"
#include "tests/kernel/usage.hpp"
#include "tests/support/manual_loop.hpp"
#include "wiring/services.hpp"

namespace detent::test {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using input::EventType;
using std::chrono::days;

constexpr int minutes_a_day = 600;
constexpr int days_lived = 730;
// SQLite copies its log into the database about once in ten heavy days, so fewer would mislead.
constexpr int days_at_real_pace = 30;

// 20,000 notches, 15,000 clicks and 50,000 keys in ten hours. The wheel, the left button and a key
// are worn, so that there is evidence to store as well.
class HeavyUser {
 public:
  HeavyUser(ManualLoop& loop, wiring::Services& services) : loop_{loop}, services_{services} {
    services.monitoring.on_devices(
        {{.handle = 1,
          .identity = {"0000:0001"},
          .description = {.name = "Simulated mouse", .has_wheel = true}},
         {.handle = 2,
          .identity = {"0000:0002"},
          .description = {.name = "Simulated keyboard", .kind = input::DeviceKind::keyboard}}});
  }

  // Storing each minute is the real pace, and far slower to live through.
  void live_day(int minutes_a_commit) {
    for (int minute = 1; minute <= minutes_a_day; ++minute) {
      use_for_a_minute(minute);
      if (minute % minutes_a_commit != 0) continue;
      services_.monitoring.settle();
      const auto stored = std::make_shared<std::promise<store::CommitError>>();
      services_.journal.end_minute([stored](const auto& error) { stored->set_value(error); });
      if (const auto error = stored->get_future().get()) throw std::runtime_error{*error};
      loop_.drop_posted();
    }
    loop_.skip(14h);
  }

  std::int64_t events = 0;

 private:
  void use_for_a_minute(int minute) {
    std::vector<input::Event> mouse;
    mouse.reserve(100);
    input::MonotonicTime at = loop_.now();
    for (int notch = 0; notch < (minute % 3 == 0 ? 34 : 33); ++notch) {
      mouse.push_back({at += notch % 7 == 0 ? dice_.ms(500, 2500) : dice_.ms(20, 45),
                       EventType::wheel, notch < 28 ? -120 : 120});
    }
    for (int click = 0; click < 25; ++click) {
      const EventType button = click < 22   ? EventType::left
                               : click < 24 ? EventType::right
                                            : EventType::middle;
      mouse.push_back({at += dice_.ms(300, 1500), button, 1});
      mouse.push_back({at += dice_.ms(60, 130), button, 0});
    }
    mouse = recordings::with_echoes(recordings::with_faults(mouse, {.bounce = 0.005}, dice_),
                                    EventType::left, 0.005, dice_);
    const auto keys =
        recordings::simulate_typing(loop_.now(), minute % 3 == 0 ? 84 : 83, dice_, 18, 0.02);
    loop_.skip(1min);
    services_.monitoring.on_keys(2, keys);
    services_.monitoring.on_events(1, mouse);
    events += std::ssize(mouse) + std::ssize(keys);
  }

  ManualLoop& loop_;
  wiring::Services& services_;
  recordings::Dice dice_{1};
};

// What never expires of the two years that were lived is repeated for the eight before them.
void extend_to_ten_years(const fs::path& path) {
  store::Database db = store::open_database(path);
  const auto first = db.value<int>("SELECT min(day) FROM daily_counts");
  for (int shift = days_lived; shift < 5 * days_lived; shift += days_lived) {
    db.run_script(fmt::format(R"(
      INSERT OR IGNORE INTO daily_counts SELECT device_id, part, day - {0}, uses, faults, uses_up, faults_up FROM daily_counts WHERE day >= {1};
      INSERT OR IGNORE INTO fault_counts SELECT device_id, part, day - {0}, fault, key, other_key, faults, doubts FROM fault_counts WHERE day >= {1};
      INSERT INTO evidence SELECT NULL, device_id, part, NULL, day - {0}, at - {0} * 86400000000, severity, packed, first_false, false_count, fault
        FROM evidence WHERE day >= {1})",
                              shift, first));
  }
}

void measure(const fs::path& folder) {
  fs::create_directories(folder);
  for (const char* name : {"one-year.db", "ten-years.db"}) fs::remove(folder / name);
  {
    ManualLoop loop;
    loop.set_wall_clock(input::utc_now() - days{days_lived} + 13h);
    wiring::Services services{loop, folder / "ten-years.db", {}};
    HeavyUser user{loop, services};
    Usage early;
    for (int day = 1; day <= days_lived - days_at_real_pace; ++day) {
      user.live_day(60);
      if (day == 30) early = usage_of(getpid());
    }
    const Usage late = usage_of(getpid());
    for (int day = 0; day < days_at_real_pace; ++day) user.live_day(1);
    fmt::print(
        "| Anonymous memory after 30 heavy days, and after {} million events | {:.2f} MB, {:.2f} "
        "MB |\n",
        user.events / 1'000'000, early.anonymous_mb, late.anonymous_mb);
    fmt::print("| Disk writes on a heavy day | {:.2f} MB |\n",
               static_cast<double>(usage_of(getpid()).disk_bytes - late.disk_bytes) / 1e6 /
                   days_at_real_pace);
    service::back_up(services.history.path(), folder / "one-year.db");
    store::Database year = store::open_database(folder / "one-year.db");
    store::prune(year, {.hourly_counts = 365, .daily_counts = 365}, loop.utc_now());
  }
  extend_to_ten_years(folder / "ten-years.db");
  fmt::print("| Database after ten such years | {:.2f} MB |\n",
             static_cast<double>(fs::file_size(folder / "ten-years.db")) / 1e6);
}

}  // namespace
}  // namespace detent::test

int main(int argc, char** argv) try {
  detent::test::measure(argc > 1 ? argv[1] : ".");
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
