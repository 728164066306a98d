#include "service/desktop/answer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "input/text.hpp"
#include "wear/parts.hpp"

namespace detent::service {
namespace {

// A sleeping mouse still matters, but one that has gone into a drawer does not.
constexpr std::chrono::days longest_absence{30};

std::string next_step_for(const DeviceStatus& status, const wear::Health& health,
                          input::LocalDay today) {
  if (const auto end = status.device.warranty_end(); end && *end >= today) {
    return "It is still under warranty, so claim before you clean or open it.";
  }
  return wear::verdict_for(health).advice;
}

Answer about_fault(const DeviceStatus& status, const wear::Health& health, input::LocalDay today) {
  const DeviceId id = status.device.id;
  if (health.question == wear::Question::open) {
    const wear::Verdict words = wear::verdict_for(health);
    return {*from_name<SummaryState>(name_of(health.state)),
            words.headline,
            fmt::format("This is about your {}. {}", status.device.name(), words.meaning),
            id,
            health.part,
            health.question};
  }
  if (health.question == wear::Question::confirmed) {
    return {
        *from_name<SummaryState>(name_of(health.state)),
        fmt::format("The wheel on your {} sometimes scrolls the wrong way.", status.device.name()),
        next_step_for(status, health, today),
        id,
        health.part,
        health.question};
  }
  const wear::PartSpec& spec = wear::spec_of(health.part);
  const std::string symptom = wear::symptom_of(health);
  const char* how_bad = health.state == wear::State::noisy  ? "is starting to wear"
                        : health.state == wear::State::worn ? "is wearing out"
                                                            : "is failing";
  return {*from_name<SummaryState>(name_of(health.state)),
          fmt::format(
              "{} on your {} {}{}{}.",
              spec.shape == wear::Shape::keys ? "A key" : "The " + input::lower_case(spec.label),
              status.device.name(), how_bad, symptom.empty() ? "" : ": ", symptom),
          next_step_for(status, health, today), id, health.part};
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
      // After the faults comes a question that is still open, and then one that was answered.
      const std::tuple how_worn{std::max(health.state, wear::State::healthy),
                                health.question == wear::Question::open,
                                -health.score.value_or(100)};
      if (how_worn <= worst_wear) continue;
      worst = about_fault(status, health, clock.today());
      worst_wear = how_worn;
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
