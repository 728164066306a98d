#include "service/desktop/overview.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "input/text.hpp"
#include "service/devices/connection_watch.hpp"
#include "wear/parts.hpp"

namespace detent::service {
namespace {

using wear::State;

std::optional<int> lower_of(std::optional<int> a, std::optional<int> b) {
  return a && b ? std::min(a, b) : a ? a : b;
}

// The headline as it reads after the device's name. The names of keys keep their capitals.
std::string as_clause(const wear::Verdict& verdict) {
  return input::lower_case(verdict.headline.substr(0, 1)) + verdict.headline.substr(1);
}

std::string words_while_calm(const wear::Health& part, Standing standing,
                             const wear::Verdict& verdict) {
  return standing == Standing::repaired
             ? fmt::format("{}, and repaired", wear::plain_name(part.state, part.question))
             : as_clause(verdict) + ", as you know";
}

// A seldom used button is always learning, and must not keep a sound mouse from being healthy.
DeviceSummary summarise_device(const Device& device, const CaptureStatus& status,
                               const std::vector<wear::Health>& parts, const Verdicts& verdicts) {
  DeviceSummary summary{.id = device.id};
  wear::Health worst{.state = State::learning};
  std::optional<wear::Health> in_question;
  std::string calm_words;
  for (const wear::Health& part : parts) {
    summary.score = lower_of(summary.score, part.score);
    const Standing standing =
        part.needs_fixing() ? verdicts.standing_of(device.id, part) : Standing::felt;
    if (standing != Standing::felt) {
      if (calm_words.empty())
        calm_words = words_while_calm(part, standing, verdicts.of(device.id, part));
      worst.state = std::max(worst.state, State::healthy);
      continue;
    }
    if (part.state > worst.state ||
        (part.state == worst.state && urgency_of(part) > urgency_of(worst)))
      worst = part;
    if (part.question != wear::Question::none) in_question = part;
  }
  std::string words{calm_words.empty() ? wear::plain_name(worst.state) : calm_words};
  summary.state = *from_name<SummaryState>(name_of(worst.state));
  if (wear::is_faulty(worst.state)) {
    words = as_clause(verdicts.of(device.id, worst));
  } else if (status.is_wheel_silent()) {
    summary.state = SummaryState::unheard;
    words = "no input from the wheel";
  } else if (status.capture != Capture::live &&
             device.description.kind != input::DeviceKind::controller) {
    summary = {.id = device.id, .state = SummaryState::unheard};
    words = status.capture == Capture::no_access ? "no access" : "no input";
  } else if (in_question) {
    summary.has_question = true;
    words = as_clause(verdicts.of(device.id, *in_question));
  }
  summary.text = fmt::format("{}: {}", device.name(), words);
  return summary;
}

bool is_summarised(const DeviceStatus& status) {
  const input::Description& about = status.device.description;
  const Capture capture = status.heard.capture;
  if (capture == Capture::unplugged || status.device.ignored || about.is_virtual) return false;
  if (std::ranges::any_of(status.health, wear::is_faulty, &wear::Health::state)) return true;
  if (status.is_unused || status.heard.is_counted_elsewhere || !input::can_wear(about))
    return false;
  if (about.kind == input::DeviceKind::controller) return !status.health.empty();
  // A touch surface would be learning for ever.
  return about.kind == input::DeviceKind::mouse ? !about.unjudged.wheel : capture == Capture::live;
}

const char* words_for(Pause pause) {
  if (pause == Pause::by_user) return "Paused: nothing is recorded";
  return pause == Pause::locked ? "Paused while the screen is locked"
                                : "Paused while another user has the screen";
}

}  // namespace

std::tuple<State, bool, int> urgency_of(const wear::Health& health) {
  return {std::max(health.state, State::healthy), health.question == wear::Question::open,
          -health.score.value_or(100)};
}

wear::Health as_shown(const wear::Health& known, const CaptureStatus& status) {
  if (wear::spec_of(known.part).shape == wear::Shape::stick ||
      known.question != wear::Question::none)
    return known;
  const bool is_withheld = known.part == wear::Part::wheel && status.is_wheel_silent()
                               ? !wear::is_faulty(known.state)
                               : status.capture != Capture::live && known.state == State::healthy;
  if (!is_withheld) return known;
  return {.part = known.part, .state = State::not_applicable, .lifetime = known.lifetime};
}

DeviceStatus Overview::device(DeviceId id) const {
  DeviceStatus status{.device = registry_.get(id),
                      .heard = registry_.capture_status(id),
                      .health = verdicts_.facts().health(id),
                      .is_unused = monitoring_.is_unused(id),
                      .overflows = monitoring_.overflows(id),
                      .repair = repairs_.status(id),
                      .connected_by = connected_by(registry_, id),
                      .battery = batteries_.level_of(id)};
  if (status.heard.capture != Capture::unplugged) status.device.last_seen = loop_.utc_now();
  for (const input::AttachedDevice& attached : registry_.attached()) {
    if (registry_.id_of(attached.handle) == id)
      status.roles.insert(status.roles.end(), attached.roles.begin(), attached.roles.end());
  }
  return status;
}

std::vector<DeviceStatus> Overview::devices() const {
  std::vector<DeviceStatus> all;
  for (const auto& [id, record] : registry_.all()) all.push_back(device(id));
  return all;
}

// A mouse that comes during a pause gets no entry, and is no less plugged in for that.
std::vector<Problem> Overview::problems() const {
  std::vector<Problem> all = registry_.problems();
  if (pause()) std::erase_if(all, [](const Problem& one) { return one.cause == Cause::no_mouse; });
  return all;
}

Summary Overview::summary() const {
  Summary all{.state = SummaryState::unheard, .text = "No mouse is being watched"};
  for (const DeviceStatus& status : devices()) {
    if (!is_summarised(status)) continue;
    all.devices.push_back(summarise_device(status.device, status.heard, status.health, verdicts_));
    all.score = lower_of(all.score, all.devices.back().score);
  }
  if (const auto reason = pause())
    return {.state = SummaryState::paused, .text = words_for(*reason), .devices = all.devices};
  if (!all.devices.empty()) {
    const DeviceSummary& worst =
        *std::ranges::max_element(all.devices, {}, [](const DeviceSummary& one) {
          const bool is_faulty = one.state >= SummaryState::noisy;
          return std::tuple{one.has_question ? SummaryState::learning : one.state, one.has_question,
                            is_faulty ? -one.score.value_or(100) : 0};
        });
    all.state = std::ranges::max(all.devices, {}, &DeviceSummary::state).state;
    all.text = worst.text;
  }
  return all;
}

}  // namespace detent::service
