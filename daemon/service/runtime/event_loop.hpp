#pragma once

#include <functional>
#include <memory>

#include "input/time.hpp"

namespace detent::service {

// Cancelled when destroyed.
class Timer {
 public:
  virtual ~Timer() = default;

  // Does nothing while the timer is running already.
  virtual void start(input::Duration delay) = 0;
  virtual void cancel() = 0;
  [[nodiscard]] virtual bool is_running() const = 0;
};

// The thread that owns the state, and its clocks. Only `post` may be called from other threads.
class EventLoop {
 public:
  virtual ~EventLoop() = default;

  virtual void post(std::function<void()> work) = 0;
  [[nodiscard]] virtual std::unique_ptr<Timer> make_timer(std::function<void()> on_expiry) = 0;

  [[nodiscard]] virtual input::MonotonicTime now() const = 0;
  [[nodiscard]] virtual input::UtcTime utc_now() const = 0;
  [[nodiscard]] virtual input::LocalDay day_of(input::UtcTime time) const = 0;

  // For a callback that comes on another thread.
  [[nodiscard]] std::function<void()> posting(const std::function<void()>& work) {
    return [this, work] { post(work); };
  }

  [[nodiscard]] input::UtcTime to_utc(input::MonotonicTime time) const {
    return utc_now() - (now() - time);
  }
  [[nodiscard]] input::LocalDay today() const { return day_of(utc_now()); }
};

}  // namespace detent::service
