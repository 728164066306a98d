#include "platform/linux/bus.hpp"

#include <fmt/format.h>
#include <poll.h>
#include <sys/eventfd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <utility>

#include "input/clock.hpp"

namespace detent::platform {
namespace {

constexpr std::uint64_t patience_us = 5'000'000;
constexpr std::chrono::milliseconds first_retry{100};
constexpr std::chrono::milliseconds slowest_retry{30'000};

int ms_until_timeout(sd_bus* bus) {
  std::uint64_t due_us = UINT64_MAX;
  if (sd_bus_get_timeout(bus, &due_us) < 0 || due_us == UINT64_MAX) return -1;
  const auto left = std::chrono::microseconds{due_us} - input::monotonic_now().time_since_epoch();
  return std::max(0, static_cast<int>(std::chrono::ceil<std::chrono::milliseconds>(left).count()));
}

}  // namespace

Connection connect(OpenBus open) {
  sd_bus* opened = nullptr;
  if (open(&opened) < 0) return nullptr;
  Connection bus{opened};
  sd_bus_set_method_call_timeout(opened, patience_us);
  while (sd_bus_is_ready(opened) <= 0) {
    const int progress = sd_bus_process(opened, nullptr);
    if (progress < 0 || (progress == 0 && sd_bus_wait(opened, patience_us) <= 0)) {
      sd_bus_close(opened);  // or freeing it would wait to flush
      return nullptr;
    }
  }
  return bus;
}

bool has_owner(sd_bus* bus, const char* name) {
  sd_bus_message* reply = nullptr;
  const int result =
      sd_bus_call_method(bus, "org.freedesktop.DBus", "/org/freedesktop/DBus",
                         "org.freedesktop.DBus", "NameHasOwner", nullptr, &reply, "s", name);
  const Message freed{reply};
  int answer = 0;
  return result >= 0 && sd_bus_message_read(reply, "b", &answer) > 0 && answer != 0;
}

bool is_locker_active(sd_bus* bus, const char* name) {
  if (bus == nullptr || !has_owner(bus, name)) return false;
  std::string path = std::string{"/"} + name;
  std::ranges::replace(path, '.', '/');
  sd_bus_message* reply = nullptr;
  const int result =
      sd_bus_call_method(bus, name, path.c_str(), name, "GetActive", nullptr, &reply, "");
  const Message freed{reply};
  int is_active = 0;
  return result >= 0 && sd_bus_message_read(reply, "b", &is_active) > 0 && is_active != 0;
}

void follow_owner(sd_bus* bus, const char* name, sd_bus_message_handler_t handler, void* context) {
  const std::string rule = fmt::format(
      "type='signal',sender='org.freedesktop.DBus',member='NameOwnerChanged',arg0='{}'", name);
  sd_bus_add_match(bus, nullptr, rule.c_str(), handler, context);
}

bool has_new_owner(sd_bus_message* signal) {
  const char* owner = "";
  return sd_bus_message_read(signal, "sss", nullptr, nullptr, &owner) > 0 && *owner != '\0';
}

Bus::Bus(OpenBus open, Work on_connected, Extra extra)
    : open_{open},
      on_connected_{std::move(on_connected)},
      extra_{std::move(extra)},
      wake_{eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)} {
  if (!wake_) throw_errno("cannot wait for D-Bus");
  thread_ = std::thread{[this] { run(); }};
}

Bus::~Bus() {
  {
    const std::scoped_lock lock{mutex_};
    stopping_ = true;
  }
  eventfd_write(wake_.get(), 1);
  thread_.join();
}

void Bus::post(Work work) {
  const std::scoped_lock lock{mutex_};
  posted_.push_back(std::move(work));
  eventfd_write(wake_.get(), 1);
}

void Bus::run() {
  pthread_setname_np(pthread_self(), "d-bus");
  for (bool stopping = false; !stopping;) {
    wait();
    std::unique_lock lock{mutex_};
    const std::vector<Work> posted = std::exchange(posted_, {});
    stopping = stopping_;
    lock.unlock();

    if (!connection_ && (!posted.empty() || (retry_delay_ && !stopping))) reconnect();
    for (const Work& work : posted) work(connection_.get());
    while (connection_ && sd_bus_process(connection_.get(), nullptr) > 0) {
    }
    if (connection_ && sd_bus_is_open(connection_.get()) <= 0) {
      connection_.reset();
      retry_delay_ = first_retry;
    }
  }
}

void Bus::reconnect() {
  connection_ = connect(open_);
  if (connection_) {
    retry_delay_.reset();
    on_connected_(connection_.get());
  } else if (retry_delay_) {
    retry_delay_ = std::min(2 * *retry_delay_, slowest_retry);
  }
}

void Bus::wait() {
  std::array<pollfd, 3> polled{{{wake_.get(), POLLIN, 0}, {extra_.fd, POLLIN, 0}, {-1, 0, 0}}};
  sd_bus* bus = connection_.get();
  if (bus != nullptr) {
    polled[2] = {sd_bus_get_fd(bus), static_cast<short>(sd_bus_get_events(bus)), 0};
  }
  const int until_retry = retry_delay_ ? static_cast<int>(retry_delay_->count()) : -1;
  poll(polled.data(), polled.size(), bus != nullptr ? ms_until_timeout(bus) : until_retry);
  eventfd_t ignored = 0;
  eventfd_read(wake_.get(), &ignored);
  if (polled[1].revents != 0) extra_.on_readable(bus);
}

}  // namespace detent::platform
