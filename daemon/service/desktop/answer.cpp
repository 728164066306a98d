#include "service/desktop/answer.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "input/text.hpp"
#include "wear/parts.hpp"

namespace detent::service {
namespace {

// A sleeping mouse still matters, but one that has gone into a drawer does not. Nor does one that
// was only tried out and unplugged, such as a reject from a batch.
bool is_on_the_desk(const DeviceStatus& status, input::UtcTime now) {
  constexpr std::chrono::days longest_absence{3};
  constexpr std::int64_t uses_of_a_trial = 500;
  const Device& device = status.device;
  if (device.retired || device.ignored || device.description.is_virtual) return false;
  if (status.heard.capture != Capture::unplugged) return true;
  const bool was_only_tried = device.last_seen - device.first_seen < std::chrono::days{1} &&
                              std::ranges::all_of(status.health, [](const wear::Health& health) {
                                return health.lifetime.uses < uses_of_a_trial;
                              });
  return !was_only_tried && now - device.last_seen <= longest_absence;
}

Answer about_fault(const Device& device, const wear::Health& health, const wear::Verdict& verdict) {
  Answer answer{*from_name<SummaryState>(name_of(health.state)),
                verdict.sentence,
                verdict.advice,
                device.id,
                health.part,
                health.question,
                verdict.fault};
  // The answers to a question stand right below it, so its next step says what it is about.
  if (health.question == wear::Question::open)
    answer.next_step = fmt::format("This is about your {}. {}", device.name(), verdict.meaning);
  if (!verdict.relief.empty()) {
    answer.sentence = verdict.relief;
    answer.next_step = fmt::format("This is about the {} of your {}. {}",
                                   input::lower_case(wear::spec_of(health.part).label),
                                   device.name(), verdict.advice);
    answer.is_calm = true;
  }
  return answer;
}

// The worst of the faults and questions that stand like this with their owner.
std::optional<Answer> about_worst(const Overview& overview, Standing wanted) {
  std::optional<Answer> worst;
  std::tuple<wear::State, bool, int> worst_wear;
  for (const DeviceStatus& status : overview.devices()) {
    if (!is_on_the_desk(status, overview.clock().utc_now())) continue;
    const Device& device = status.device;
    for (const wear::Health& health : status.health) {
      if (!wear::is_faulty(health.state) && health.question == wear::Question::none) continue;
      if (urgency_of(health) <= worst_wear ||
          overview.verdicts().standing_of(device.id, health) != wanted)
        continue;
      worst = about_fault(device, health, overview.verdicts().of(device.id, health));
      worst_wear = urgency_of(health);
    }
  }
  return worst;
}

}  // namespace

Answer answer_from(const Overview& overview) {
  if (auto fault = about_worst(overview, Standing::felt)) return *fault;
  const Summary summary = overview.summary();
  if (summary.state == SummaryState::paused)
    return {summary.state, "Detent is paused, so it is not watching anything.",
            "Resume it when you are ready."};
  const auto first = std::ranges::find(summary.devices, summary.state, &DeviceSummary::state);
  if (first != summary.devices.end() && summary.state == SummaryState::unheard) {
    const DeviceStatus status = overview.device(first->id);
    return {
        summary.state,
        fmt::format("Detent cannot read {}your {}.",
                    status.heard.is_wheel_silent() ? "the wheel of " : "", status.device.name()),
        "The note below says why, and what to do."};
  }
  if (auto repaired = about_worst(overview, Standing::repaired)) return *repaired;
  if (about_worst(overview, Standing::put_aside)) {
    return {.state = SummaryState::healthy,
            .sentence = "Nothing new needs your attention.",
            .next_step =
                "Detent goes on watching the faults that you know about, and will tell "
                "you if one gets worse.",
            .is_calm = true};
  }
  if (first == summary.devices.end())
    return {summary.state, "No mouse is being watched.",
            "Plug one in, or give a keyboard or a controller a check-up."};

  const std::string name = overview.device(first->id).device.name();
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
