#include <libudev.h>
#include <poll.h>
#include <pthread.h>
#include <spdlog/spdlog.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>

#include <algorithm>
#include <array>
#include <set>
#include <thread>

#include "input/roles.hpp"
#include "platform/hid/raw_reports.hpp"
#include "platform/linux/node_owner.hpp"
#include "platform/linux/node_probe.hpp"
#include "platform/report_reader.hpp"
#include "platform/shared_instance.hpp"

namespace detent::platform {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

// A device's nodes, and then the access to them, arrive one by one.
constexpr auto rescan_delay = 100ms;
// Nothing announces a grab. So the nodes are probed again soon after a scan, and then less and less
// often, for as long as a remapper is running.
constexpr std::chrono::milliseconds first_probe = 400ms;
constexpr std::chrono::milliseconds slowest_probe = 10s;

// Wakes when udev has finished with an input device, or when a node's access changes, as it does
// after `detent permit` and when another user takes the seat.
class ChangeWatch {
 public:
  ChangeWatch() {
    if (monitor_) {
      for (const char* subsystem : {"input", "hidraw"}) {
        udev_monitor_filter_add_match_subsystem_devtype(monitor_.get(), subsystem, nullptr);
      }
    }
    if (!monitor_ || udev_monitor_enable_receiving(monitor_.get()) < 0) {
      spdlog::warn("Cannot follow udev, so devices plugged in later may be missed");
    }
    watch_nodes();
  }

  [[nodiscard]] std::array<int, 2> fds() const {
    return {monitor_ ? udev_monitor_get_fd(monitor_.get()) : -1, inotify_.get()};
  }

  // Returns the mice's nodes that have just been added.
  std::vector<NodeToRead> drain() {
    std::vector<NodeToRead> added;
    while (monitor_) {
      const Owned<udev_device, udev_device_unref> change{
          udev_monitor_receive_device(monitor_.get())};
      if (!change) break;
      const auto has = [&change](const char* property, std::string_view start) {
        const char* value = udev_device_get_property_value(change.get(), property);
        return value != nullptr && std::string_view{value}.starts_with(start);
      };
      if (has("ACTION", "add") && has("ID_INPUT_MOUSE", "1") &&
          has("DEVNAME", "/dev/input/event")) {
        added.push_back({udev_device_get_syspath(change.get()),
                         udev_device_get_devnode(change.get()),
                         {.pointer = true}});
      }
    }
    std::array<char, 4096> ignored{};
    while (::read(inotify_.get(), ignored.data(), ignored.size()) > 0) {
    }
    watch_nodes();
    return added;
  }

 private:
  // The folder exists only while there is a device, so this is tried again at each change.
  void watch_nodes() { inotify_add_watch(inotify_.get(), "/dev/input", IN_ATTRIB); }

  Owned<udev, udev_unref> context_{udev_new()};
  Owned<udev_monitor, udev_monitor_unref> monitor_{
      udev_monitor_new_from_netlink(context_.get(), "udev")};
  Descriptor inotify_{inotify_init1(IN_NONBLOCK | IN_CLOEXEC)};
};

// Keeps the list of devices up to date, on a thread of its own, and tells the nodes' owner what to
// listen to.
class Capture final : public InputSource {
 public:
  explicit Capture(InputSink& sink) : sink_{sink} {
    if (!stop_) throw_errno("cannot start capture");
    rescan();
    thread_ = std::thread{[this] { run(); }};
  }

  ~Capture() override {
    eventfd_write(stop_.get(), 1);
    thread_.join();
    owner_->listen(nullptr, {}, {});
  }

 private:
  void run() {
    pthread_setname_np(pthread_self(), "devices");
    const auto [udev_fd, access_fd] = changes_.fds();
    std::array<pollfd, 3> polled{{{stop_.get(), POLLIN}, {udev_fd, POLLIN}, {access_fd, POLLIN}}};
    while (polled[0].revents == 0) {
      int timeout = -1;
      if (const auto due = rescan_at_ ? rescan_at_ : probe_at_) {
        const auto left = std::chrono::ceil<std::chrono::milliseconds>(*due - Clock::now());
        timeout = std::max(0, static_cast<int>(left.count()));
      }
      if (poll(polled.data(), polled.size(), timeout) > 0) {
        for (const NodeToRead& node : changes_.drain()) open_early(node);
        if (!rescan_at_) rescan_at_ = Clock::now() + rescan_delay;
      }
      if (rescan_at_ && Clock::now() >= *rescan_at_) rescan();
      if (!rescan_at_ && probe_at_ && Clock::now() >= *probe_at_) probe();
    }
  }

  void probe() {
    if (probe_nodes(probed_nodes_) != grabbed_) return rescan();
    probe_after(std::min(slowest_probe, 2 * probe_delay_));
  }

  void probe_after(std::chrono::milliseconds delay) {
    const VirtualDevices found = VirtualDevices::find();
    const bool may_change =
        delay < slowest_probe
            ? found.has_others
            : !found.remappers.empty() || std::ranges::count(grabbed_, input::Grabbed::yes) > 0;
    probe_delay_ = delay;
    probe_at_ = may_change ? std::optional{Clock::now() + delay} : std::nullopt;
  }

