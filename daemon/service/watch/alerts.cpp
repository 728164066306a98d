#include "service/watch/alerts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "service/runtime/refusal.hpp"
#include "service/watch/alert_rules.hpp"

namespace detent::service {
namespace {

using namespace std::chrono_literals;

// A bad wheel can pass through all three states in a minute, which deserves only one notification.
constexpr auto quiet_after_notifying = 4h;
constexpr auto retry_delay = 5min;

}  // namespace

Alerts::Alerts(History& history, EventLoop& loop, Journal& journal, const Registry& registry,
               LiveFeed& feed, const Environment& environment)
    : history_{history},
      loop_{loop},
      journal_{journal},
      registry_{registry},
      feed_{feed},
      environment_{environment} {
  load();
  history.after_merge.listen([this](input::UtcTime /*now*/) { load(); });
  feed.used.listen([this](DeviceId device) { on_use(device); });
  if (environment.notifier == nullptr) return;
  environment.notifier->watch(loop.posting([this] { notify_all(); }));
}

void Alerts::load() {
  alerts_ = history_.alerts();
  // Imported alerts have high ids, so the order goes by time.
  std::ranges::stable_sort(alerts_, {}, &Alert::raised_at);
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
    if (alert == alerts_.end() || alert->is_closed()) return;
    set_status(id, AlertStatus::snoozed, usual_snooze);
  };
  return {{"See what to do", loop_.posting(open)}, {"Snooze for a week", loop_.posting(snooze)}};
}

std::vector<Alert> Alerts::of(DeviceId device, wear::Part part) const {
  std::vector<Alert> found;
  for (const Alert& alert : alerts_) {
    if (alert.device == device && alert.part == part && !has_expired(alert)) found.push_back(alert);
  }
  return found;
}

void Alerts::keep(DeviceId device, Alert alert) {
  auto known = std::ranges::find(alerts_, alert.id, &Alert::id);
  if (known == alerts_.end()) {
    alert.id = history_.new_id("alerts");
    alert.device = device;
    known = alerts_.insert(
        std::ranges::upper_bound(alerts_, alert.raised_at, {}, &Alert::raised_at), Alert{});
  }
  const Alert before = std::exchange(*known, alert);
  if (alert == before) return;
  save(alert);
  if (alert.origin == wear::Origin::use &&
      (alert.state != before.state || alert.origin != before.origin))
    journal_.attach_evidence(alert);
}

void Alerts::on_use(DeviceId device) {
  for (Alert& alert : alerts_) {
    if (alert.device != device || alert.is_closed()) continue;
    if (alert.status == AlertStatus::snoozed && alert.snoozed_until <= loop_.utc_now())
      save(alert = as_of_now(alert));
    // A repaired part waits with its news until repair no longer hides the fault.
    if (is_notification_due(alert) && words_(alert).relief.empty()) notify(alert);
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
  ++notifications_sent_;
  const wear::Verdict verdict = words_(alert);
  platform::Notification notification{
      .title = fmt::format("{}: {}", registry_.get(alert.device).name(), verdict.headline),
      .body = fmt::format("{} {}", verdict.meaning, verdict.advice),
      .actions = actions_for(alert.id)};
  environment_.notifier->show(std::move(notification),
                              [take_back = loop_.posting(if_not_shown)](bool shown) {
                                if (!shown) take_back();
                              });
}

void Alerts::send_test_notification(const std::function<void(bool)>& done) {
  if (environment_.notifier == nullptr) throw Conflict{"The demo shows no notifications."};
  const auto open = [this] { environment_.open_page("alerts"); };
  environment_.notifier->show(
      {"Detent: a test",
       "If a wheel, a switch or a key starts to wear, you are told like this.",
       {{"See the alerts", loop_.posting(open)}}},
      [&loop = loop_, done](bool shown) { loop.post([=] { done(shown); }); });
}

std::optional<Alerts::Warranty> Alerts::warranty_for(const Alert& alert) const {
  const auto end = registry_.get(alert.device).warranty_end();
  return end ? std::optional{Warranty{*end, *end - loop_.today()}} : std::nullopt;
}

Alert Alerts::as_of_now(Alert alert) const {
  if (alert.status != AlertStatus::snoozed || alert.snoozed_until > loop_.utc_now()) return alert;
  alert.status = alert.answer = AlertStatus::open;
  alert.snoozed_until.reset();
  alert.notified_state.reset();  // the reminder that the user asked for
  return alert;
}

bool Alerts::has_expired(const Alert& alert) const {
  return alert.closed_at &&
         alert.closed_at < Retention::cutoff(journal_.retention().alerts, journal_.retention_now());
}

std::vector<Alert> Alerts::list() const {
  std::vector<Alert> all;
  for (const Alert& alert : std::views::reverse(alerts_)) {
    if (!has_expired(alert)) all.push_back(as_of_now(alert));
  }
  return all;
}

Alert Alerts::get(AlertId id) const {
  const auto found = std::ranges::find(alerts_, id, &Alert::id);
  if (found == alerts_.end() || has_expired(*found))
    throw NotFound{fmt::format("There is no alert {}.", id)};
  return as_of_now(*found);
}

const Alert* Alerts::current(DeviceId device, wear::Part part) const {
  const auto found = std::ranges::find_if(alerts_, [&](const Alert& alert) {
    return alert.device == device && alert.part == part && !alert.is_closed();
  });
  return found != alerts_.end() ? &*found : nullptr;
}

void Alerts::set_status(AlertId id, AlertStatus status, input::Duration snooze) {
  Alert alert = get(id);
  if (alert.is_closed()) throw Conflict{"This alert is closed, and stays closed."};
  const input::UtcTime now = loop_.utc_now();
  alert.answer = status;
  alert.answered_state = alert.state;
  // It counts as later than any earlier answer, even if a clock was wrong.
  alert.answered_at =
      std::max(now, alert.answered_at.value_or(input::UtcTime{})) + input::Duration{1};
  alert.snoozed_until = status == AlertStatus::snoozed ? std::optional{now + snooze} : std::nullopt;
  keep(alert.device, alert);
  feed_.facts.publish({alert.device, FactsChanged::By::owner, now});
}

void Alerts::forget(DeviceId device) {
  std::erase_if(alerts_, [device](const Alert& alert) { return alert.device == device; });
}

void Alerts::save(const Alert& alert) {
  journal_.save(alert);
  feed_.changes.publish(Subject::alerts);
}

}  // namespace detent::service
