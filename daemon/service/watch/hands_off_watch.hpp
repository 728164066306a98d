#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "service/watch/alerts.hpp"
#include "service/watch/facts.hpp"
#include "service/watch/hands_off_input.hpp"
#include "wear/faults.hpp"

namespace detent::service {

// Watches every device while its owner touches nothing, and stores a result for each. It needs no
// page, and ends with a notification.
class HandsOffWatch {
 public:
  static constexpr std::chrono::minutes longest{720};

  enum class Outcome : std::uint8_t { no_verdict, clean, unsure, faults };
  friend constexpr auto names_of(Outcome /*tag*/) {
    return names("no_verdict", "clean", "unsure", "faults");
  }

  // What a part did. It is only `is_sure` that the part did so by itself.
  struct Seen {
    DeviceId device = 0;
    wear::Part part;
    const wear::FaultSpec* fault = nullptr;
    bool is_sure = false;
    std::string sentence;
  };
  struct Watch {
    input::UtcTime began_at;
    std::chrono::minutes length{};
    // These are set when it ends.
    input::Duration watched{};
    Outcome outcome{};
    std::string summary;
    std::vector<Seen> seen;
  };

  // The details of a result, as the API shows them.
  using Describe = std::function<std::string(const std::vector<wear::Finding>&)>;

  HandsOffWatch(History& history, EventLoop& loop, const Registry& registry, Monitoring& monitoring,
                Facts& facts, const Alerts& alerts, LiveFeed& feed, KeyChannel& keystrokes,
                const Environment& environment, Describe describe);

  // Throws Conflict with the reason why it cannot watch.
  void start(std::chrono::minutes length);
  // Ends a watch early, with what it has found so far and no notification.
  void stop() { finish(Ending::stopped, loop_.now()); }

  [[nodiscard]] const std::optional<Watch>& running() const { return running_; }
  // The last one since Detent started.
  [[nodiscard]] const std::optional<Watch>& finished() const { return finished_; }

 private:
  enum class Ending : std::uint8_t { time_up, stopped, used, paused, slept };

  void go_on();
  void finish(Ending ending, input::MonotonicTime at);
  void judge(DeviceId device, const scoring::HandsOffResult& result, bool is_whole, Watch& watch);
  [[nodiscard]] bool is_long_enough_to_undo(const wear::Finding& earlier, input::Duration watched);
  [[nodiscard]] static std::string summary_of(const Watch& watch, Ending ending);
  void notify(const Watch& watch) const;

  History& history_;
  EventLoop& loop_;
  const Registry& registry_;
  Monitoring& monitoring_;
  Facts& facts_;
  const Alerts& alerts_;
  const LiveFeed& feed_;
  const Environment& environment_;
  Describe describe_;
  HandsOffInput input_;
  std::optional<scoring::HandsOffScorer> scorer_;
  std::optional<Watch> running_;
  std::optional<Watch> finished_;
  input::MonotonicTime ends_at_;
  std::optional<input::MonotonicTime> paused_at_;
  // When it last looked, by both clocks.
  input::MonotonicTime looked_at_;
  input::UtcTime looked_at_utc_;
  std::unique_ptr<Timer> timer_;
};

}  // namespace detent::service
