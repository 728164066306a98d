#include "service/desktop/preferences.hpp"

#include <spdlog/spdlog.h>

#include "service/runtime/refusal.hpp"

namespace detent::service {

Preferences::Preferences(History& history, Journal& journal, Registry& registry,
                         Monitoring& monitoring, const LiveFeed& feed,
                         platform::Autostart* autostart)
    : history_{history},
      journal_{journal},
      registry_{registry},
      monitoring_{monitoring},
      feed_{feed},
      autostart_{autostart},
      is_paused_{history.setting("paused", false)},
      sensitivity_{history.setting("sensitivity", wear::Sensitivity::normal)},
      was_login_decided_{history.setting("start_at_login_decided", false)},
      wants_recap_{history.setting("monthly_recap", false)},
      limits_metrics_{history.setting("metrics_states_only", false)} {
  apply();
}

void Preferences::apply() {
  monitoring_.catch_up();  // what came during a pause must not be delivered after it
  registry_.set_paused(pause().has_value());
  registry_.set_adding_devices(!is_paused_);
  registry_.set_user_away(presence_ == platform::Presence::other_user);
  monitoring_.set_sensitivity(sensitivity_);
  feed_.changes.publish(Subject::settings);
}

void Preferences::save(const char* name, auto value) {
  journal_.save_setting(name, value);
  apply();
}

std::optional<Pause> Preferences::pause() const {
  if (is_paused_) return Pause::by_user;
  if (presence_ == platform::Presence::here) return std::nullopt;
  return presence_ == platform::Presence::locked ? Pause::locked : Pause::other_user;
}

void Preferences::set_paused(bool paused) { save("paused", is_paused_ = paused); }

void Preferences::set_presence(platform::Presence presence) {
  presence_ = presence;
  apply();
}

void Preferences::set_sensitivity(wear::Sensitivity sensitivity) {
  save("sensitivity", sensitivity_ = sensitivity);
}

void Preferences::set_retention(const Retention& retention) {
  journal_.set_retention(retention);
  feed_.changes.publish(Subject::settings);
}

void Preferences::set_wants_recap(bool wants) { save("monthly_recap", wants_recap_ = wants); }

void Preferences::set_limits_metrics(bool limits) {
  save("metrics_states_only", limits_metrics_ = limits);
}

std::optional<bool> Preferences::starts_at_login() const {
  return autostart_ != nullptr ? std::optional{autostart_->is_enabled()} : std::nullopt;
}

void Preferences::set_start_at_login(bool starts) {
  if (autostart_ == nullptr) throw Conflict{"The demo does not start at login."};
  try {
    autostart_->set_enabled(starts);
  } catch (const std::runtime_error& error) {
    throw Conflict{fmt::format("Start at login cannot be changed: {}.", error.what())};
  }
  save("start_at_login_decided", was_login_decided_ = true);
}

void Preferences::offer_start_at_login() try {
  if (!was_login_decided_) set_start_at_login(true);
} catch (const Conflict& error) {
  spdlog::warn("{}", error.what());
}

}  // namespace detent::service
