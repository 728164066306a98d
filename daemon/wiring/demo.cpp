#include "wiring/demo.hpp"

#include <cmath>

#include <nlohmann/json.hpp>
#include "recordings/chatter_faults.hpp"

#include "api/views/result_views.hpp"
#include "recordings/controller_simulator.hpp"
#include "recordings/simulator.hpp"
#include "recordings/wheel_faults.hpp"
#include "scoring/point.hpp"

namespace detent::wiring {
namespace {

using namespace std::chrono_literals;
using input::DeviceKind;
using service::EventLoop;
using std::chrono::days;

constexpr input::Handle office_mouse = 1;
constexpr input::Handle travel_mouse = 2;
constexpr input::Handle keyboard = 3;
constexpr input::Handle controller = 4;
constexpr int history_days = 365;
constexpr int cleaned_days_ago = 215;

std::vector<input::AttachedDevice> simulated_devices() {
  std::vector<input::AttachedDevice> devices;
  const auto add = [&devices](const char* name, DeviceKind kind) {
    const auto handle = static_cast<input::Handle>(devices.size() + 1);
    const bool is_mouse = kind == DeviceKind::mouse;
    devices.push_back(
        {.handle = handle,
         .identity = {input::format_model(0, handle), "SIMULATED-" + std::to_string(handle)},
         .description =
             {.name = name, .maker = service::demo_maker, .kind = kind, .has_wheel = is_mouse},
         .access =
             kind != DeviceKind::controller ? input::Access::readable : input::Access::not_wanted});
  };
  add("Simulated office mouse", DeviceKind::mouse);
  add("Simulated travel mouse", DeviceKind::mouse);
  add("Simulated keyboard", DeviceKind::keyboard);
  add("Simulated controller", DeviceKind::controller);
  devices[0].identity.port = "usb-simulated-1";
  devices[1].is_bluetooth = true;
  return devices;
}

// Dust builds up and is cleaned out; months later the encoder itself starts to go.
recordings::WheelFaults office_wear(int days_ago) {
  double share = 0;
  if (days_ago > cleaned_days_ago) share = 0.01 * std::max(0, 290 - days_ago) / 75;
  if (days_ago < 160) share = 0.022 * std::pow((160 - days_ago) / 160.0, 1.4);
  return {.bounce = 0.5 * share, .reversed = 0.4 * share, .reversed_run = 0.1 * share};
}

// In the last weeks the left button and the E key start to chatter too.
double chatter_share(int days_ago) { return std::max(0, 45 - days_ago) / 45.0; }

// In the last days the office mouse's cable starts to break.
int drop_outs_on(int days_ago) { return days_ago <= 3 ? 2 : 0; }

// Quick circles at 8,000 Hz and 1,600 CPI. The sensor loses track now and then, and once jumps.
class SimulatedMotion final : public platform::ReportReader {
 public:
  explicit SimulatedMotion(const EventLoop& loop)
      : loop_{loop}, began_{loop.now()}, next_{began_} {}

  std::vector<input::Report> take() override {
    std::vector<input::Report> reports;
    for (const input::MonotonicTime now = loop_.now(); next_ < now; next_ += 125us) {
      const input::Duration late = dice_.ms(0, dice_.chance(0.01) ? 0.12 : 0.02);
      const auto [x, y] = counts_after(next_ - began_);
      if (!dice_.chance(0.0005))
        reports.push_back(input::moved_by(next_ + late, std::llround(x), std::llround(y)));
    }
    return reports;
  }

 private:
  scoring::Point counts_after(input::Duration time) {
    if (time == 3s) return {900, -600};
    if (time % 8s >= 6s && time % 8s < 6060ms)
      return {dice_.chance(0.5) ? 2.0 : -2.0, dice_.between(-2, 2)};
    const double seconds = input::to_ms(time) / 1000;
    const double speed = 14 + 6 * std::sin(1.3 * seconds) + dice_.between(-0.5, 0.5);
    return {speed * std::cos(19 * seconds), 0.7 * speed * std::sin(19 * seconds)};
  }

