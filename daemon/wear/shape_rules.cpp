#include "wear/shape_rules.hpp"

#include <array>

namespace detent::wear {
namespace {

// docs/reference/faults.md explains these numbers. Stored evidence names its rule by its
// place here, so add to the end only.
constexpr auto rules = std::to_array<ShapeRule>({
    {.shape = Reason::repeat,
     .kind = FaultKind{"counts_twice"},
     .allowed_share = 0.02,
     .allowed_per_near_miss = 0.5,
     .excess_to_ask = 6,
     .can_alert = true},
    {.shape = Reason::repeat,
     .kind = FaultKind{"counts_twice"},
     .least = Likeness::faint,
     .allowed_share = 0.07,
     .allowed_per_near_miss = 1.5,
     .excess_to_ask = 8},
    {.shape = Reason::wrong_start,
     .kind = FaultKind{"starts_wrong"},
     .allowed_share = 0.03,
     .excess_to_ask = 3.5,
     .chances_to_forget = 300},
    {.shape = Reason::lone_tick,
     .kind = FaultKind{"by_itself"},
     .allowed_share = 0.06,
     .excess_to_ask = 7},
    // Slides are shown with one notch each.
    {.shape = Reason::lone_tick,
     .kind = FaultKind{"by_itself"},
     .least = Likeness::faint,
     .allowed_share = 0.15,
     .excess_to_ask = 25},
    // Some people read a long text notch by notch.
    {.shape = Reason::lone_tick,
     .kind = FaultKind{"by_itself"},
     .least = Likeness::near_miss,
     .allowed_share = 0.8,
     .excess_to_ask = 50},
    {.shape = Reason::long_break,
     .kind = FaultKind{"lets_go"},
     .allowed_share = 0.015,
     .allowed_per_near_miss = 0.25,
     .excess_to_ask = 4,
     .can_alert = true},
    {.shape = Reason::hidden_bounce,
     .kind = FaultKind{"counts_twice"},
     .allowed_share = 0.005,
     .allowed_per_near_miss = 1,
     .excess_to_ask = 5,
     .chances_to_forget = 5000},
    {.shape = Reason::lone_click,
     .kind = FaultKind{"by_itself"},
     .allowed_share = 0.02,
     .allowed_per_near_miss = 1,
     .excess_to_ask = 10,
     .chances_to_forget = 5000},
    {.shape = Reason::late_echo,
     .kind = FaultKind{"late_echo"},
     .scope = Scope::key,
     .allowed_share = 0.01,
     .allowed_per_near_miss = 0.2,
     .excess_to_ask = 5,
     .can_alert = true},
    // Where the firmware's debounce time is too short, every key doubles a little.
    {.shape = Reason::late_echo,
     .kind = FaultKind{"late_echo"},
     .least = Likeness::faint,
     .allowed_share = 0.002,
     .allowed_per_near_miss = 0.1,
     .excess_to_ask = 12,
     .chances_to_forget = 5000},
    {.shape = Reason::together,
     .kind = FaultKind{"brings_another"},
     .scope = Scope::pair_of_keys,
     .allowed_share = 0.1,
     .allowed_per_near_miss = 1,
     .excess_to_ask = 5},
    // Players often press two keys at one instant, but seldom let both go at one instant.
    {.shape = Reason::together,
     .kind = FaultKind{"brings_another"},
     .scope = Scope::pair_of_keys,
     .least = Likeness::faint,
     .allowed_share = 0.2,
     .allowed_per_near_miss = 1,
     .excess_to_ask = 8},
    {.shape = Reason::lone_keystroke,
     .kind = FaultKind{"by_itself"},
     .scope = Scope::key,
     .allowed_share = 0.02,
     .allowed_per_near_miss = 0.5,
     .excess_to_ask = 8},
    {.shape = Reason::never_released,
     .kind = FaultKind{"stuck"},
     .scope = Scope::key,
     .excess_to_ask = 1,
     .chances_to_forget = 50},
});

}  // namespace

std::span<const ShapeRule> shape_rules() { return rules; }

}  // namespace detent::wear
