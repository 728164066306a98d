#pragma once

#include "platform/autostart.hpp"
#include "platform/presence.hpp"
#include "service/watch/monitoring.hpp"

namespace detent::service {

enum class Pause : std::uint8_t { by_user, locked, other_user };
constexpr auto names_of(Pause /*tag*/) { return names("by_user", "locked", "other_user"); }

// When Detent runs and listens, and how readily it alerts. The user's choices outlast a restart.
class Preferences {
 public:
  // `autostart` may be null.
  Preferences(History& history, Journal& journal, Registry& registry, Monitoring& monitoring,
              const LiveFeed& feed, platform::Autostart* autostart);

  // Why nothing is being recorded, if so.
  [[nodiscard]] std::optional<Pause> pause() const;
  void set_paused(bool paused);
  void set_presence(platform::Presence presence);

  [[nodiscard]] wear::Sensitivity sensitivity() const { return sensitivity_; }
  void set_sensitivity(wear::Sensitivity sensitivity);

  [[nodiscard]] bool wants_recap() const { return wants_recap_; }
  void set_wants_recap(bool wants);

  // Whether the metrics leave out all that shows when someone is at the desk.
  [[nodiscard]] bool limits_metrics() const { return limits_metrics_; }
  void set_limits_metrics(bool limits);

  [[nodiscard]] const Retention& retention() const { return journal_.retention(); }
  [[nodiscard]] auto count_expired(const Retention& retention) {
    return history_.count_expired(retention);
  }
  void set_retention(const Retention& retention);

  // None where it cannot be chosen.
  [[nodiscard]] std::optional<bool> starts_at_login() const;
  // Throws Conflict with the cause.
  void set_start_at_login(bool starts);
  // Turns start at login on, unless it has been turned on or off before.
  void offer_start_at_login();

 private:
  void apply();
  void save(const char* name, auto value);

  History& history_;
  Journal& journal_;
  Registry& registry_;
  Monitoring& monitoring_;
  const LiveFeed& feed_;
  platform::Autostart* autostart_;
  bool is_paused_;
  wear::Sensitivity sensitivity_;
  bool was_login_decided_;
  bool wants_recap_;
  bool limits_metrics_;
  platform::Presence presence_ = platform::Presence::here;
};

}  // namespace detent::service
