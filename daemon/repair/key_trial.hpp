#pragma once

#include <functional>

#include "repair/trial.hpp"

namespace detent::repair {

// Calls its argument with a keyboard's keystrokes, in order.
using KeyReplay = std::function<void(const std::function<void(const input::Keystroke&)>&)>;

// As `try_repair`. It filters the keys that are on in the plan and those that are seen to have a
// fault. It cannot tell which dropped presses were true, so all of them count as false. `pace` is
// that of the remapper that they came through. Without one, it goes by whether they have keyd's
// macros.
Trial try_key_repair(const KeyReplay& replay, Plan plan, Strength strength,
                     const OnDecision& on_decision, input::Pace pace = {});

}  // namespace detent::repair
