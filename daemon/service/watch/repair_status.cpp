#include "service/watch/repair_status.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "wear/parts.hpp"

namespace detent::service {
namespace {

// With {0} for "mouse" or "keyboard", and {1} for "button" or "key".
std::string_view remark_on(const RepairStatus& status) {
  switch (status.state) {
    case RepairState::starting: return " It starts in a moment, once you let go of the {0}'s {1}s.";
    case RepairState::not_needed: return " No part shows wear now, so the {0} is left alone.";
    case RepairState::waiting:
      if (status.is_ignored) return " It does nothing while Detent ignores this {0}.";
      return status.is_paused ? " It is paused for up to an hour." : " It is waiting for the {0}.";
    case RepairState::failed:
      return std::ranges::count(status.nodes, RepairState::working, &RepairStatus::Node::state) > 0
                 ? " It works on only a part of this {0} now."
                 : " It is not working now.";
    default: return "";
  }
}

}  // namespace

std::string words_for(const RepairStatus& status) {
  if (status.was_not_confirmed) return "Repair is off again, because you did not keep it in time.";
  if (status.state == RepairState::off) return "Repair is off.";
  std::int64_t ticks = 0;
  std::int64_t clicks = 0;
  std::int64_t presses = 0;
  std::string switched_off;
  for (const RepairStatus::Part& one : status.parts) {
    if (one.tuning.is_switched_off) {
      switched_off += fmt::format(
          one.is_quiet ? fmt::runtime(" {} is switched off, and has been quiet for a week.")
                       : fmt::runtime(" {} is switched off."),
          repair::label_of(one.sender));
    }
    const bool is_wheel = one.sender == sender_of(input::EventType::wheel);
    (repair::key_in(one.sender) ? presses : is_wheel ? ticks : clicks) += one.dropped;
  }
  std::vector<std::string> dropped;
  if (ticks > 0) dropped.push_back(wear::counted(ticks, {"jump", "jumps"}));
  if (clicks > 0) dropped.push_back(wear::counted(clicks, {"false click", "false clicks"}));
  if (presses > 0) dropped.push_back(wear::counted(presses, {"false press", "false presses"}));
  if (dropped.empty()) dropped.emplace_back("nothing yet");
  return fmt::format(
      "Repair is on, and has stopped {}.{}{}", fmt::join(dropped, " and "), switched_off,
      fmt::format(fmt::runtime(remark_on(status)), status.is_keyboard ? "keyboard" : "mouse",
                  status.is_keyboard ? "key" : "button"));
}

}  // namespace detent::service
