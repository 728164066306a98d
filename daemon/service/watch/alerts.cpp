#include "service/watch/alerts.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "service/runtime/refusal.hpp"
#include "wear/parts.hpp"

namespace detent::service {
namespace {

using namespace std::chrono_literals;

// A bad wheel can pass through all three states in a minute, which deserves only one notification.
constexpr auto quiet_after_notifying = 4h;
constexpr auto retry_delay = 5min;

// The exact time of a key's fault would tell when someone typed, so it is rounded down to the hour.
input::UtcTime hour_only_for_keys(wear::Part part, input::UtcTime at) {
  return wear::spec_of(part).shape == wear::Shape::keys ? std::chrono::floor<std::chrono::hours>(at)
                                                        : at;
}

}  // namespace

Alerts::Alerts(History& history, EventLoop& loop, Journal& journal, const Registry& registry,
               const LiveFeed& feed, const Environment& environment)
    : history_{history},
      loop_{loop},
      journal_{journal},
      registry_{registry},
      feed_{feed},
      environment_{environment} {
  load();
  history.after_merge.listen([this](input::UtcTime /*now*/) { load(); });
  if (environment.notifier == nullptr) return;
  environment.notifier->watch(on_loop_when_free([this] { notify_all(); }));
}

void Alerts::load() {
  alerts_ = history_.alerts();
  // Imported alerts have high ids, so the order goes by time.
  std::ranges::stable_sort(alerts_, {}, &Alert::raised_at);
}

std::function<void()> Alerts::on_loop_when_free(const std::function<void()>& work) {
  return [&loop = loop_, &journal = journal_, work] {
    loop.post([&journal, work] { journal.when_free(work); });
  };
}

void Alerts::notify_all() {
  next_attempt_ = input::MonotonicTime::min();
  for (const auto& [id, device] : registry_.all()) on_use(id);
}

// By the time the user chooses an action, the alert may be closed or deleted.
std::vector<platform::Action> Alerts::actions_for(AlertId id) {
  const auto open = [this, id] { environment_.open_page(fmt::format("alerts/{}", id)); };
  const auto snooze = [this, id] {
    const auto alert = std::ranges::find(alerts_, id, &Alert::id);
    if (alert == alerts_.end() || alert->status == AlertStatus::closed) return;
    set_status(id, AlertStatus::snoozed, usual_snooze);
  };
  return {{"See what to do", [&loop = loop_, open] { loop.post(open); }},
          {"Snooze for a week", on_loop_when_free(snooze)}};
}

void Alerts::on_verdict(DeviceId device, wear::Part part, wear::State state, wear::Tally grounds,
                        input::UtcTime at, const std::string& culprits) {
  at = hour_only_for_keys(part, at);
  if (!wear::is_faulty(state)) {
    close(device, part, Closure::recovered, at);
    return;
  }
  Alert* alert = current(device, part);
  const bool is_worse = alert == nullptr || state > alert->state;
  if (alert == nullptr) {
    alert = &alerts_.emplace_back(
        Alert{.id = history_.new_id("alerts"), .device = device, .part = part, .raised_at = at});
  } else if (is_worse) {
    alert->escalated_at = at;
  } else if (state < alert->state || !alert->is_from_test() || grounds.uses == 0) {
    return;  // otherwise counts now bear out what a test found, and become its grounds
  }
  alert->state = state;
  alert->grounds = grounds;
  alert->culprits = culprits;
  if (is_worse && alert->status != AlertStatus::snoozed) alert->status = AlertStatus::open;
  save(*alert);
  journal_.attach_evidence(*alert);
}

void Alerts::on_use(DeviceId device) {
  for (Alert& alert : alerts_) {
    if (alert.device != device) continue;
    end_snooze_if_over(alert);
    if (is_notification_due(alert)) notify(alert);
  }
}

bool Alerts::is_notification_due(const Alert& alert) const {
  if (environment_.notifier == nullptr || alert.status != AlertStatus::open ||
      alert.notified_state >= alert.state || registry_.get(alert.device).muted ||
      loop_.now() < next_attempt_) {
    return false;
  }
  return !alert.notified_at ||
         std::chrono::abs(loop_.utc_now() - *alert.notified_at) >= quiet_after_notifying;
}

// The notification is stored as shown before it is sent, so that a crash cannot repeat it.
void Alerts::notify(Alert& alert) {
  const auto if_not_shown = [this, before = alert] {
    next_attempt_ = loop_.now() + retry_delay;
    const auto unshown = std::ranges::find(alerts_, before.id, &Alert::id);
    if (unshown == alerts_.end()) return;
    unshown->notified_state = before.notified_state;
    unshown->notified_at = before.notified_at;
    save(*unshown);
  };
  alert.notified_state = alert.state;
  alert.notified_at = hour_only_for_keys(alert.part, loop_.utc_now());
  save(alert);
  const wear::Verdict verdict = words_(alert);
  platform::Notification notification{
      .title = fmt::format("{}: {}", registry_.get(alert.device).name(), verdict.headline),
      .body = fmt::format("{} {}", verdict.meaning, verdict.advice),
      .actions = actions_for(alert.id)};
  environment_.notifier->show(std::move(notification),
                              [take_back = on_loop_when_free(if_not_shown)](bool shown) {
                                if (!shown) take_back();
                              });
}

void Alerts::send_test_notification(const std::function<void(bool)>& done) {
  if (environment_.notifier == nullptr) throw Conflict{"The demo shows no notifications."};
  const auto open = [this] { environment_.open_page("alerts"); };
  environment_.notifier->show(
      {"Detent: a test",
       "If a wheel, a switch or a key starts to wear, you are told like this.",
       {{"See the alerts", [&loop = loop_, open] { loop.post(open); }}}},
      [&loop = loop_, done](bool shown) { loop.post([=] { done(shown); }); });
}

std::optional<Alerts::Warranty> Alerts::warranty_for(const Alert& alert) const {
  const auto end = registry_.get(alert.device).warranty_end();
  return end ? std::optional{Warranty{*end, *end - loop_.today()}} : std::nullopt;
}

void Alerts::end_snooze_if_over(Alert& alert) {
  if (alert.status != AlertStatus::snoozed || alert.snoozed_until > loop_.utc_now()) return;
  alert.status = AlertStatus::open;
  alert.snoozed_until.reset();
  alert.notified_state.reset();  // the reminder that the user asked for
  save(alert);
}

std::vector<Alert> Alerts::list() {
  if (const auto cutoff =
          Retention::cutoff(journal_.retention().alerts, journal_.retention_now())) {
    std::erase_if(alerts_,
                  [&](const Alert& old) { return old.closed_at && old.closed_at < cutoff; });
  }
  for (Alert& alert : alerts_) end_snooze_if_over(alert);
  return {alerts_.rbegin(), alerts_.rend()};
}

Alert& Alerts::find(AlertId id) {
  const auto found = std::ranges::find(alerts_, id, &Alert::id);
  if (found == alerts_.end()) throw NotFound{fmt::format("There is no alert {}.", id)};
  end_snooze_if_over(*found);
  return *found;
}

const Alert& Alerts::get(AlertId id) { return find(id); }

Alert* Alerts::current(DeviceId device, wear::Part part) {
  const auto found = std::ranges::find_if(alerts_, [&](const Alert& alert) {
    return alert.device == device && alert.part == part && alert.status != AlertStatus::closed;
  });
  return found != alerts_.end() ? &*found : nullptr;
}

void Alerts::set_status(AlertId id, AlertStatus status, input::Duration snooze) {
  Alert& alert = find(id);
  if (alert.status == AlertStatus::closed) {
    throw Conflict{"This alert is closed, and stays closed."};
  }
  alert.status = status;
  alert.snoozed_until.reset();
  if (status == AlertStatus::snoozed) alert.snoozed_until = loop_.utc_now() + snooze;
  save(alert);
  journal_.note_decision(alert.device, subject_of(alert));
}

void Alerts::close(DeviceId device, wear::Part part, Closure reason, input::UtcTime at) {
  Alert* alert = current(device, part);
  if (alert == nullptr) return;
  alert->close(reason, at);
  save(*alert);
}

void Alerts::forget(DeviceId device) {
  std::erase_if(alerts_, [device](const Alert& alert) { return alert.device == device; });
}

void Alerts::save(const Alert& alert) {
  journal_.save(alert);
  feed_.changes.publish(Subject::alerts);
}

}  // namespace detent::service
