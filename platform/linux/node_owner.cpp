#include "platform/linux/node_owner.hpp"

#include <pthread.h>
#include <sys/eventfd.h>

#include <algorithm>

#include "input/clock.hpp"
#include "platform/linux/priority.hpp"
#include "platform/linux/suspend_watch.hpp"

namespace detent::platform {

using Mode = EventNode::Mode;
using Outcome = EventNode::Outcome;

NodeOwner::NodeOwner() : wake_{eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)} {
  if (!wake_) throw_errno("cannot start capture");
  thread_ = std::thread{[this] { run(); }};
}

NodeOwner::~NodeOwner() {
  {
    const std::scoped_lock lock{mutex_};
    is_stopping_ = true;
  }
  wake();
  thread_.join();
}

void NodeOwner::wake() { eventfd_write(wake_.get(), 1); }

void NodeOwner::open(const NodeToRead& node) {
  const std::scoped_lock lock{mutex_};
  auto entry = nodes_.find(node.path);
  // A path is used again by the next device that is plugged in.
  if (entry != nodes_.end() && !entry->second.syspath.empty() &&
      entry->second.syspath != node.syspath) {
    stop_listening(entry->second);
    nodes_.erase(std::exchange(entry, nodes_.end()));
    wake();  // even if the new one cannot be opened
  }
  if (entry == nodes_.end())
    entry = nodes_.emplace(node.path, OpenNode{EventNode{node.path}}).first;
  entry->second.syspath = node.syspath;
  entry->second.node.listen_for(node.wanted, node.pace);
  wake();
}

void NodeOwner::listen(InputSink* sink, const std::map<std::string, Listeners>& listeners,
                       std::vector<input::AttachedDevice> devices) {
  const std::scoped_lock lock{mutex_};
  for (auto& [path, open] : nodes_) {
    if (sink == nullptr && open.listeners != Listeners{}) {
      read(open);
      open.listeners = {};  // so that no gap is sent
    }
    const auto next = listeners.find(path);
    // An open node would stay readable after its access was taken away.
    if (next == listeners.end()) {
      stop_listening(open);
      continue;
    }
    const Listeners before = std::exchange(open.listeners, next->second);
    for (const input::Handle handle : {before.pointer, before.keys}) {
      if (handle != open.listeners.pointer && handle != open.listeners.keys) send_gap_to(handle);
    }
  }
  sink_ = sink;
  if (sink != nullptr) sink->on_devices(std::move(devices));
  wake();
}

void NodeOwner::add_reader(const std::string& path, input::DeviceKind role,
                           std::shared_ptr<ReportBuffer> buffer) {
  const std::scoped_lock lock{mutex_};
  if (!nodes_.contains(path)) nodes_.emplace(path, OpenNode{EventNode{path}});
  nodes_.at(path).node.add_reader(role, std::move(buffer));
  wake();
}

std::shared_ptr<Tap> NodeOwner::tap_for(const std::string& path) {
  const std::scoped_lock lock{mutex_};
  if (!nodes_.contains(path)) throw std::runtime_error{"the device cannot be read"};
  wake();
  return nodes_.at(path).node.tap();
}

void NodeOwner::run() {
  pthread_setname_np(pthread_self(), "capture");
  SuspendWatch suspend;
  std::optional<PriorityRequest> priority;
  for (std::vector<pollfd> polled = nodes_to_poll(); !polled.empty();) {
    if (poll(polled.data(), polled.size(), pass_on_what_has_waited()) < 0) continue;
    if (eventfd_t count = 0; polled[0].revents != 0) eventfd_read(wake_.get(), &count);
    if (suspend.slept_since_last_asked()) {
      const std::scoped_lock lock{mutex_};
      for (auto& [path, open] : nodes_) send_gap(open);
    }
    // The kernel stamps reports, and holds 5 ms of them at 8,000 Hz. So in full mode a few are left
    // to gather, and are read without polling. That costs far less, and a busy system runs a
    // thread sooner the less time it has used.
    constexpr int most_rounds = 16;
    for (int round = 0; round < most_rounds; ++round) {
      const Outcome outcome = read_ready(polled);
      if (outcome == Outcome::nothing) break;
      if (outcome == Outcome::some) std::this_thread::sleep_for(std::chrono::milliseconds{1});
    }
    if (priority) priority->renew(input::monotonic_now());
    if (has_fallen_behind_ && !priority)
      priority.emplace(Priority::high, std::vector<PriorityRequest::Thread>{{getpid(), gettid()}});
    if (polled[0].revents != 0) polled = nodes_to_poll();
  }
}