  const EventLoop& loop_;
  input::MonotonicTime began_;
  input::MonotonicTime next_;
  recordings::Dice dice_{3};
};

double stick_drift(int days_ago) { return 0.02 + 0.16 * std::pow(1 - days_ago / 365.0, 8); }

// A hand that takes the controller test as soon as it begins.
class SimulatedController final : public platform::ReportReader {
 public:
  explicit SimulatedController(const EventLoop& loop) : loop_{loop}, next_{loop.now()} {}

  std::vector<input::Report> take() override {
    std::vector<input::Report> reports;
    for (; next_ < loop_.now(); next_ += 8ms) reports.push_back({next_, input::ReportKind::moved});
    return reports;
  }

  input::ControlStream take_controls() override {
    std::vector<input::ControlChange>& left = to_come_.changes;
    const auto due = std::ranges::upper_bound(left, loop_.now(), {}, &input::ControlChange::at);
    input::ControlStream taken{to_come_.declared, {left.begin(), due}};
    left.erase(left.begin(), due);
    return taken;
  }

 private:
  const EventLoop& loop_;
  input::MonotonicTime next_;
  recordings::Dice dice_{4};
  input::ControlStream to_come_ =
      recordings::simulate_controller_test(next_ + 500ms, stick_drift(0), dice_);
};

// Filters the demo's live scrolling, which then goes nowhere.
class SimulatedRelay final : public platform::Relay {
 public:
  explicit SimulatedRelay(const platform::RelayRequest& request)
      : handle_{request.device.handle}, filter_{request.make_filter()} {
    all.push_back(this);
    request.on_status({.is_working = true});
  }
  ~SimulatedRelay() override { std::erase(all, this); }

  static void pass_on(input::Handle mouse, const input::Event& event) {
    input::Decisions decisions;
    for (const SimulatedRelay* relay : all) {
      if (relay->handle_ == mouse) relay->filter_->on_signal(input::Signal::of(event), decisions);
    }
  }

