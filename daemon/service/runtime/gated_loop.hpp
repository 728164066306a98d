#pragma once

#include <deque>
#include <memory>
#include <utility>

#include "service/runtime/event_loop.hpp"

namespace detent::service {

// The loop as the services get it. While the history is rewritten off the loop, the gate is shut,
// and their timers and posted work wait. So no service needs to know of that.
class GatedLoop final : public EventLoop {
 public:
  explicit GatedLoop(EventLoop& loop) : loop_{loop} {}

  void post(std::function<void()> work) override {
    loop_.post([this, later = std::move(work)] { when_open(later); });
  }
  [[nodiscard]] std::unique_ptr<Timer> make_timer(std::function<void()> on_expiry) override {
    return std::make_unique<GatedTimer>(*this, std::move(on_expiry));
  }
  [[nodiscard]] input::MonotonicTime now() const override { return loop_.now(); }
  [[nodiscard]] input::UtcTime utc_now() const override { return loop_.utc_now(); }
  [[nodiscard]] input::LocalDay day_of(input::UtcTime time) const override {
    return loop_.day_of(time);
  }

  // For what must not wait and stores nothing, such as letting go of a repaired device.
  [[nodiscard]] EventLoop& ungated() const { return loop_; }

  // For a change that does not come through this loop. It runs at once, or when the gate opens.
  void when_open(std::function<void()> work) {
    is_shut_ ? waiting_.push_back(std::move(work)) : work();
  }

  [[nodiscard]] bool is_shut() const { return is_shut_; }
  void shut() { is_shut_ = true; }
  // Some of what waited may shut it again.
  void open(const std::function<void()>& first) {
    is_shut_ = false;
    first();
    while (!is_shut_ && !waiting_.empty()) {
      const std::function<void()> work = std::move(waiting_.front());
      waiting_.pop_front();
      work();
    }
  }

 private:
  class GatedTimer final : public Timer {
   public:
    GatedTimer(GatedLoop& gate, std::function<void()> on_expiry)
        : on_expiry_{std::move(on_expiry)}, timer_{gate.loop_.make_timer([this, &gate] {
            if (!gate.is_shut_) return on_expiry_();
            due_ = std::make_shared<bool>();
            gate.when_open([this, due = std::weak_ptr{due_}] {
              if (due.expired()) return;
              due_.reset();
              on_expiry_();
            });
          })} {}

    void start(input::Duration delay) override {
      if (!due_) timer_->start(delay);
    }
    void cancel() override {
      due_.reset();
      timer_->cancel();
    }
    [[nodiscard]] bool is_running() const override { return due_ || timer_->is_running(); }

   private:
    std::function<void()> on_expiry_;
    std::shared_ptr<bool> due_;  // while it has expired and waits at the gate
    std::unique_ptr<Timer> timer_;
  };

  EventLoop& loop_;
  bool is_shut_ = false;
  std::deque<std::function<void()>> waiting_;
};

}  // namespace detent::service
