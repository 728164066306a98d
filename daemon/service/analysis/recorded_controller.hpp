#pragma once

#include "service/analysis/analysis.hpp"

namespace detent::service {

// Adds the parts of `found.controller`, and notes on them. They are judged as in the controller
// test, but what the recording does not show is not held against them.
void judge_controller(AnalysedDevice& found);

}  // namespace detent::service
