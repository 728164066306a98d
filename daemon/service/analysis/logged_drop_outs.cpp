#include "service/analysis/logged_drop_outs.hpp"

#include <fmt/format.h>

#include <utility>

#include "input/connection.hpp"
#include "scoring/findings.hpp"
#include "wear/interruption.hpp"
#include "wear/parts.hpp"

namespace detent::service {
namespace {

constexpr std::size_t most_drop_outs_shown = 8;
constexpr std::int64_t fewest_telling_drop_outs = 3;

std::string as_time_span(input::Duration span) {
  const double seconds = input::to_ms(span) / 1000;
  if (seconds < 120) return fmt::format("{:.1f} s", seconds);
  return seconds < 7200 ? fmt::format("{:.0f} minutes", seconds / 60)
                        : fmt::format("{:.0f} hours", seconds / 3600);
}

}  // namespace

void LoggedDropOuts::add(input::MonotonicTime at, const recordings::DropOut& drop_out) {
  constexpr std::chrono::seconds shortest_timer{20};
  constexpr std::chrono::milliseconds timer_error{1500};
  const input::Duration away = drop_out.away;
  const input::Duration apart = count_ > 0 ? at - last_at_ : input::Duration{};
  if (std::chrono::abs(apart - std::exchange(last_apart_, apart)) <= timer_error &&
      apart >= shortest_timer) {
    ++like_clockwork_;
    period_ = apart;
  }
  if (away < input::quickest_replug) ++too_quick_for_hand_;
  if (drop_out.follows_adapter_error) ++after_adapter_errors_;
  model_ = drop_out.model;
  if (count_++ == 0) first_at_ = at;
  last_at_ = at;
  if (evidence_.size() < most_drop_outs_shown)
    evidence_.push_back(wear::interruption(wear::Reason::dropped_off, at, away, false).evidence);
}

// Empty unless the pattern shows that the device itself is not to blame.
std::string LoggedDropOuts::other_cause() const {
  const std::string times = wear::counted(count_, {"time", "times"});
  if (after_adapter_errors_ > 1) {
    return fmt::format(
        "It came back {}, each time after an error of the computer's Bluetooth adapter. The "
        "adapter "
        "is to blame, and not this device. Update the kernel and the adapter's firmware, switch "
        "its power saving off with the boot option btusb.enable_autosuspend=0, or try another "
        "adapter.",
        times);
  }
  if (like_clockwork_ == 0 || 2 * like_clockwork_ <= count_ - 2) return "";
  const std::string ids = model_.empty()
                              ? "0xVENDOR:0xPRODUCT"
                              : fmt::format("0x{}:0x{}", model_.substr(0, 4), model_.substr(5));
  return fmt::format(
      "It dropped off {} like clockwork, every {}. Some sound devices do that while no program "
      "reads "
      "them, so this is no wear. To stop it, add the boot option usbhid.quirks={}:0x400, which "
      "makes "
      "Linux read it all the time.",
      times, as_time_span(period_), ids);
}

void LoggedDropOuts::describe(AnalysedDevice& found) const {
  wear::Health health{.part = wear::Part::connection,
                      .state = wear::State::not_applicable,
                      .lifetime = {.faults = count_}};
  const input::Duration apart = (last_at_ - first_at_) / std::max<std::int64_t>(1, count_ - 1);
  const bool is_often = count_ >= fewest_telling_drop_outs && apart < std::chrono::days{1};
  if (std::string cause = other_cause(); !cause.empty()) {
    found.notes.push_back(std::move(cause));
  } else if (is_often && too_quick_for_hand_ < fewest_telling_drop_outs) {
    found.notes.push_back(
        fmt::format("It went away and came back {} times, about {} apart, and slowly enough for a "
                    "hand. Did you "
                    "plug it in again yourself? If not, its connection drops out: try another USB "
                    "port, and look "
                    "for a kink in its cable.",
                    count_, as_time_span(apart)));
  } else if (is_often) {
    // In everyday use too, six within half an hour make a connection failing.
    const bool is_failing = count_ >= 6 && apart <= std::chrono::minutes{5};
    const wear::Finding fault = scoring::scored(
        health.part, wear::FaultKind::drops_out, is_failing ? 40 : 80,
        fmt::format("it dropped off {} times, about {} apart", count_, as_time_span(apart)));
    health = wear::with_findings(health, {&fault, 1});
  } else if (count_ > 0) {
    found.notes.push_back(
        fmt::format("It dropped off and came back {}, which is too seldom to call a fault.",
                    wear::counted(count_, {"time", "times"})));
  } else {
    found.notes.emplace_back("It never dropped off and came back by itself in this log.");
  }
  found.parts.push_back({.health = health, .evidence = evidence_});
}

}  // namespace detent::service
