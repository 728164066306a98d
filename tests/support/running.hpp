#pragma once

#include <gmock/gmock.h>

#include "store/open.hpp"
#include "tests/support/manual_loop.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/timeline.hpp"
#include "wiring/services.hpp"

namespace detent::test {

inline input::AttachedDevice mouse(input::Handle handle, const input::Identity& identity) {
  return {
      .handle = handle, .identity = identity, .description = {.name = "Mouse", .has_wheel = true}};
}

inline input::AttachedDevice keyboard_at(input::Handle handle, const input::Identity& identity) {
  return {.handle = handle,
          .identity = identity,
          .description = {.name = "Keyboard", .kind = input::DeviceKind::keyboard}};
}

// The services on a real database, with one mouse plugged in: handle 1, device 1.
class Computer : public platform::Notifier {
 public:
  // A mouse in brisk motion at 1,000 Hz, for as long as it is read.
  struct Motion final : platform::ReportReader {
    explicit Motion(Computer& owner) : test{owner}, next{owner.loop.now()} { ++test.readers; }
    ~Motion() override { --test.readers; }
    std::vector<input::Report> take() override {
      std::vector<input::Report> reports;
      for (; next < test.loop.now(); next += 1ms) {
        const bool is_frozen = test.freezes && next.time_since_epoch() % 300ms < 40ms;
        if (!is_frozen) reports.push_back(input::moved_by(next, 4, -3));
      }
      return reports;
    }
    Computer& test;
    input::MonotonicTime next;
  };

  struct Relay final : platform::Relay {
    Relay(Computer& owner, const platform::RelayRequest& request)
        : test{owner}, filter{request.make_filter()} {
      test.relayed = filter.get();
      test.relay_requests.push_back(request);
      request.on_status({.is_working = true});
    }
    ~Relay() override { test.relayed = nullptr; }

    Computer& test;
    std::unique_ptr<input::EventFilter> filter;
  };

  Computer() { start(); }
  explicit Computer(std::vector<input::AttachedDevice> devices) : plugged{std::move(devices)} {
    start();
  }

  void start() {
    services.emplace(
        loop, scratch.database(),
        service::Environment{
            .notifier = this,
            .open_reports =
                [this](const auto& /*device*/) { return std::make_unique<Motion>(*this); },
            .permit = "sudo detent permit",
            .may_relay = [this] { return may_relay; },
            .start_relay =
                [this](const auto& request) { return std::make_unique<Relay>(*this, request); },
            .is_relay_a_hook = is_relay_a_hook});
    services->monitoring.on_devices(plugged);
  }

  void restart(const std::function<void()>& while_stopped = [] {}) {
    commit();
    services.reset();
    while_stopped();
    loop.drop_posted();
    loop.advance(10s);
    start();
  }

  void plug(std::vector<input::AttachedDevice> devices) {
    loop.advance(1s);
    plugged = std::move(devices);
    services->monitoring.on_devices(plugged);
  }

  void scroll(const Timeline& timeline, input::Handle handle = 1) {
    const input::Duration start = loop.now().time_since_epoch();
    for (input::Event event : timeline.events()) {
      event.at += start;
      loop.advance(event.at - loop.now());
      services->monitoring.on_events(handle, {&event, 1});
    }
    loop.advance(2s);
  }

  store::CommitError commit() {
    bool is_done = false;
    store::CommitError result;
    services->finish([&](const store::CommitError& error) {
      result = error;
      is_done = true;
    });
    loop.run_until(is_done);
    return result;
  }

  // With everything stored.
  store::Database& db() {
    EXPECT_EQ(commit(), std::nullopt);
    if (!reader) reader.emplace(store::open_database(scratch.database()));
    return *reader;
  }

  int rows_in(const std::string& table) {
    EXPECT_EQ(commit(), std::nullopt);
    return store::Database{scratch.database()}.value<int>("SELECT count(*) FROM " + table);
  }

  wear::Health wheel(store::DeviceId device = 1) {
    return services->facts.health_of(device, wear::Part::wheel);
  }

  // As if a test on the device had found this.
  void find(store::DeviceId device, const wear::Finding& found) {
    store::WholeResult whole{
        {.device = device, .kind = "checkup", .at = loop.utc_now(), .is_about_device = true},
        R"({"readings": {}, "plot": []})",
        {{found}}};
    services->facts.take_in(whole);
    services->facts.store(whole);
  }

  void type(const std::vector<input::Keystroke>& keystrokes, input::Handle handle) {
    loop.advance(keystrokes.back().at - loop.now());
    services->monitoring.on_keys(handle, keystrokes);
    loop.advance(10s);
  }

  void log(store::NoteKind kind) {
    services->device_actions.add_note({.device = 1, .kind = kind, .at = loop.utc_now()});
  }

  // For an action that ends off the loop. It is given what to call then.
  void await(const std::function<void(const service::Transfer::Finished&)>& action) {
    bool is_done = false;
    action([&is_done](const std::function<bool()>& result) { is_done = result(); });
    loop.run_until(is_done);
  }

  void merge(store::DeviceId from, store::DeviceId into) {
    await([&](const auto& done) { services->device_actions.merge(from, into, done); });
  }

  void show(platform::Notification notification, std::function<void(bool)> done) override {
    if (has_desktop) shown.push_back(std::move(notification));
    done(has_desktop);
  }

  void watch(std::function<void()> on_ready) override { on_desktop_ready = std::move(on_ready); }

  std::function<void()> on_desktop_ready;
  Scratch scratch;
  ManualLoop loop;
  int readers = 0;
  bool freezes = false;  // the mouse, while its motion is read
  bool has_desktop = true;
  bool may_relay = true;
  bool is_relay_a_hook = false;
  input::EventFilter* relayed = nullptr;
  std::vector<platform::RelayRequest> relay_requests;
  std::vector<platform::Notification> shown;
  std::vector<input::AttachedDevice> plugged{mouse(1, {"1209:0001", "", "port 1"})};
  std::optional<wiring::Services> services;
  std::optional<store::Database> reader;
};

class Running : public testing::Test, public Computer {};

}  // namespace detent::test
