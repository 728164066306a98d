#pragma once

#include <fcntl.h>
#include <linux/input.h>
#include <poll.h>

#include <atomic>
#include <filesystem>
#include <map>
#include <mutex>
#include <thread>

#include "platform/linux/handles.hpp"
#include "tests/kernel/rig.hpp"

namespace detent::test {

// The nodes of all virtual devices.
inline std::vector<std::string> clone_nodes() {
  std::vector<std::string> nodes;
  std::error_code none;
  // A device may go in the middle of this.
  for (std::filesystem::recursive_directory_iterator entry{"/sys/devices/virtual/input", none};
       !none && entry != end(entry); entry.increment(none)) {
    const std::string node = "/dev/input/" + entry->path().filename().string();
    if (node.starts_with("/dev/input/event") && std::filesystem::exists(node))
      nodes.push_back(node);
  }
  return nodes;
}

inline std::string node_of_clone() {
  std::vector<std::string> nodes;
  wait_for("a clone", [&] { return !(nodes = clone_nodes()).empty(); });
  return nodes.back();
}

// Events as words, such as "move 12, press, release, up". Motion to the right is added up.
class Story {
 public:
  void move(int counts) { travel_ += counts; }
  void add(const std::string& word) {
    if (travel_ != 0) words_.push_back("move " + std::to_string(std::exchange(travel_, 0)));
    if (!word.empty()) words_.push_back(word);
  }
  [[nodiscard]] std::string take() {
    add("");
    std::string text;
    for (const std::string& word : std::exchange(words_, {}))
      text += (text.empty() ? "" : ", ") + word;
    return text;
  }

 private:
  std::vector<std::string> words_;
  int travel_ = 0;
};

// What the one clone delivers.
class Delivered {
 public:
  // Since the last call, once nothing can be held any more.
  [[nodiscard]] std::string story() {
    std::this_thread::sleep_for(std::chrono::milliseconds{400});
    const std::scoped_lock lock{mutex_};
    return story_.take();
  }

  std::atomic<int> repeats = 0;

 private:
  void take(const input_event& raw) {
    const std::map<int, std::string> prefixes{{BTN_LEFT, ""},          {BTN_RIGHT, "right "},
                                              {KEY_LEFTCTRL, "Ctrl "}, {KEY_A, "A "},
                                              {KEY_E, "E "},           {KEY_MUTE, "Mute "}};
    const std::scoped_lock lock{mutex_};
    if (raw.type == EV_SYN && raw.code == SYN_DROPPED) story_.add("overflow");
    if (raw.type == EV_REL && raw.code == REL_X) story_.move(raw.value);
    if (raw.type == EV_REL && raw.code == REL_WHEEL) story_.add(raw.value > 0 ? "up" : "down");
    if (raw.type == EV_KEY && raw.value == 2) ++repeats;
    if (raw.type == EV_KEY && raw.value < 2 && prefixes.contains(raw.code))
      story_.add(prefixes.at(raw.code) + (raw.value != 0 ? "press" : "release"));
  }

  std::mutex mutex_;
  Story story_;
  platform::Descriptor node_{open(node_of_clone().c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC)};
  std::jthread reading_{[this](const std::stop_token& stop) {
    for (pollfd readable{node_.get(), POLLIN, 0}; !stop.stop_requested(); poll(&readable, 1, 50)) {
      for (input_event raw{}; read(node_.get(), &raw, sizeof raw) > 0;) take(raw);
    }
  }};
};

}  // namespace detent::test
