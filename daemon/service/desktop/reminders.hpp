#pragma once

#include "service/desktop/overview.hpp"

namespace detent::service {

// The notifications that go by the calendar: one reminder before a warranty ends, and a monthly
// recap for those who ask for it. The date is looked at only when a device is used or changed. That
// needs no timer, and means that the user is at the desk.
class Reminders {
 public:
  static constexpr std::chrono::days warranty_notice{30};

  Reminders(History& history, EventLoop& loop, Journal& journal, const Overview& overview,
            const Preferences& preferences, LiveFeed& feed);

 private:
  void check_calendar();
  void remind_of_warranties();
  void recap_last_month();
  // `if_not_shown` is called if the desktop did not show it.
  void show(platform::Notification notification, const std::string& label, const std::string& page,
            const std::function<void()>& if_not_shown);

  History& history_;
  EventLoop& loop_;
  Journal& journal_;
  const Overview& overview_;
  const Preferences& preferences_;
  std::string reminded_;  // " DEVICE:DAY " for each warranty that has had its reminder
  // The first day of the month whose recap is to come, or 0 while there is to be none.
  std::int64_t recap_month_;
  input::MonotonicTime next_check_ = input::MonotonicTime::min();
};

}  // namespace detent::service
