#pragma once

#include "platform/notifier.hpp"
#include "service/devices/registry.hpp"
#include "service/runtime/environment.hpp"
#include "wear/verdict.hpp"

namespace detent::service {

// The one alert life cycle. A part has at most one alert that is not closed:
//
//   worse than healthy                  open, which the user may acknowledge or snooze
//   worse still                         escalated, and open again unless it is snoozed
//   healthy again, replaced or merged   closed
class Alerts {
 public:
  static constexpr std::chrono::days usual_snooze{7};

  Alerts(History& history, EventLoop& loop, Journal& journal, const Registry& registry,
         const LiveFeed& feed, const Environment& environment);

  // The service that words a notification is built after this one, and gives itself here.
  void take_words_from(std::function<wear::Verdict(const Alert&)> words) {
    words_ = std::move(words);
  }

  void on_verdict(DeviceId device, wear::Part part, wear::State state, wear::Tally grounds,
                  input::UtcTime at, const std::string& culprits);

  // Shows any notification that is due. Doing so when the device is used needs no timer, and means
  // that the user is at the desk.
  void on_use(DeviceId device);

  // Calls `done` on the loop with whether it was shown. Throws Conflict in the demo.
  void send_test_notification(const std::function<void(bool)>& done);

  struct Warranty {
    input::LocalDay ends_on;
    std::chrono::days left;
  };
  [[nodiscard]] std::optional<Warranty> warranty_for(const Alert& alert) const;
  [[nodiscard]] std::vector<Exhibit> evidence(AlertId id) { return history_.evidence(find(id)); }

  // Newest first.
  [[nodiscard]] std::vector<Alert> list();

  // These throw NotFound, and for a closed alert the last throws Conflict.
  [[nodiscard]] const Alert& get(AlertId id);
  void set_status(AlertId id, AlertStatus status, input::Duration snooze);

  // The part's alert that is not closed, or null.
  [[nodiscard]] Alert* current(DeviceId device, wear::Part part);

  void close(DeviceId device, wear::Part part, Closure reason, input::UtcTime at);
  void forget(DeviceId device);

 private:
  void load();
  Alert& find(AlertId id);
  void end_snooze_if_over(Alert& alert);
  [[nodiscard]] bool is_notification_due(const Alert& alert) const;
  void notify(Alert& alert);
  // For the notifier, which calls back on its own thread, and perhaps during an import.
  [[nodiscard]] std::function<void()> on_loop_when_free(const std::function<void()>& work);
  void notify_all();
  [[nodiscard]] std::vector<platform::Action> actions_for(AlertId id);
  void save(const Alert& alert);

  History& history_;
  EventLoop& loop_;
  Journal& journal_;
  const Registry& registry_;
  const LiveFeed& feed_;
  const Environment& environment_;
  std::function<wear::Verdict(const Alert&)> words_;
  std::vector<Alert> alerts_;
  input::MonotonicTime next_attempt_ = input::MonotonicTime::min();
};

}  // namespace detent::service
