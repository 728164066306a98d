#pragma once

#include <functional>
#include <istream>
#include <string>

#include "repair/trial.hpp"

namespace detent::service {

// Runs repair on a recording of one mouse or keyboard, and gives `write` the result as a Detent
// recording, piece by piece. With no `parts`, all of a mouse's are repaired. It needs constant
// memory, since the events wait in a temporary file. Throws Unreadable.
repair::Trial try_repair_on(std::istream& recording, repair::Strength strength,
                            const std::vector<repair::Sender>& parts,
                            const std::function<void(std::string_view)>& write);

}  // namespace detent::service
