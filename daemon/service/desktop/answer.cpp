#include "service/desktop/answer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

namespace detent::service {
namespace {

// A sleeping mouse still matters, but one that has gone into a drawer does not.
constexpr std::chrono::days longest_absence{30};

Answer about_fault(const Overview& overview, const Device& device, const wear::Health& health) {
  const wear::Verdict verdict = overview.verdicts().of(device.id, health);
  // The answers to a question stand right below it, so its next step says what it is about.
  const bool is_asking = health.question == wear::Question::open;
  return {*from_name<SummaryState>(name_of(health.state)),
          verdict.sentence,
          is_asking ? fmt::format("This is about your {}. {}", device.name(), verdict.meaning)
                    : verdict.advice,
          device.id,
          health.part,
          health.question,
          verdict.fault};
}

std::optional<Answer> about_worst_fault(const Overview& overview) {
  std::optional<Answer> worst;
  std::tuple<wear::State, bool, int> worst_wear;
  const EventLoop& clock = overview.clock();
  for (const DeviceStatus& status : overview.devices()) {
    const Device& device = status.device;
    if (device.retired || device.ignored || clock.utc_now() - device.last_seen > longest_absence)
      continue;
    for (const wear::Health& health : status.health) {
      if (!wear::is_faulty(health.state) && health.question == wear::Question::none) continue;
      if (urgency_of(health) <= worst_wear) continue;
      worst = about_fault(overview, device, health);
      worst_wear = urgency_of(health);
    }
  }
  return worst;
}

}  // namespace

Answer answer_from(const Overview& overview) {
  if (auto fault = about_worst_fault(overview)) return *fault;
  const Summary summary = overview.summary();
  if (summary.state == SummaryState::paused)
    return {summary.state, "Detent is paused, so it is not watching anything.",
            "Resume it when you are ready."};
  if (summary.devices.empty())
    return {summary.state, "No mouse is being watched.",
            "Plug one in, or give a keyboard or a controller a check-up."};

  const DeviceSummary& first =
      *std::ranges::find(summary.devices, summary.state, &DeviceSummary::state);
  const DeviceStatus status = overview.device(first.id);
  const std::string& name = status.device.name();
  if (summary.state == SummaryState::unheard) {
    return {summary.state,
            fmt::format("Detent cannot hear {}your {}.",
                        status.heard.is_wheel_silent() ? "the wheel of " : "", name),
            "The note below says why, and what to do."};
  }
  if (summary.state == SummaryState::learning) {
    return {summary.state,
            fmt::format("Detent is getting to know your {}, and has found no wear so far.", name),
            "Use it as usual, or get an answer now with a one-minute check-up."};
  }
  return {
      summary.state,
      summary.devices.size() == 1
          ? fmt::format("Your {} is healthy.", name)
          : fmt::format("The {} devices that Detent watches are healthy.", summary.devices.size()),
      "There is nothing to do. Detent will tell you if that changes."};
}

}  // namespace detent::service
