#pragma once

#include "service/runtime/event_loop.hpp"

namespace boost::asio {
class io_context;
}

namespace detent::http {

// The one loop that serves the connections and owns the state.
class AsioLoop final : public service::EventLoop {
 public:
  using UtcOffset = std::chrono::seconds (*)(input::UtcTime);

  explicit AsioLoop(UtcOffset utc_offset);
  ~AsioLoop() override;

  // Runs until `stop`. `on_signal` is called for the first SIGINT or SIGTERM since construction.
  void run(std::function<void()> on_signal);
  void stop();
  // For a loop that is never run: whether such a signal has come since construction. Until this
  // returns true, it can be asked again.
  [[nodiscard]] bool has_signal();

  [[nodiscard]] boost::asio::io_context& context();

  void post(std::function<void()> work) override;
  [[nodiscard]] std::unique_ptr<service::Timer> make_timer(
      std::function<void()> on_expiry) override;
  [[nodiscard]] input::MonotonicTime now() const override;
  [[nodiscard]] input::UtcTime utc_now() const override;
  [[nodiscard]] input::LocalDay day_of(input::UtcTime time) const override;

 private:
  struct Asio;
  std::unique_ptr<Asio> asio_;
  UtcOffset utc_offset_;
  // Asking the system for the time zone reads the disk, so the answer is cached for a minute.
  mutable std::chrono::sys_time<std::chrono::minutes> offset_minute_;
  mutable std::chrono::seconds offset_{};
};

}  // namespace detent::http
