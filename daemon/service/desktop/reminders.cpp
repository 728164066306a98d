#include "service/desktop/reminders.hpp"

#include <fmt/format.h>

#include "service/desktop/answer.hpp"
#include "wear/parts.hpp"

namespace detent::service {
namespace {

input::LocalDay first_of_month(input::LocalDay day) {
  const std::chrono::year_month_day date{day};
  return input::LocalDay{date.year() / date.month() / 1};
}

}  // namespace

Reminders::Reminders(History& history, EventLoop& loop, Journal& journal, const Overview& overview,
                     const Preferences& preferences, LiveFeed& feed)
    : history_{history},
      loop_{loop},
      journal_{journal},
      overview_{overview},
      preferences_{preferences},
      reminded_{history.setting("warranties_reminded", std::string{})},
      recap_month_{history.setting("recap_month", std::int64_t{0})} {
  if (overview.environment().notifier == nullptr) return;
  // News can arrive while a change is half made, so the check runs once the loop is free again.
  const auto check_soon = [this] {
    next_check_ = loop_.now() + std::chrono::minutes{10};
    loop_.post([this] { check_calendar(); });
  };
  feed.on_change_of({Subject::devices, Subject::settings}, check_soon);
  feed.used.listen([this, check_soon](DeviceId /*device*/) {
    if (loop_.now() >= next_check_) check_soon();
  });
}

void Reminders::check_calendar() try {
  const auto pause = preferences_.pause();
  if (pause == Pause::locked || pause == Pause::other_user) return;
  remind_of_warranties();
  recap_last_month();
} catch (const StoreError& /*unreadable*/) {
  // The storage watch reports it, and the next check tries again.
}

void Reminders::remind_of_warranties() {
  const auto save = [this](const std::string& reminded) {
    if (std::exchange(reminded_, reminded) != reminded)
      journal_.save_setting("warranties_reminded", reminded);
  };
  std::string still_due;
  for (const DeviceStatus& status : overview_.devices()) {
    const Device& device = status.device;
    const auto end = device.warranty_end();
    if (!end || *end < loop_.today() || *end - loop_.today() > warranty_notice) continue;
    const std::string entry = fmt::format(" {}:{} ", device.id, input::format_day(*end));
    const bool was_reminded = reminded_.find(entry) != std::string::npos;
    if (!was_reminded && (device.retired || device.ignored || device.muted)) continue;
    still_due += entry;
    if (was_reminded) continue;
    const bool is_faulty = std::ranges::any_of(status.health, &wear::Health::needs_fixing);
    show({fmt::format("{}: the warranty ends on {}", device.name(), input::format_day(*end)),
          is_faulty ? "It has a fault. Save the warranty report, and claim while you still can."
                    : "Give it a one-minute check-up now, while you can still claim for a fault."},
         is_faulty ? "See the fault" : "Check it now",
         fmt::format("{}/{}", is_faulty ? "devices" : "checkup", device.id), [this, entry, save] {
           std::string rest = reminded_;
           if (const std::size_t at = rest.find(entry); at != std::string::npos)
             save(rest.erase(at, entry.size()));
         });
  }
  save(still_due);
}

void Reminders::recap_last_month() {
  const input::LocalDay this_month = first_of_month(loop_.today());
  const auto save = [this](std::int64_t month) {
    if (std::exchange(recap_month_, month) != month) journal_.save_setting("recap_month", month);
  };
  const std::int64_t awaited = recap_month_;
  const std::int64_t next = preferences_.wants_recap() ? this_month.time_since_epoch().count() : 0;
  if (awaited == 0 || awaited >= next) return save(next);

  std::ignore = journal_.flush_and_wait();  // for the month's last hour of use
  std::map<wear::Shape, std::int64_t> uses;
  for (const DeviceStatus& status : overview_.devices()) {
    for (const wear::Health& health : status.health) {
      for (const auto& [day, counts] : history_.daily_counts(
               status.device.id, health.part, first_of_month(this_month - std::chrono::days{1}))) {
        if (day < this_month) uses[wear::spec_of(health.part).shape] += counts.all.uses;
      }
    }
  }
  save(next);
  show({"Your month with Detent",
        fmt::format("{} Last month you scrolled {} and made {}.", answer_from(overview_).sentence,
                    wear::counted(uses[wear::Shape::wheel], {"notch", "notches"}),
                    wear::counted(uses[wear::Shape::button], {"click", "clicks"}))},
       "Open the dashboard", "", [save, awaited] { save(awaited); });
}

void Reminders::show(platform::Notification notification, const std::string& label,
                     const std::string& page, const std::function<void()>& if_not_shown) {
  const auto open = [this, page] { overview_.environment().open_page(page); };
  notification.actions = {{label, [&loop = loop_, open] { loop.post(open); }}};
  overview_.environment().notifier->show(std::move(notification),
                                         [&loop = loop_, if_not_shown](bool shown) {
                                           if (!shown) loop.post(if_not_shown);
                                         });
}

}  // namespace detent::service
