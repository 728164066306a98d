#include "service/watch/repair_status.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "wear/parts.hpp"

namespace detent::service {
namespace {

std::string_view remark_on(const RepairStatus& status) {
  switch (status.state) {
    case RepairState::starting: return " It takes hold of the mouse as soon as no button is down.";
    case RepairState::not_needed: return " No part shows wear now, so the mouse is left alone.";
    case RepairState::waiting:
      return status.is_ignored ? " It does nothing while Detent ignores this mouse."
                               : " It is waiting for the mouse.";
    case RepairState::failed:
      return std::ranges::count(status.nodes, RepairState::working, &RepairStatus::Node::state) > 0
                 ? " It works on only a part of this mouse now."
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
  for (const RepairStatus::Part& one : status.parts)
    (one.part == wear::Part::wheel ? ticks : clicks) += one.dropped;
  std::vector<std::string> dropped;
  if (ticks > 0) dropped.push_back(wear::counted(ticks, {"false tick", "false ticks"}));
  if (clicks > 0) dropped.push_back(wear::counted(clicks, {"false click", "false clicks"}));
  if (dropped.empty()) dropped.emplace_back("nothing yet");
  return fmt::format("Repair is on, and has dropped {}.{}", fmt::join(dropped, " and "),
                     remark_on(status));
}

}  // namespace detent::service
