#include "api/views/bug_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "api/views/analysis_text.hpp"
#include "api/views/anonymiser.hpp"
#include "wear/parts.hpp"

namespace detent::api {
namespace {

using service::DeviceStatus;

constexpr std::string_view report_title = "# Detent bug report\n";
constexpr std::size_t most_reported_devices = 32;
constexpr std::size_t most_reported_events = 50'000;  // of each, which is about 1 MB

BugReport::Subject subject_for(const service::Overview& overview, DeviceStatus status) {
  BugReport::Subject subject;
  for (wear::Health& health : status.health) {
    if (status.heard.capture != service::Capture::unplugged)
      health = service::as_shown(health, status.heard);
    subject.next_steps.push_back(overview.verdicts().of(status.device.id, health).advice);
    if (health.part != wear::Part::keys) continue;
    health.note.clear();
    health.asks_about.keys.clear();
    for (wear::FaultInUse& fault : health.faults_in_use) fault.keys.clear();
    for (wear::Finding& found : health.findings) {
      found.controls.clear();
      found.detail.clear();
    }
  }
  subject.status = std::move(status);
  return subject;
}

std::string tally_text(wear::Part part, wear::Tally tally) {
  const wear::PartSpec& spec = wear::spec_of(part);
  const wear::Noun fault =
      spec.judging != nullptr ? spec.judging->fault : wear::Noun{"fault", "faults"};
  return wear::counted(tally.faults, fault) + " in " + wear::counted(tally.uses, spec.use);
}

std::string kind_text(const input::Description& device) {
  return fmt::format("{}{}", device.is_virtual ? "virtual " : "", name_of(device.kind));
}

std::string model_of(const service::Device& device) {
  return device.identities.empty() ? "unknown" : device.identities.front().model;
}

class ReportWriter {
 public:
  ReportWriter(service::History& history, const service::SystemDetails& system_details,
               std::ostream& text)
      : history_{history},
        alerts_{history.alerts()},
        hide_{system_details, history.devices()},
        text_{text} {}

  void add_system(const service::SystemDetails& system_details,
                  const std::vector<std::string>& circumstances) {
    text_ << report_title;
    say("It contains no key, serial number, user name or home folder.");
    if (constexpr const char* homepage = DETENT_HOMEPAGE; *homepage != '\0')
      say("Send it to {}, and say what you expected.", homepage);
    say("");
    say("Version: {}", DETENT_VERSION);
    say("System: {}", hide_.text(system_details.about.system));
    const std::string desktop = hide_.text(system_details.about.desktop);
    say("Desktop: {}", desktop.empty() ? "unknown" : desktop);
    for (const std::string& line : circumstances) say("{}", hide_.text(line));
    for (const input::AttachedDevice& device : system_details.attached) {
      say("Plugged in: {} ({}), {}", hide_.text(device.description.name), device.identity.model,
          kind_text(device.description));
      add_roles(device.roles);
    }
  }

  void add_device(const BugReport::Subject& subject) {
    const DeviceStatus& status = subject.status;
    const service::Device& device = status.device;
    say("");
    say("Device {}: {} ({}), {}{}", device.id, hide_.text(device.description.name),
        model_of(device), kind_text(device.description),
        device.is_simulated() ? ". Simulated data" : "");
    say("  Capture: {}. Connected by: {}. Polling rate: {}. Overflows: {}.",
        name_of(status.heard.capture), name_of(status.connected_by),
        device.polling_hz ? fmt::format("{} Hz", *device.polling_hz) : "unknown", status.overflows);
    if (status.battery) say("  Battery: {}%", status.battery->percent);
    add_roles(status.roles);
    add_problem(status.heard.problem);
    const std::vector<service::Note> notes = history_.notes(device.id);
    for (std::size_t i = 0; i < status.health.size(); ++i)
      add_part(device.id, status.health[i], subject.next_steps[i], notes);
    add_repair(status.repair);
  }

  void add_log(const std::vector<std::string>& lines) {
    say("");
    say("The log {}", lines.empty() ? "is empty." : "ends with:");
    for (const std::string& line : lines) say("  > {}", hide_.log_line(line));
    say("");
    say("The rest is for `detent analyze`. A row is a turn of a wheel or a click, with its time.");
  }

  void add_recording(const DeviceStatus& status) {
    const service::Device& device = status.device;
    say("device: {}", hide_.text(device.description.name));
    say("model: {}", model_of(device));
    say("kind: {}", kind_text(device.description));
    for (const wear::Health& health : status.health) {
      say("known: {}: {}. {}", wear::spec_of(health.part).label, state_and_score(health),
          wear::verdict_for(health).sentence);
    }
    text_ << "time_ms,type,value\n" << history_.latest_rows(device.id, most_reported_events);
  }

 private:
  template <class... Values>
  void say(fmt::format_string<Values...> pattern, Values&&... values) {
    std::string line = fmt::format(pattern, std::forward<Values>(values)...);
    std::ranges::replace(line, '\n', ' ');
    text_ << (line.empty() ? "#" : "# ") << line << '\n';
  }