// Closes the nodes that nobody wants. Returns nothing when the thread is to stop.
std::vector<pollfd> NodeOwner::nodes_to_poll() {
  std::vector<Nodes::node_type> unused;  // closing is slow, so it comes after the lock is released
  const std::scoped_lock lock{mutex_};
  if (is_stopping_) return {};
  std::vector<pollfd> polled{{wake_.get(), POLLIN, 0}};
  for (auto entry = nodes_.begin(); entry != nodes_.end();) {
    OpenNode& open = entry->second;
    open.node.drop_closed_readers();
    if (open.is_gone || open.node.mode() == Mode::unused) {
      unused.push_back(nodes_.extract(entry++));
      continue;
    }
    for (const int fd : {open.node.fd(), open.node.tap_fd()}) {
      if (open.is_read() && fd >= 0) polled.push_back({fd, POLLIN, 0});
    }
    ++entry;
  }
  return polled;
}

// Returns whether another round is worth it. This runs for each event, from a cold cache, so its
// calls are inlined even in code compiled for size.
[[gnu::flatten]] Outcome NodeOwner::read_ready(const std::vector<pollfd>& polled) {
  const std::scoped_lock lock{mutex_};
  Outcome all = Outcome::nothing;
  for (auto& [path, open] : nodes_) {
    const auto is_ready = [&node = open.node](const pollfd& one) {
      return one.revents != 0 && (one.fd == node.fd() || one.fd == node.tap_fd());
    };
    if (!open.is_read() || std::ranges::none_of(polled, is_ready)) continue;
    const Outcome outcome = read(open);
    if (outcome == Outcome::gone) {
      stop_listening(open);
      open.is_gone = true;
      wake();
    } else if (open.node.mode() == Mode::full || outcome == Outcome::more_to_come) {
      all = std::max(all, outcome);
    }
  }
  return all;
}

Outcome NodeOwner::read(OpenNode& open) {
  events_.clear();
  std::vector<input::Keystroke> keys;
  const Outcome outcome = open.node.read(events_, keys);
  pass_on(open, keys);
  if (!keys.empty() || !events_.empty() || open.node.deadline()) tell_of_modifiers();
  return outcome;
}

// An overflow empties the kernel's buffer, so its gap comes before the keys that were read with it.
void NodeOwner::pass_on(const OpenNode& open, const std::vector<input::Keystroke>& keys) {
  const auto [pointer, typist] = open.listeners;
  if (pointer != 0 && !events_.empty()) sink_->on_events(pointer, events_);
  for (const input::Event& event : events_) {
    if (event.type != input::EventType::gap) continue;
    has_fallen_behind_ = true;
    if (typist != 0 && typist != pointer) sink_->on_events(typist, {&event, 1});
  }
  if (typist != 0 && !keys.empty()) sink_->on_keys(typist, keys);
}

// Returns the milliseconds until more is due, or -1.
int NodeOwner::pass_on_what_has_waited() {
  const std::scoped_lock lock{mutex_};
  std::optional<input::Duration> soonest;
  for (auto& [path, open] : nodes_) {
    if (!open.node.deadline()) continue;
    const input::MonotonicTime now = input::monotonic_now();
    if (*open.node.deadline() <= now) read(open);
    if (const auto due = open.node.deadline())
      soonest = std::min(*due - now, soonest.value_or(input::Duration::max()));
  }
  if (!soonest) return -1;
  return std::max(0,
                  static_cast<int>(std::chrono::ceil<std::chrono::milliseconds>(*soonest).count()));
}

// A relay keeps its own node's keys in order, so it is told only of the other nodes'.
void NodeOwner::tell_of_modifiers() const {
  const auto with_modifier = std::ranges::count_if(
      nodes_, [](const auto& entry) { return entry.second.node.has_modifier_down(); });
  for (const auto& [path, open] : nodes_)
    open.node.tell_of_modifiers(with_modifier > (open.node.has_modifier_down() ? 1 : 0));
}

void NodeOwner::send_gap_to(input::Handle device) {
  const input::Event gap{input::monotonic_now(), input::EventType::gap};
  if (device != 0) sink_->on_events(device, {&gap, 1});
}

void NodeOwner::send_gap(const OpenNode& open) {
  send_gap_to(open.listeners.pointer);
  if (open.listeners.keys != open.listeners.pointer) send_gap_to(open.listeners.keys);
}

void NodeOwner::stop_listening(OpenNode& open) {
  send_gap(open);
  open.listeners = {};
  open.node.stop_listening();
  tell_of_modifiers();
}

}  // namespace detent::platform