 private:
  static inline std::vector<SimulatedRelay*> all;
  input::Handle handle_;
  std::unique_ptr<input::EventFilter> filter_;
};

}  // namespace

service::Environment Demo::environment(const EventLoop& loop) {
  return {
      .open_reports =
          [&loop](const input::AttachedDevice& device) -> std::unique_ptr<platform::ReportReader> {
        if (device.handle == controller) return std::make_unique<SimulatedController>(loop);
        return device.handle == office_mouse ? std::make_unique<SimulatedMotion>(loop) : nullptr;
      },
      .is_demo = true,
      .may_relay = [] { return true; },
      .start_relay = [](const auto& request) { return std::make_unique<SimulatedRelay>(request); },
      .relay_warning = "In the demo, repair filters only the simulated mouse.",
      .key_relay_warning = "In the demo, nobody types on the simulated keyboard."};
}

Demo::Demo(Services& services)
    : services_{services}, timer_{services.loop.make_timer([this] { play_next(); })} {
  if (services.registry.all().empty()) live_through_year();
  services_.registry.on_devices(simulated_devices(), services.loop.utc_now());
  services_.journal.set_retention(services_.journal.retention());  // the year's old events expire
  play_next();
}

void Demo::live_through_year() {
  const EventLoop& loop = services_.loop;
  const input::MonotonicTime now = loop.now();
  const input::UtcTime start = loop.utc_now() - days{history_days + 1};
  services_.registry.on_devices(simulated_devices(), start);

  service::Device office = services_.registry.all().begin()->second;
  office.purchased_on = loop.day_of(start) - days{240};
  office.warranty_months = 24;
  office.rated_presses = 5'000'000;
  services_.device_actions.edit(office);

  for (int days_ago = history_days; days_ago >= 0; --days_ago) {
    // Each working day ends at the present time of day, so that today has one too.
    const input::MonotonicTime morning = now - days{days_ago} - 8h;
    if (days_ago == cleaned_days_ago) {
      services_.device_actions.add_note({.device = office.id,
                                         .kind = service::NoteKind::cleaned,
                                         .text = "Simulated: blew the dust out",
                                         .at = loop.to_utc(morning)});
    }
    if (days_ago % 45 == 3) test_controller(days_ago, morning);
    const bool on_holiday = days_ago > 130 && days_ago <= 144;
    // Days off do not follow the calendar, so that the demo is the same whenever it is shown.
    const bool is_day_off = days_ago % 7 >= 5;
    if (!on_holiday && (!is_day_off || dice_.chance(0.2))) live_through_day(days_ago, morning);
  }
}

void Demo::live_through_day(int days_ago, input::MonotonicTime morning) {
  const bool travels = days_ago % 3 == 1;
  const int spells = dice_.whole(90, 200);
  for (int i = 0; i < spells; ++i) {
    const auto spell =
        recordings::simulate_spell(morning + input::Duration{8h} * i / spells, dice_);
    if (travels && i % 4 == 0) {
      services_.monitoring.on_events(travel_mouse, recordings::in_high_resolution(spell));
    } else {
      const auto worn = recordings::with_faults(spell, office_wear(days_ago), dice_);
      services_.monitoring.on_events(
          office_mouse, recordings::with_echoes(worn, input::EventType::left,
                                                0.02 * chatter_share(days_ago), chatter_dice_));
      if (i % 40 == 21 && i / 40 < drop_outs_on(days_ago)) drop_out(worn.back().at + 1s);
    }
  }
  if (travels) {
    services_.batteries.on_level(*services_.registry.id_of(travel_mouse),
                                 {100 - (history_days - days_ago) % 80},
                                 services_.loop.to_utc(morning));
  }
  constexpr input::KeyCode e = 18;
  services_.monitoring.on_keys(
      keyboard, recordings::simulate_typing(morning, chatter_dice_.whole(500, 1500), chatter_dice_,
                                            e, 0.04 * chatter_share(days_ago)));
  services_.monitoring.settle();
  services_.journal.flush();
}

void Demo::drop_out(input::MonotonicTime at) {
  const std::vector<input::AttachedDevice> all = simulated_devices();
  services_.connections.on_devices(std::span{all}.subspan(1), at);
  services_.connections.on_devices(all, at + cable_dice_.ms(400, 1100));
  services_.connections.judge_returns(at + 5s);
}

void Demo::test_controller(int days_ago, input::MonotonicTime start) {
  const scoring::TestType& type = *std::ranges::find(
      scoring::all_test_types(), scoring::Kind::controller, &scoring::TestType::kind);
  recordings::Dice dice{static_cast<std::uint64_t>(days_ago)};
  const scoring::Gathered gathered{
      .controls = {{controller,
                    recordings::simulate_controller_test(start, stick_drift(days_ago), dice)}},
      .started_at = start,
      .now = start + 20s};
  const service::Progress finished{.type = type,
                                   .outcome = type.score(type, gathered, true),
                                   .device = services_.registry.id_of(controller),
                                   .at = gathered.now,
                                   .is_about_device = true};
  services_.results.keep(finished, api::to_text(api::details_of(finished)));
}

void Demo::play_next() {
  const input::MonotonicTime now = services_.loop.now();
  while (!upcoming_.empty() && upcoming_.front().at <= now) {
    services_.monitoring.on_events(office_mouse, {&upcoming_.front(), 1});
    SimulatedRelay::pass_on(office_mouse, upcoming_.front());
    upcoming_.pop_front();
  }
  if (upcoming_.empty()) {
    const auto spell = recordings::simulate_spell(now + dice_.ms(1100, 1800), dice_);
    // Today's rate, but evenly spread, so that nobody waits long to see a glitch.
    const std::size_t bounces = spells_played_++ % 4 == 1 ? 1 : 0;
    std::vector<input::Event> worn = spell;
    while (worn.size() != spell.size() + bounces) {
      worn = recordings::with_faults(spell, {.bounce = 0.05}, dice_);
    }
    upcoming_.assign(worn.begin(), worn.end());
  }
  timer_->start(upcoming_.front().at - now);
}

}  // namespace detent::wiring