  void add_roles(const std::vector<input::Role>& roles) {
    for (const input::Role& role : roles) {
      say("  As a {}: {}, at {}", name_of(role.kind), name_of(role.access),
          hide_.text(fmt::format("{}", fmt::join(role.nodes, " and "))));
    }
  }

  void add_problem(const std::optional<service::Problem>& problem) {
    if (problem) say("  Problem: {}", hide_.text(problem->message));
  }

  void add_part(service::DeviceId device, const wear::Health& health, const std::string& next_step,
                const std::vector<service::Note>& notes) {
    const wear::Verdict verdict = wear::verdict_for(health);
    say("  {}: {}. {}", wear::spec_of(health.part).label, state_and_score(health),
        verdict.sentence);
    if (verdict.fault != nullptr) say("    Next step: {}", next_step);
    say("    In all: {}.{}", tally_text(health.part, health.lifetime),
        health.rate ? fmt::format(" Lately: {:.1f} in 1,000.", *health.rate) : "");
    if (!health.note.empty()) say("    {}", health.note);
    for (const wear::Finding& found : health.findings)
      say("    A test found on {}: {}.", input::format_time(found.at), found.fault.name());
    for (const service::Alert& alert : alerts_) {
      if (alert.device != device || alert.part != health.part) continue;
      say("    Alert of {}, now {}: {}, for {}.", input::format_time(alert.raised_at),
          name_of(alert.status), wear::plain_name(alert.state),
          alert.origin != wear::Origin::use ? "a test" : tally_text(alert.part, alert.grounds));
    }
    for (const service::Note& note : notes) {
      if (note.part == health.part && note.kind != service::NoteKind::note)
        say("    Logged on {}: {}.", input::format_time(note.at), name_of(note.kind));
    }
    for (const auto& [at, evidence, fault] : history_.worst_evidence(device, health.part, 3)) {
      if (health.part != wear::Part::connection) {
        say("    Evidence, with false events in brackets: {}", evidence_line(evidence));
      } else if (!evidence.events.empty()) {
        say("    Evidence: gone for {:.0f} ms at {}",
            input::to_ms(evidence.events.back().at - evidence.events.front().at),
            input::format_time(at));
      }
    }
  }

  void add_repair(const service::RepairStatus& status) {
    say("  {}", service::words_for(status));
    if (status.state == service::RepairState::off) return;
    say("    Strength: {}", name_of(status.strength.value_or(repair::Strength::normal)));
    for (const service::RepairStatus::Part& one : status.parts) {
      if (!repair::key_in(one.sender))
        say("    {}: {} dropped", repair::label_of(one.sender), one.dropped);
    }
    for (const service::RepairStatus::Node& node : status.nodes) {
      say("    {}: {}, with {} priority, interrupted {} times", hide_.text(node.path),
          name_of(node.state), node.has_priority ? "real-time" : "ordinary", node.interruptions);
    }
    add_problem(status.problem);
  }

  service::History& history_;
  std::vector<service::Alert> alerts_;
  Anonymiser hide_;
  std::ostream& text_;
};

}  // namespace

BugReport::BugReport(const service::Overview& overview, std::optional<service::DeviceId> device)
    : system_details_{overview.environment().system_details} {
  std::vector<DeviceStatus> all =
      device ? std::vector{overview.device(*device)} : overview.devices();
  if (!device) std::erase_if(all, [](const DeviceStatus& one) { return one.device.retired; });
  std::ranges::stable_sort(all, std::greater{}, [](const DeviceStatus& one) {
    return std::chrono::floor<std::chrono::days>(one.device.last_seen);
  });
  all.resize(std::min(all.size(), most_reported_devices));
  for (DeviceStatus& status : all) subjects_.push_back(subject_for(overview, std::move(status)));

  const service::Environment& environment = overview.environment();
  circumstances_.push_back("Written: " + input::format_time(overview.clock().utc_now()));
  circumstances_.push_back(fmt::format("Sensitivity: {}", name_of(overview.sensitivity())));
  if (!environment.open_reports) circumstances_.emplace_back("Detent is not running.");
  if (const auto pause = overview.pause())
    circumstances_.push_back(fmt::format("Paused: {}", name_of(*pause)));
  if (environment.recovery) circumstances_.push_back(*environment.recovery);
  if (overview.storage_error())
    circumstances_.push_back("History is not being stored: " + *overview.storage_error());
}

void BugReport::write(service::History& history, std::ostream& text) const {
  const service::SystemDetails system_details = system_details_();
  ReportWriter writer{history, system_details, text};
  writer.add_system(system_details, circumstances_);
  for (const Subject& subject : subjects_) writer.add_device(subject);
  writer.add_log(system_details.log);
  for (const Subject& subject : subjects_) writer.add_recording(subject.status);
}

}  // namespace detent::api
