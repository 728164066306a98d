#include "store/retention.hpp"

#include <algorithm>

#include "store/settings.hpp"

namespace detent::store {
namespace {

struct Expiry {
  Retention::Days Retention::*days;
  const char* rows;  // those that are older than a time in microseconds
  // What the user is told about, if that is more.
  const char* counted = rows;
};

// The first for each setting is the one that the user is told about. Days expire one day later than
// by UTC, so that no time zone loses a day too soon.
constexpr auto expiries = std::to_array<Expiry>({
    {&Retention::events, "events WHERE at < ?"},
    {&Retention::hourly_counts, "hourly_counts WHERE hour < ? / 3600000000", R"((
       SELECT device_id, part, hour FROM hourly_counts WHERE hour < ?1 / 3600000000 UNION
       SELECT device_id, part, period FROM shares WHERE span = 'hour' AND period < ?1 / 3600000000))"},
    {&Retention::hourly_counts, "shares WHERE span = 'hour' AND period < ? / 3600000000"},
    {&Retention::daily_counts, "daily_counts WHERE day < ? / 86400000000 - 1", R"((
       SELECT device_id, part, day FROM daily_counts WHERE day < ?1 / 86400000000 - 1 UNION
       SELECT device_id, part, period FROM shares WHERE span = 'day' AND period < ?1 / 86400000000 - 1))"},
    {&Retention::daily_counts, "evidence WHERE day < ? / 86400000000 - 1"},
    {&Retention::daily_counts, "fault_counts WHERE day < ? / 86400000000 - 1"},
    {&Retention::daily_counts, "battery_levels WHERE day < ? / 86400000000 - 1"},
    {&Retention::daily_counts,
     "shares WHERE span IN ('day', 'fault') AND period < ? / 86400000000 - 1"},
    {&Retention::test_results, "test_results WHERE at < ?"},
    {&Retention::alerts, "alerts WHERE closed_at < ?"},
});

}  // namespace

Retention load_retention(Database& db) {
  Retention retention;
  for (const auto& [name, days] : retention_settings) {
    retention.*days = load_setting(db, name, retention.*days);
  }
  return retention;
}

void save_retention(Database& db, const Retention& retention) {
  for (const auto& [name, days] : retention_settings) {
    save_setting(db, name, retention.*days);
  }
}

std::map<std::string_view, std::int64_t> count_expired(Database& db, const Retention& retention,
                                                       input::UtcTime now) {
  std::map<std::string_view, std::int64_t> counts;
  for (const auto& [name, days] : retention_settings) {
    const auto cutoff = Retention::cutoff(retention.*days, now);
    const Expiry& main = *std::ranges::find(expiries, days, &Expiry::days);
    counts[name] = cutoff ? db.value<std::int64_t>(
                                std::string{"SELECT count(*) FROM "} + main.counted, *cutoff)
                          : 0;
  }
  return counts;
}

void prune(Database& db, const Retention& retention, input::UtcTime now) {
  for (const auto& [days, rows, counted] : expiries) {
    if (const auto cutoff = Retention::cutoff(retention.*days, now))
      db.run(std::string{"DELETE FROM "} + rows, *cutoff);
  }
}

}  // namespace detent::store