  // A Bluetooth mouse that wakes is scrolling already. From the moment that its node is open, the
  // kernel keeps its ticks, with their times, until the scan has found out whose they are.
  void open_early(const NodeToRead& node) try {
    if (!opened_.contains(node.syspath)) owner_->open(node);
  } catch (const std::system_error& error) {
    spdlog::debug("Leaving {} to the scan: {}", node.path, error.what());
  }

  void rescan() {
    rescan_at_.reset();
    opened_.clear();
    std::map<std::string, input::Handle> handles;
    std::map<std::string, NodeOwner::Listeners> listeners;
    std::vector<input::AttachedDevice> devices;
    Scan scan = scan_devices();
    for (ScannedDevice& scanned : scan.devices) {
      input::AttachedDevice& device = scanned.device;
      device.handle = handle_for(scanned);
      for (const std::string& syspath : scanned.syspaths) handles[syspath] = device.handle;
      for (const NodeToRead& node : scanned.nodes) {
        if (!open(with_all_wanted(node, scan))) {
          deny(device, node.path);
          continue;
        }
        if (node.wanted.pointer) listeners[node.path].pointer = device.handle;
        if (node.wanted.keys) listeners[node.path].keys = device.handle;
      }
      devices.push_back(device);
    }
    handles_ = std::move(handles);
    probed_nodes_ = std::move(scan.probed_nodes);
    grabbed_ = std::move(scan.grabbed);
    probe_after(first_probe);
    if (!rescan_at_) retried_.clear();
    owner_->listen(&sink_, listeners, std::move(devices));
  }

  // A remapper's node can carry one device's buttons and another's keys.
  static NodeToRead with_all_wanted(NodeToRead node, const Scan& scan) {
    for (const ScannedDevice& scanned : scan.devices) {
      for (const NodeToRead& other : scanned.nodes) {
        if (other.path != node.path) continue;
        node.wanted = {node.wanted.pointer || other.wanted.pointer,
                       node.wanted.keys || other.wanted.keys};
      }
    }
    return node;
  }

  static void deny(input::AttachedDevice& device, const std::string& node) {
    device.access = input::Access::denied;
    for (input::Role& role : device.roles) {
      if (std::ranges::count(role.nodes, node) > 0) role.access = input::Access::denied;
    }
  }

  // A device that left and came back between two scans has only new nodes, and gets a new handle.
  input::Handle handle_for(const ScannedDevice& scanned) {
    for (const std::string& syspath : scanned.syspaths) {
      if (const auto known = handles_.find(syspath); known != handles_.end()) return known->second;
    }
    return ++last_handle_;
  }

  bool open(const NodeToRead& node) try {
    owner_->open(node);
    opened_.insert(node.syspath);
    return true;
  } catch (const std::system_error& error) {
    spdlog::warn("Not listening to {}: {}", node.path, error.what());
    // A device that is still starting may refuse at first, and nothing announces that it is ready.
    if (retried_.insert(node.syspath).second) rescan_at_ = Clock::now() + 1s;
    return false;
  }

  InputSink& sink_;
  std::shared_ptr<NodeOwner> owner_ = shared_instance<NodeOwner>();
  Descriptor stop_{eventfd(0, EFD_CLOEXEC)};
  ChangeWatch changes_;
  std::optional<Clock::time_point> rescan_at_;
  std::optional<Clock::time_point> probe_at_;
  std::chrono::milliseconds probe_delay_{};
  std::vector<std::string> probed_nodes_;
  std::vector<input::Grabbed> grabbed_;
  std::map<std::string, input::Handle> handles_;  // by syspath
  input::Handle last_handle_ = 0;
  std::set<std::string> opened_;  // by syspath
  std::set<std::string> retried_;
  std::thread thread_;
};

struct Reader final : ReportReader {
  ~Reader() override {
    buffer->close();
    owner->wake();
  }

  // A device's nodes are read in turn, so their reports may be out of order.
  std::vector<input::Report> take() override {
    std::vector<input::Report> reports = buffer->take();
    std::ranges::stable_sort(reports, {}, &input::Report::at);
    return reports;
  }

  input::ControlStream take_controls() override { return buffer->take_controls(); }

  std::shared_ptr<NodeOwner> owner = shared_instance<NodeOwner>();
  std::shared_ptr<ReportBuffer> buffer = std::make_shared<ReportBuffer>();
};

}  // namespace

std::unique_ptr<InputSource> start_capture(InputSink& sink) {
  return std::make_unique<Capture>(sink);
}

std::unique_ptr<ReportReader> read_reports(const input::AttachedDevice& device) {
  const input::Role* role = input::find_role(device, device.description.kind);
  if (role == nullptr || role->access == input::Access::needs_consent) return nullptr;
  auto reader = std::make_unique<Reader>();
  bool is_read = false;
  for (const std::string& path : role->nodes) {
    // A remapper splits and joins reports, so their timing is not the device's.
    if (input::detour_at(device, path) != nullptr) continue;
    try {
      reader->owner->add_reader(path, role->kind, reader->buffer);
      is_read = true;
    } catch (const std::system_error& error) {
      spdlog::debug("Not reading every report: {}", error.what());
    }
  }
  if (!is_read) return nullptr;
  if (!device.raw_node.empty()) read_raw_reports(device.raw_node, reader->buffer);
  return reader;
}

}  // namespace detent::platform
