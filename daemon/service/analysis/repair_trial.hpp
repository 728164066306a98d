#pragma once

#include <functional>
#include <istream>
#include <string>

#include "repair/trial.hpp"

namespace detent::service {

// What the owner names on the command line.
struct RepairTrialWish {
  repair::Strength strength = repair::Strength::normal;
  std::vector<repair::Sender> parts;      // with none, all of a mouse's are repaired
  std::vector<std::string> switched_off;  // the recording tells whether "left" is a key or a button
};

// Runs repair on a recording of one mouse or keyboard, and gives `write` the result as a Detent
// recording, piece by piece. It needs constant memory, since the events wait in a temporary file.
// Throws Unreadable, or std::invalid_argument for a name that it does not know.
repair::Trial try_repair_on(std::istream& recording, const RepairTrialWish& wish,
                            const std::function<void(std::string_view)>& write);

}  // namespace detent::service
