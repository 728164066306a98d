#pragma once

#include "scoring/controller.hpp"
#include "scoring/line.hpp"

namespace detent::scoring {

// The presses that fingers made, and those among them that counted twice.
wear::Tally presses_of(const std::vector<ButtonResult>& buttons);

// The lines of a check-up's sheet that the controller test fills in.
std::vector<Line> controller_lines(const ControllerResult& result);

// The worst of a controller's sticks, triggers and buttons.
struct ControllerSummary {
  wear::State state = wear::State::learning;
  std::optional<int> score;
  bool is_complete = true;  // nothing that it has was left untested
};
ControllerSummary summary_of(const ControllerResult& result);

}  // namespace detent::scoring
