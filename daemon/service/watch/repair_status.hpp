#pragma once

#include "repair/plan.hpp"
#include "service/devices/diagnosis.hpp"

namespace detent::service {

enum class RepairState : std::uint8_t {
  off,
  working,
  starting,
  not_needed,  // no part shows wear, so the device is left alone
  waiting,     // for the device to be plugged in or watched, its user to be back, or a pause to end
  failed,      // on at least one node
};

constexpr auto names_of(RepairState /*tag*/) {
  return names("off", "working", "starting", "not_needed", "waiting", "failed");
}

struct RepairStatus {
  struct Part {
    repair::Sender sender{};
    repair::Tuning tuning;
    std::int64_t dropped = 0;
    bool is_click_hold_by_hand = false;
    bool is_drag_hold_by_hand = false;
    std::int64_t dropped_today = 0;
    bool is_quiet = false;               // it is switched off, and has sent nothing for a week
    std::vector<wear::FaultKind> rules;  // the further faults that are hidden
  };
  struct Node {
    std::string path;
    RepairState state{};
    bool has_priority = false;
    int interruptions = 0;
  };

  RepairState state = RepairState::off;
  std::optional<input::UtcTime> since;
  std::optional<repair::Strength> strength;
  std::vector<Part> parts;  // those that are filtered, or have been
  std::vector<Node> nodes;  // those that are relayed, or should be
  std::optional<Problem> problem;
  std::optional<input::Duration> confirm_within;  // unless the owner keeps it, it ends then
  bool was_not_confirmed = false;                 // that is why it is off
  bool is_ignored = false;
  bool is_paused = false;
  bool is_keyboard = false;
};

// "Repair is on, and has stopped 12 jumps."
std::string words_for(const RepairStatus& status);

}  // namespace detent::service
