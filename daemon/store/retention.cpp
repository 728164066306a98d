#include "store/retention.hpp"
#include "store/settings.hpp"

namespace detent::store {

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

void prune(Database& db, const Retention& retention, input::UtcTime now) {
  using std::chrono::floor;
  if (const auto cutoff = Retention::cutoff(retention.events, now)) {
    db.run("DELETE FROM events WHERE at < ?", *cutoff);
  }
  if (const auto cutoff = Retention::cutoff(retention.hourly_counts, now)) {
    db.run("DELETE FROM hourly_counts WHERE hour < ?", floor<std::chrono::hours>(*cutoff));
    db.run("DELETE FROM shares WHERE span = 'hour' AND period < ?",
           floor<std::chrono::hours>(*cutoff));
  }
  if (const auto cutoff = Retention::cutoff(retention.daily_counts, now)) {
    // A day earlier than UTC's, so that no time zone loses a day too soon.
    const auto day = floor<std::chrono::days>(*cutoff) - std::chrono::days{1};
    db.run("DELETE FROM daily_counts WHERE day < ?", day);
    db.run("DELETE FROM evidence WHERE day < ?", day);
    db.run("DELETE FROM shares WHERE span IN ('day', 'key') AND period < ?", day);
    db.run("DELETE FROM key_faults WHERE day < ?", day);
  }
  if (const auto cutoff = Retention::cutoff(retention.test_results, now)) {
    db.run("DELETE FROM test_results WHERE at < ?", *cutoff);
  }
  if (const auto cutoff = Retention::cutoff(retention.alerts, now)) {
    db.run("DELETE FROM alerts WHERE closed_at < ?", *cutoff);
  }
}

}  // namespace detent::store
