#pragma once

#include <deque>

#include "scoring/types.hpp"
#include "service/devices/registry.hpp"
#include "service/devices/report_lease.hpp"
#include "service/runtime/environment.hpp"

namespace detent::service {

using TestId = std::int64_t;

// A test in progress, or just finished, with the devices behind its outcome.
struct Progress {
  const scoring::TestType& type;
  scoring::Outcome outcome;
  std::optional<DeviceId> device;
  std::optional<int> advertised_hz;
  bool has_raw_reports = false;
  // The picked device's reports: all of them at the finish, and before that the new ones.
  std::vector<input::Report> reports;
  input::MonotonicTime at;
  // What it finds counts for `device`, since nothing says that another one took the test.
  bool is_about_device = false;
};

// The life cycle that all hands-on tests share: start, samples, then finish or void. One runs at a
// time. It is void when its page stops sending, its device is unplugged or another test starts, and
// its lease on full-rate capture ends with it.
class Session {
 public:
  static constexpr std::chrono::seconds longest_silence{5};
  static constexpr std::chrono::minutes longest_test{10};
  static constexpr std::size_t most_samples = 600'000;

  Session(EventLoop& loop, const Registry& registry, LiveFeed& feed, KeyChannel& keystrokes,
          const Environment& environment);

  struct Started {
    TestId id;
    bool hears_device;
    std::vector<Problem> problems;  // about the devices that the test cannot read
  };
  // A result that no device took part in is filed under `subject`. In an exclusive test, no other
  // device takes part.
  Started start(const scoring::TestType& type, std::optional<DeviceId> subject,
                bool is_exclusive = false);

  // These throw NotFound for an unknown test, and Conflict with the reason for one that has ended.
  [[nodiscard]] const scoring::TestType& type(TestId id) { return find(id).type; }
  Progress add_samples(TestId id, double page_now_ms, std::vector<scoring::Sample> samples);
  void name_controller(TestId id, std::string name) {
    find(id).gathered.name_in_browser = std::move(name);
  }
  Progress finish(TestId id);
  void cancel(TestId id);

 private:
  struct Test {
    const scoring::TestType& type;
    std::optional<DeviceId> subject;
    bool is_exclusive = false;
    bool hears_device = false;
    bool hears_subject = false;
    scoring::Gathered gathered;
    bool has_page_clock = false;
    std::optional<ReportLease> lease;
    std::optional<input::Handle> picked;
    std::size_t reports_sent = 0;
    // In a controller test, the one that is being used, and until then all that it may be.
    std::vector<input::Handle> controllers;
  };

  Test& find(TestId id);
  // Notes which devices the test can hear, and returns why it cannot read the others.
  std::vector<Problem> survey_devices(Test& test) const;
  [[nodiscard]] bool may_take_part(const Test& test, input::Handle device) const;
  void on_heard(const EventsArrived& heard);
  void on_keys(input::Handle handle, std::span<const input::Keystroke> keystrokes);
  void on_devices_changed();
  void collect_controls(Test& test) const;
  Progress progress(Test& test, bool is_final);
  void end(std::string reason);

  EventLoop& loop_;
  const Registry& registry_;
  const Environment& environment_;
  TestId last_id_ = 0;
  std::optional<Test> test_;
  std::string ended_because_;
  // The latest clicks are kept, because the one that starts a click test comes before the page's
  // request.
  std::deque<std::pair<input::Handle, input::Event>> latest_clicks_;
  std::unique_ptr<Timer> silence_;
};

}  // namespace detent::service
