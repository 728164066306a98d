#include "api/views/analysis_text.hpp"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "api/views/reading_views.hpp"
#include "wear/faults.hpp"
#include "wear/parts.hpp"
#include "wear/rate.hpp"

namespace detent::api {
namespace {

void add_line(std::string& text, std::string_view line) { text.append("\n").append(line); }

void add_part(std::string& text, const service::AnalysedPart& part,
              const service::AnalysedDevice& device) {
  constexpr std::size_t most_shown = 3;
  const wear::Health& health = part.health;
  const wear::PartSpec& spec = wear::spec_of(health.part);
  const std::string uses = wear::counted(health.lifetime.uses, spec.use);
  if (health.state == wear::State::not_applicable)
    return add_line(text, fmt::format("  {}: {}, no verdict", spec.label, uses));
  add_line(
      text,
      fmt::format(
          "  {}: {}{}, {} in {}", spec.label,
          part.recovered_at_use ? "recovered" : wear::plain_name(health.state, health.question),
          health.score ? fmt::format(", score {}", *health.score) : "",
          wear::counted(health.lifetime.faults, wear::noun_for(health.part, health.faults_in_use)),
          uses));
  if (health.part == wear::Part::keys) {
    for (const auto& [key, faults] : device.keys)
      add_line(text, fmt::format("    {} typed twice {} times.", input::key_name(key), faults));
  }
  if (!part.evidence.empty())
    add_line(text, "    False events are in brackets, and the numbers are milliseconds:");
  for (std::size_t i = 0; i < std::min(most_shown, part.evidence.size()); ++i)
    add_line(text, "      " + evidence_line(part.evidence[i]));
  if (part.first_alert_at_use)
    add_line(text, fmt::format("    Detent would have raised an alert after {} {}.",
                               *part.first_alert_at_use, spec.use.many));
  if (wear::is_faulty(health.state) && health.state != wear::State::failing &&
      health.lifetime.uses < wear::smallest_sample) {
    add_line(text,
             "    The recording is too short to show how bad the fault is. At this rate, a "
             "longer one can get a worse verdict.");
  }
  if (part.recovered_at_use) {
    add_line(text, fmt::format("    It had recovered after {} {}, and the score is for recent use. "
                               "Such a fault can come back.",
                               *part.recovered_at_use, spec.use.many));
  }
}

void add_stick(std::string& text, const scoring::StickResult& stick) {
  const wear::PartSpec& spec = wear::spec_of(stick.part);
  if (!stick.score) return add_line(text, fmt::format("  {}: no verdict", spec.label));
  if (stick.releases.uses == 0 && stick.worst_offset < 1) {
    return add_line(text, fmt::format("  {}: {}, score {}", spec.label,
                                      wear::plain_name(stick.state), *stick.score));
  }
  add_line(text,
           fmt::format("  {}: {}, score {}. It rests {}% off centre, and at worst {}%, in {}.",
                       spec.label, wear::plain_name(stick.state), *stick.score,
                       std::floor(stick.offset.value_or(0)), std::floor(stick.worst_offset),
                       wear::counted(stick.releases.uses, spec.use)));
}

void add_grade(std::string& text, const scoring::WheelResult& test) {
  add_line(
      text,
      fmt::format("  Scroll wheel: {}, score {}, grade {}, {} of {} events reversed, {} confidence",
                  wear::plain_name(test.state), test.score, test.grade,
                  test.readouts.reversed_events, test.readouts.events, name_of(test.confidence)));
}

void add_device(std::string& text, const service::AnalysedDevice& device) {
  add_line(text, "\n" + device.name);
  for (const service::AnalysedPart& part : device.parts) {
    const wear::PartSpec& spec = wear::spec_of(part.health.part);
    if (spec.shape != wear::Shape::stick && (device.controller || !part.health.findings.empty())) {
      add_line(text, fmt::format("  {}: {}", spec.label, state_and_score(part.health)));
    } else if (spec.shape == wear::Shape::connection) {
      add_line(text, fmt::format("  {}: no verdict", spec.label));
    } else if (device.controller) {
      add_stick(text, *std::ranges::find(device.controller->sticks, part.health.part,
                                         &scoring::StickResult::part));
    } else if (device.is_graded && part.health.part == wear::Part::wheel) {
      add_grade(text, *device.wheel_test);
    } else {
      add_part(text, part, device);
    }
    const wear::Verdict verdict = wear::verdict_for(part.health);
    if (verdict.fault != nullptr)
      add_line(text, fmt::format("    {}\n    {}", verdict.sentence, verdict.advice));
  }
  if (device.polling) add_line(text, "  Polling rate: " + figure_in(reading_view(*device.polling)));
  for (const std::string& note : device.notes) add_line(text, "  " + note);
}

}  // namespace

std::string evidence_line(const wear::Evidence& evidence) {
  constexpr std::size_t around = 3;
  const std::size_t end_false = evidence.first_false + evidence.false_count;
  const std::size_t from = evidence.first_false - std::min(evidence.first_false, around);
  std::string line;
  for (std::size_t i = from; i < std::min(evidence.events.size(), end_false + around); ++i) {
    const input::Event& event = evidence.events[i];
    if (i > from)
      line += fmt::format(" {:.0f} ", input::to_ms(event.at - evidence.events[i - 1].at));
    const char* word = input::is_button(event.type) ? (event.value != 0 ? "press" : "release")
                                                    : (event.value > 0 ? "up" : "down");
    line += i >= evidence.first_false && i < end_false ? fmt::format("[{}]", word) : word;
  }
  return line;
}

std::string state_and_score(const wear::Health& health) {
  return fmt::format("{}{}", wear::plain_name(health.state, health.question),
                     health.score ? fmt::format(", score {}", *health.score) : "");
}

std::string analysis_text(const service::Analysis& analysis) {
  std::string text = fmt::format("Format: {}", analysis.format);
  for (const std::string& note : analysis.notes) add_line(text, note);
  for (const service::AnalysedDevice& device : analysis.devices) add_device(text, device);
  return text;
}

}  // namespace detent::api
