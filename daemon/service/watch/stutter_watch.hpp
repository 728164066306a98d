#pragma once

#include "scoring/freezes.hpp"
#include "service/devices/registry.hpp"
#include "service/runtime/environment.hpp"

namespace detent::service {

// Reads every report of the mice through some minutes of ordinary use, and counts their freezes. It
// needs no page, keeps no report, and ends with a notification.
class StutterWatch {
 public:
  struct Count {
    std::int64_t freezes = 0;
    std::int64_t possible_lifts = 0;  // among the freezes
    input::Duration longest_freeze{};
    std::int64_t drop_outs = 0;
    input::Duration moved_for{};
  };
  struct Watch {
    std::optional<DeviceId> subject;  // or every mouse
    input::UtcTime began_at;
    std::chrono::minutes length{};
    std::map<DeviceId, Count> counts;
  };

  StutterWatch(EventLoop& loop, const Registry& registry, LiveFeed& feed,
               const Environment& environment);

  // Throws NotFound, or Conflict with the reason why it cannot watch.
  void start(std::optional<DeviceId> subject, std::chrono::minutes length);
  // Ends a watch early, with what it has found so far and no notification.
  void stop();

  [[nodiscard]] const std::optional<Watch>& running() const { return running_; }
  [[nodiscard]] input::Duration time_left() const { return ends_at_ - loop_.now(); }
  // The last two since Detent started, newest first.
  [[nodiscard]] const std::vector<Watch>& finished() const { return finished_; }
  // What a watch has found, in whole sentences.
  [[nodiscard]] std::string summary_of(const Watch& watch) const;

 private:
  struct Mouse {
    DeviceId device = 0;
    std::unique_ptr<platform::ReportReader> reader;
    scoring::FreezeFinder finder;
    input::MonotonicTime moved_at;
  };

  void open_mice(std::optional<DeviceId> subject);
  void collect();
  void on_freeze(DeviceId device, const std::optional<scoring::Freeze>& freeze);
  void go_on();
  void notify(const Watch& watch) const;

  EventLoop& loop_;
  const Registry& registry_;
  const LiveFeed& feed_;
  const Environment& environment_;
  std::optional<Watch> running_;
  input::MonotonicTime ends_at_;
  std::vector<Watch> finished_;
  std::map<input::Handle, Mouse> mice_;
  std::unique_ptr<Timer> timer_;
};

}  // namespace detent::service
