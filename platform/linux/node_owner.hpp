#pragma once

#include <poll.h>

#include <atomic>
#include <map>
#include <mutex>
#include <thread>

#include "platform/input_source.hpp"
#include "platform/linux/event_node.hpp"

namespace detent::platform {

// The one owner of every open evdev node, with the thread that reads them. A node is opened when
// the capture or a reader first wants it, and closed when neither does. Get it through
// `shared_instance`; any thread may call it.
class NodeOwner {
 public:
  NodeOwner();
  ~NodeOwner();

  // From now on the kernel keeps the node's events, until `listen` says whose they are. Throws
  // std::system_error.
  void open(const NodeToRead& node);

  // The devices that a node's input is counted for. They differ only on a remapper's node.
  struct Listeners {
    input::Handle pointer = 0;
    input::Handle keys = 0;

    bool operator==(const Listeners&) const = default;
  };

  // Passes on the events of these opened nodes, by path, and of no others. The sink hears of
  // `devices` first. With no sink, the capture ends.
  void listen(InputSink* sink, const std::map<std::string, Listeners>& listeners,
              std::vector<input::AttachedDevice> devices);

  // Puts the node in full mode until the buffer is closed. Throws std::system_error.
  void add_reader(const std::string& path, input::DeviceKind role,
                  std::shared_ptr<ReportBuffer> buffer);

  // Where a relay that grabs this open node puts its events. Throws std::runtime_error.
  std::shared_ptr<Tap> tap_for(const std::string& path);
  // Has the thread look at the modes again.
  void wake();

 private:
  struct OpenNode {
    EventNode node;
    std::string syspath;
    Listeners listeners;  // none while the capture does not listen to it
    bool is_gone = false;

    [[nodiscard]] bool is_read() const {
      return !is_gone && (listeners != Listeners{} || node.mode() == EventNode::Mode::full);
    }
  };
  using Nodes = std::map<std::string, OpenNode>;  // by path

  void run();
  [[nodiscard]] std::vector<pollfd> nodes_to_poll();
  EventNode::Outcome read_ready(const std::vector<pollfd>& polled);
  EventNode::Outcome read(OpenNode& open);
  void pass_on(const OpenNode& open, const std::vector<input::Keystroke>& keys);
  [[nodiscard]] int pass_on_what_has_waited();
  void tell_of_modifiers() const;
  void send_gap_to(input::Handle device);
  void send_gap(const OpenNode& open);
  void stop_listening(OpenNode& open);

  Descriptor wake_;
  std::mutex mutex_;
  Nodes nodes_;
  InputSink* sink_ = nullptr;
  std::vector<input::Event> events_;
  bool is_stopping_ = false;
  std::atomic<bool> has_fallen_behind_ = false;  // so that the kernel has dropped reports
  std::thread thread_;
};

}  // namespace detent::platform
