#pragma once

#include "platform/notifier.hpp"
#include "service/devices/registry.hpp"
#include "service/runtime/environment.hpp"
#include "wear/verdict.hpp"

namespace detent::service {

// Keeps the alerts, takes the owner's answers to them, and shows their notifications. Which are
// open is decided in alert_rules.hpp.
class Alerts {
 public:
  static constexpr std::chrono::days usual_snooze{7};

  Alerts(History& history, EventLoop& loop, Journal& journal, const Registry& registry,
         LiveFeed& feed, const Environment& environment);

  // The service that words a notification is built after this one, and gives itself here.
  void take_words_from(std::function<wear::Verdict(const Alert&)> words) {
    words_ = std::move(words);
  }

  // For the `Reconciler`: a part's alerts, oldest first, and one of them as it should be.
  [[nodiscard]] std::vector<Alert> of(DeviceId device, wear::Part part) const;
  void keep(DeviceId device, Alert alert);

  // Shows any notification that is due. Doing so when the device is used needs no timer, and means
  // that the user is at the desk.
  void on_use(DeviceId device);

  // How many notifications of alerts have been sent since Detent started.
  [[nodiscard]] std::int64_t notifications_sent() const { return notifications_sent_; }

  // Calls `done` on the loop with whether it was shown. Throws Conflict in the demo.
  void send_test_notification(const std::function<void(bool)>& done);

  struct Warranty {
    input::LocalDay ends_on;
    std::chrono::days left;
  };
  [[nodiscard]] std::optional<Warranty> warranty_for(const Alert& alert) const;
  [[nodiscard]] std::vector<Exhibit> evidence(AlertId id) { return history_.evidence(get(id)); }

  // Newest first.
  [[nodiscard]] std::vector<Alert> list() const;

  // These throw NotFound, and for a closed alert the last throws Conflict.
  [[nodiscard]] Alert get(AlertId id) const;
  void set_status(AlertId id, AlertStatus status, input::Duration snooze);

  // The part's alert that is not closed, or null.
  [[nodiscard]] const Alert* current(DeviceId device, wear::Part part) const;

  void forget(DeviceId device);

 private:
  void load();
  // A snooze ends with time alone, so every reader allows for that.
  [[nodiscard]] Alert as_of_now(Alert alert) const;
  [[nodiscard]] bool has_expired(const Alert& alert) const;
  [[nodiscard]] bool is_notification_due(const Alert& alert) const;
  void notify(Alert& alert);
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
  std::int64_t notifications_sent_ = 0;
};

}  // namespace detent::service
