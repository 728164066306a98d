#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "api/views/analysis_view.hpp"
#include "cli/commands.hpp"
#include "cli/given_file.hpp"
#include "cli/progress.hpp"
#include "cli/terminal.hpp"
#include "service/runtime/refusal.hpp"
#include "wear/parts.hpp"

namespace detent::cli {
namespace {

// "down 24 down 8 [up] 30 down", with the milliseconds between and the false events in brackets.
std::string as_line(const wear::Evidence& evidence) {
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

void say_part(const service::PartFinding& part, const service::DeviceFinding& device) {
  constexpr std::size_t most_shown = 3;
  const wear::Health& health = part.health;
  const wear::PartSpec& spec = wear::spec_of(health.part);
  const std::string uses = wear::counted(health.lifetime.uses, spec.use);
  if (health.state == wear::State::not_applicable)
    return say(fmt::format("  {}: {}, no verdict", spec.label, uses));
  say(fmt::format(
      "  {}: {}{}, {} in {}", spec.label,
      part.recovered_at_use ? "recovered" : wear::plain_name(health.state, health.question),
      health.score ? fmt::format(", score {}", *health.score) : "",
      wear::counted(health.lifetime.faults, spec.judging->fault), uses));
  if (health.part == wear::Part::keys) {
    for (const auto& [key, faults] : device.keys)
      say(fmt::format("    {} typed twice {} times.", input::key_name(key), faults));
  }
  if (!part.evidence.empty())
    say("    False events are in brackets, and the numbers are milliseconds:");
  for (std::size_t i = 0; i < std::min(most_shown, part.evidence.size()); ++i)
    say("      " + as_line(part.evidence[i]));
  if (part.first_alert_at_use)
    say(fmt::format("    Detent would have raised an alert after {} {}.", *part.first_alert_at_use,
                    spec.use.many));
  if (part.recovered_at_use) {
    say(
        fmt::format("    It had recovered after {} {}, and the score is for recent use. "
                    "Such a fault can come back.",
                    *part.recovered_at_use, spec.use.many));
  }
}

void say_stick(const scoring::StickResult& stick) {
  const wear::PartSpec& spec = wear::spec_of(stick.part);
  if (!stick.score) return say(fmt::format("  {}: no verdict", spec.label));
  say(fmt::format("  {}: {}, score {}. It rests {}% off centre, and at worst {}%, in {}.",
                  spec.label, wear::plain_name(stick.state), *stick.score,
                  std::floor(stick.offset.value_or(0)), std::floor(stick.worst_offset),
                  wear::counted(stick.releases.uses, spec.use)));
}

void say_grade(const scoring::WheelResult& test) {
  say(fmt::format("  Scroll wheel: {}, score {}, grade {}, {} of {} events reversed, {} confidence",
                  wear::plain_name(test.state), test.score, test.grade,
                  test.readouts.reversed_events, test.readouts.events, name_of(test.confidence)));
}

void say_device(const service::DeviceFinding& device) {
  say("\n" + device.name);
  for (const service::PartFinding& part : device.parts) {
    const wear::PartSpec& spec = wear::spec_of(part.health.part);
    if (spec.shape != wear::Shape::stick && !part.health.findings.empty()) {
      say(fmt::format("  {}: {}, score {}", spec.label, wear::plain_name(part.health.state),
                      part.health.score.value_or(0)));
    } else if (spec.shape == wear::Shape::connection) {
      say(fmt::format("  {}: no verdict", spec.label));
    } else if (device.controller) {
      say_stick(*std::ranges::find(device.controller->sticks, part.health.part,
                                   &scoring::StickResult::part));
    } else if (device.is_graded && part.health.part == wear::Part::wheel) {
      say_grade(*device.wheel_test);
    } else {
      say_part(part, device);
    }
    const wear::Verdict verdict = service::verdict_on(part, device);
    if (verdict.fault != nullptr)
      say(fmt::format("    {}\n    {}", verdict.sentence, verdict.advice));
  }
  if (device.polling) say("  Polling rate: " + figure_for(*device.polling));
  for (const std::string& note : device.notes) say("  " + note);
}

std::string as_line(const service::Explanation& one) {
  constexpr std::array outcomes{"counted", "doubtful, so counted only if an alert follows",
                                "not counted"};
  return fmt::format(
      "{:9.3f} s  {}{}{}: {}{}, because {}.", input::to_ms(one.since_start) / 1000, one.device,
      one.device.empty() ? "" : ", ",
      one.key != 0 ? "Key " + input::key_name(one.key) : std::string{wear::spec_of(one.part).label},
      outcomes.at(static_cast<std::size_t>(one.outcome)),
      one.count > 1 ? fmt::format(" with {} before it", one.count - 1) : "",
      wear::explanation_of(one.reason));
}

// Explanations are printed as they come, so that a long recording takes no more memory.
service::Analysis analyse(GivenFile& file, std::FILE* explain_to, bool is_wheel_test) try {
  if (explain_to != nullptr) {
    const auto print = [explain_to](const auto& one) {
      fmt::print(explain_to, "{}\n", as_line(one));
    };
    return service::analyse(file.stream(), file.title(), {.on_explanation = print}, is_wheel_test);
  }
  constexpr std::int64_t megabyte = 1'000'000;
  const std::string whole = file.size() > 0 ? fmt::format(" of {}", file.size() / megabyte) : "";
  Progress progress{"Waiting for the recording"};
  return service::analyse(file.stream(), file.title(), {[&](std::int64_t bytes) {
                            progress.set(fmt::format("Read {}{} MB", bytes / megabyte, whole));
                          }},
                          is_wheel_test);
} catch (const service::Unreadable& error) {
  file.fail(error.what());
}

}  // namespace

int analyze(const CommonOptions& common, const std::string& file, bool explain,
            bool is_wheel_test) {
  GivenFile given{file};
  std::FILE* const beside_result = common.json ? stderr : stdout;
  const service::Analysis analysis =
      analyse(given, explain ? beside_result : nullptr, is_wheel_test);
  if (common.json) {
    say_json(api::analysis_view(analysis));
    return done;
  }
  say(fmt::format("Format: {}", analysis.format));
  for (const std::string& note : analysis.notes) say(note);
  for (const service::DeviceFinding& device : analysis.devices) say_device(device);
  return done;
}

}  // namespace detent::cli
