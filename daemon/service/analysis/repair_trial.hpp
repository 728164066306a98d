#pragma once

#include <functional>
#include <istream>
#include <string>

#include "repair/trial.hpp"

namespace detent::service {

// Runs repair on a recording of one mouse, with every part repaired, and gives `write` the result
// as a Detent recording, piece by piece. It needs constant memory, since the events wait in a
// temporary file. Throws Unreadable.
repair::Trial try_repair_on(std::istream& recording, repair::Strength strength,
                            const std::function<void(std::string_view)>& write);

}  // namespace detent::service
