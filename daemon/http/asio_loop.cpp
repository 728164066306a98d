#include "http/asio_loop.hpp"

#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <csignal>

#include "input/clock.hpp"

namespace detent::http {
namespace {

namespace asio = boost::asio;
using std::chrono::floor;

class AsioTimer final : public service::Timer {
 public:
  AsioTimer(asio::io_context& context, std::function<void()> on_expiry)
      : timer_{context}, on_expiry_{std::move(on_expiry)} {}

  void start(input::Duration delay) override {
    if (is_running()) return;
    running_ = std::make_shared<bool>();
    timer_.expires_after(delay);
    timer_.async_wait([this, running = std::weak_ptr{running_}](const auto& /*error*/) {
      if (running.expired()) return;
      running_.reset();
      on_expiry_();
    });
  }

  void cancel() override {
    running_.reset();
    timer_.cancel();
  }

  [[nodiscard]] bool is_running() const override { return running_ != nullptr; }

 private:
  asio::steady_timer timer_;
  std::function<void()> on_expiry_;
  // Asio cannot cancel a handler that is already due, so each handler checks whether it is still
  // wanted.
  std::shared_ptr<bool> running_;
};

}  // namespace

struct AsioLoop::Asio {
  asio::io_context context{1};
  asio::signal_set signals{context, SIGINT, SIGTERM};
};

AsioLoop::AsioLoop(UtcOffset utc_offset)
    : asio_{std::make_unique<Asio>()}, utc_offset_{utc_offset} {}

AsioLoop::~AsioLoop() = default;

void AsioLoop::run(std::function<void()> on_signal) {
  asio_->signals.async_wait([handle = std::move(on_signal)](const auto& error, int /*signal*/) {
    if (!error) handle();
  });
  asio_->context.run();
}

bool AsioLoop::has_signal() {
  bool has_come = false;
  asio_->signals.async_wait([&has_come](const auto& error, int /*signal*/) { has_come = !error; });
  asio_->context.poll();
  asio_->signals.cancel();
  asio_->context.poll();
  asio_->context.restart();
  return has_come;
}

void AsioLoop::stop() { asio_->context.stop(); }

asio::io_context& AsioLoop::context() { return asio_->context; }

void AsioLoop::post(std::function<void()> work) { asio::post(asio_->context, std::move(work)); }

std::unique_ptr<service::Timer> AsioLoop::make_timer(std::function<void()> on_expiry) {
  return std::make_unique<AsioTimer>(asio_->context, std::move(on_expiry));
}

input::MonotonicTime AsioLoop::now() const { return input::monotonic_now(); }

input::UtcTime AsioLoop::utc_now() const { return input::utc_now(); }

input::LocalDay AsioLoop::day_of(input::UtcTime time) const {
  if (const auto minute = floor<std::chrono::minutes>(time); minute != offset_minute_) {
    offset_minute_ = minute;
    offset_ = utc_offset_(time);
  }
  return input::LocalDay{floor<std::chrono::days>(time.time_since_epoch() + offset_)};
}

}  // namespace detent::http
