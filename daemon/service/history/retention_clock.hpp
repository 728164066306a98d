#pragma once

#include <utility>

#include "input/time.hpp"
#include "store/settings.hpp"

namespace detent::service {

// The clock that decides which history is old enough to delete. When the wall clock is more than a
// day ahead of the last reading, either the computer was off or the clock is wrong. So the new time
// is trusted only once Detent has run with it for a day. Until then, this counts on from the old.
class RetentionClock {
 public:
  RetentionClock(store::Database& db, input::UtcTime wall, input::MonotonicTime now)
      : trusted_time_{store::load_setting(db, trusted_time_setting, wall)},
        time_since_jump_{store::load_setting<std::int64_t>(db, time_since_jump_setting, 0)},
        read_at_{now} {}

  input::UtcTime read(input::UtcTime wall, input::MonotonicTime now) {
    constexpr std::chrono::days day{1};
    const input::Duration elapsed = now - std::exchange(read_at_, now);
    trusted_time_ += elapsed;
    if (wall - trusted_time_ <= day || time_since_jump_ >= day) {
      trusted_time_ = wall;
      time_since_jump_ = {};
    } else {
      // The jump may have come just before this reading, so the first reading adds no time.
      time_since_jump_ += time_since_jump_ == input::Duration{} ? input::Duration{1} : elapsed;
    }
    return trusted_time_;
  }

  void save(store::Database& db) const {
    store::save_setting(db, trusted_time_setting, trusted_time_);
    store::save_setting(db, time_since_jump_setting, time_since_jump_.count());
  }

 private:
  // Released databases have the two values under these names.
  static constexpr const char* trusted_time_setting = "believed_time";
  static constexpr const char* time_since_jump_setting = "doubted_for";

  input::UtcTime trusted_time_;
  input::Duration time_since_jump_;  // zero while the wall clock is trusted
  input::MonotonicTime read_at_;
};

}  // namespace detent::service
