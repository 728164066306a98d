#include "service/desktop/tray_menu.hpp"

#include <spdlog/spdlog.h>

#include "service/runtime/refusal.hpp"

namespace detent::service {
namespace {

// From `devices` on, an item is for one device, whose id is added to it.
namespace item {
enum : int {
  open = 1,
  line_1,
  line_2,
  test,
  pause,
  resume,
  login,
  line_3,
  quit,
  help,
  pause_repair,
  devices,
  start_repair = 1 << 28,
  keep_repair = 1 << 29,
  end_repair = 1 << 30
};
}

}  // namespace

TrayMenu::TrayMenu(EventLoop& loop, const Overview& overview, Preferences& preferences,
                   Repairs& repairs, LiveFeed& feed, const MakeTray& make_tray,
                   std::function<void()> quit)
    : loop_{loop},
      overview_{overview},
      preferences_{preferences},
      repairs_{repairs},
      quit_{std::move(quit)} {
  tray_ = make_tray([this](int id) { post_choice(id); });
  // The update waits for the loop, since news can come from the middle of a change.
  feed.on_change_of(
      {Subject::devices, Subject::health, Subject::alerts, Subject::settings, Subject::repair},
      [this, &loop] { loop.post([this] { update(); }); });
  update();
}

void TrayMenu::update() {
  const auto pause = preferences_.pause();
  const Summary summary = overview_.summary();
  platform::TrayState state{summary.state, summary.text};
  std::vector<platform::MenuItem>& menu = state.menu;
  menu = {{item::open, "Open the dashboard"}, {item::help, "Is something wrong?"}, {item::line_1}};
  for (const DeviceSummary& device : summary.devices) {
    menu.push_back({item::devices + static_cast<int>(device.id), device.text});
  }
  bool is_repairing = false;
  for (const DeviceStatus& status : overview_.devices()) {
    const auto id = static_cast<int>(status.device.id);
    const std::string name = status.device.name();
    if (repairs_.is_worth_offering(id))
      menu.push_back({item::start_repair + id, fmt::format("Turn repair on for {}", name)});
    if (status.repair.confirm_within)
      menu.push_back({item::keep_repair + id, fmt::format("Keep repair on for {}", name)});
    if (status.repair.state != RepairState::off) {
      is_repairing = true;
      menu.push_back(
          {item::end_repair + id, fmt::format("{}: {}", name, words_for(status.repair)), true});
    }
  }
  if (is_repairing)
    menu.push_back({item::pause_repair, "Pause repair for an hour", repairs_.is_paused()});
  if (menu.back().id != item::line_1) menu.push_back({item::line_2});
  menu.push_back({item::test, "Test the wheel"});
  menu.push_back(pause == Pause::by_user ? platform::MenuItem{item::resume, "Resume watching"}
                                         : platform::MenuItem{item::pause, "Pause watching"});
  if (const auto starts = preferences_.starts_at_login()) {
    menu.push_back({item::login, "Start at login", starts});
  }
  menu.insert(menu.end(), {{item::line_3}, {item::quit, "Quit"}});
  if (std::exchange(shown_, state) != state) tray_->show(state);
}

// The device's page says what stands in the way.
void TrayMenu::start_repair(int device) {
  const Environment& environment = overview_.environment();
  if (repairs_.obstacle()) return environment.open_page(fmt::format("devices/{}", device));
  repairs_.turn_on(device, {.needs_confirming = true});
  if (environment.notifier == nullptr) return;
  environment.notifier->show(
      {.title = fmt::format("Does {} still work?", overview_.device(device).device.name()),
       .body = fmt::format("Use it to keep repair on, or repair ends in {} seconds. {}",
                           Repairs::time_to_confirm.count(), repairs_.warning(device)),
       .actions = {{"Keep repair on",
                    [this, device] { post_choice(item::keep_repair + device); }}}},
      [](bool /*shown*/) {});
}

// From any thread. Starting a repair reads the history.
void TrayMenu::post_choice(int id) {
  loop_.post([this, id] {
    if (id < item::start_repair || id > item::end_repair) return choose(id);
    repairs_.when_stored([this, id] { choose(id); });
  });
}

void TrayMenu::choose(int id) try {
  const auto& open_page = overview_.environment().open_page;
  if (id == item::open) open_page("");
  if (id == item::help) open_page("help");
  if (id == item::pause_repair) repairs_.set_paused(!repairs_.is_paused());
  if (id == item::test) open_page("tests/wheel");
  if (id == item::pause || id == item::resume) preferences_.set_paused(id == item::pause);
  if (id == item::login) preferences_.set_start_at_login(preferences_.starts_at_login() == false);
  if (id == item::quit) quit_();
  if (id > item::end_repair) return repairs_.turn_off(id - item::end_repair);
  if (id > item::keep_repair) return repairs_.keep(id - item::keep_repair);
  if (id > item::start_repair) return start_repair(id - item::start_repair);
  if (id > item::devices) open_page(fmt::format("devices/{}", id - item::devices));
} catch (const std::runtime_error& error) {
  spdlog::warn("{}", error.what());
  overview_.environment().tell("Detent", error.what());
}

}  // namespace detent::service
