#pragma once

#include <functional>
#include <memory>

#include "service/desktop/overview.hpp"

namespace detent::service {

// Keeps the tray's icon, tooltip and menu up to date, and does what is chosen there.
class TrayMenu {
 public:
  using MakeTray = std::function<std::unique_ptr<platform::Tray>(std::function<void(int)>)>;

  TrayMenu(EventLoop& loop, const Overview& overview, Preferences& preferences, Repairs& repairs,
           LiveFeed& feed, const MakeTray& make_tray, std::function<void()> quit);

 private:
  void update();
  void post_choice(int id);
  void choose(int id);
  void start_repair(int device);

  EventLoop& loop_;
  const Overview& overview_;
  Preferences& preferences_;
  Repairs& repairs_;
  std::function<void()> quit_;
  platform::TrayState shown_;
  std::unique_ptr<platform::Tray> tray_;
};

}  // namespace detent::service
