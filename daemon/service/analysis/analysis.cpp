#include "service/analysis/analysis.hpp"

#include <fmt/format.h>

#include <cmath>
#include <list>

#include "input/text.hpp"
#include "recordings/recording.hpp"
#include "scoring/findings.hpp"
#include "scoring/wheel_scorer.hpp"
#include "service/analysis/logged_drop_outs.hpp"
#include "service/analysis/recorded_controller.hpp"
#include "service/runtime/refusal.hpp"
#include "wear/notch_counter.hpp"
#include "wear/parts.hpp"
#include "wear/rate.hpp"

namespace detent::service {
namespace {

using wear::Part;
using wear::State;

constexpr std::size_t most_exhibits = 8;
constexpr std::size_t most_sayings = 32;

std::string short_sample_note(const wear::Health& health) {
  const wear::PartSpec& spec = wear::spec_of(health.part);
  const std::string sample =
      fmt::format("{}: {}", spec.label, wear::counted(health.lifetime.uses, spec.use));
  if (health.lifetime.faults > 0) {
    return fmt::format(
        "{} are too few for a verdict, but a healthy part seldom shows any {}. Record more.",
        sample, spec.judging->fault.many);
  }
  return fmt::format("{} cannot show that it is healthy, which takes {}.", sample,
                     wear::smallest_sample);
}

std::string question_note(const wear::Health& health) {
  const wear::Verdict question = wear::verdict_for(health);
  return fmt::format("After {} Detent would have asked: \"{}\" {}",
                     wear::counted(health.lifetime.uses, wear::spec_of(health.part).use),
                     question.headline, question.meaning);
}

// The grade takes the place of the everyday verdict, unless it would call a faulty wheel better.
void grade_wheel(AnalysedDevice& found, wear::Health& health) {
  const scoring::WheelResult& test = *found.wheel_test;
  if (!test.has_grade) {
    found.notes.push_back(test.advice);
  } else if (test.confidence == scoring::Confidence::low) {
    found.notes.push_back("As a wheel test, this is too short for a grade. " + test.advice);
  } else if (test.state < health.state) {
    found.notes.emplace_back(
        "There is no grade, because the wheel made more jumps than a grade would show.");
  } else {
    found.is_graded = true;
    const wear::Tally ticks{test.readouts.events, test.readouts.reversed_events};
    health = {.part = health.part,
              .state = test.state,
              .score = test.score,
              .rate = wear::rate_of(ticks).value,
              .lifetime = ticks};
  }
}

void judge_freezes(AnalysedDevice& found) {
  const scoring::Freezes& freezes = *found.polling->freezes;
  const auto fault = scoring::finding_of(freezes);
  if (freezes.count < 2 || !fault) return;
  if (scoring::is_unsure(*fault)) {
    found.notes.push_back(
        fmt::format("Did you lift the mouse while it moved? If not, its connection drops out: {}.",
                    fault->detail));
    return;
  }
  const wear::Health health{.part = fault->part, .lifetime = {.faults = freezes.count}};
  found.parts.push_back({wear::with_findings(health, {&*fault, 1})});
}

class DeviceAnalysis final : public recordings::DeviceSink, private wear::WearObserver {
 public:
  // `room_for_reports` is one limit that all devices of the recording share.
  DeviceAnalysis(const input::Description& device, std::size_t& room_for_reports,
                 const AnalysisListeners& listeners, WheelTest test)
      : device_{device},
        test_{test},
        wear_{device, *this},
        room_for_reports_{room_for_reports},
        listeners_{listeners} {}

  void on_event(const input::Event& event) override {
    if (!start_) start_ = event.at;
    wear_.on_event(event);
    if (test_ != WheelTest::left_out) wheel_scorer_.on_event(event);
    if (!has_whole_notch_ || event.type == input::EventType::gap) on_early_event_or_gap(event);
  }
  void on_key(const input::Keystroke& keystroke) override {
    if (!start_) start_ = keystroke.at;
    wear_.on_keys({&keystroke, 1});
  }
  void on_time(input::MonotonicTime at) override { wear_.on_time(at); }

  void on_control(const input::Controls& declared, const input::ControlChange& change) override {
    const auto has_range = [](const input::Axis& axis) { return axis.most > axis.least; };
    if (!last_control_at_ && std::ranges::any_of(declared.axes, has_range))
      controller_.emplace(declared, change.at);
    last_control_at_ = change.at;
    ++control_changes_;
    if (controller_) controller_->on_change(change);
  }

  void on_motion(const input::Report& report) override { keep(report); }
  void on_cpi(double cpi) override { cpi_ = cpi; }

  void on_connected(input::MonotonicTime /*at*/) override {
    if (!drop_outs_) drop_outs_.emplace();
  }
  void on_drop_out(input::MonotonicTime at, const recordings::DropOut& drop_out) override {
    on_connected(at);
    drop_outs_->add(at, drop_out);
  }

  void on_known(std::string_view line) override {
    if (said_.size() < most_sayings) said_.push_back("The report says: " + input::printable(line));
  }

  AnalysedDevice finish(bool is_debounced) {
    wear_.settle();
    AnalysedDevice found{.name = device_.name, .keys = key_faults_, .notes = said_};
    if (drop_outs_) {
      drop_outs_->describe(found);
      return found;
    }
    if (input::can_wear(device_)) found.wheel_test = wheel_scorer_.finish();
    const auto is_tested = [&](const wear::Health& health) {
      return test_ == WheelTest::graded && health.part == Part::wheel && found.wheel_test &&
             health.state != State::not_applicable;
    };
    for (wear::Health health : wear_.health()) {
      if (is_tested(health)) grade_wheel(found, health);
      AnalysedPart& part = found.parts.emplace_back(std::move(parts_[health.part]));
      part.health = health;
      if (health.lifetime.faults == 0 && health.doubts.empty()) part.evidence.clear();
      const bool is_button = wear::spec_of(health.part).shape == wear::Shape::button;
      if (is_debounced && is_button && health.lifetime.faults == 0) {
        part.health = {
            .part = health.part, .state = State::not_applicable, .lifetime = health.lifetime};
      }
    }
    for (const AnalysedPart& part : found.parts)
      add_notes(found.notes, part, is_tested(part.health));
    if (!input::can_wear(device_)) {
      found.notes.emplace_back(
          "A touchpad, a pointing stick or a virtual device has no wheel to wear out, and gets no "
          "verdict.");
    }
    if (!reports_.empty()) score_reports(found);
    if (last_control_at_ && found.parts.empty()) {
      finish_controller(found);
    } else {
      explain_missing_parts(found);
    }
    if (found.polling && input::can_wear(device_)) judge_freezes(found);
    return found;
  }

 private:
  // Inlined, it would slow down all other events.
  [[gnu::noinline]] void on_early_event_or_gap(const input::Event& event) {
    if (event.type <= input::EventType::hwheel && event.value != 0) {
      has_scrolled_ = true;
      has_whole_notch_ = notch_counters_[event.type].add(event.value) != 0;
    }
    if (event.type == input::EventType::gap && !reports_.empty())
      keep({event.at, input::ReportKind::lost});
  }

  static void add_notes(std::vector<std::string>& notes, const AnalysedPart& part, bool is_tested) {
    const wear::Health& health = part.health;
    if (health.gets_impossible_values) {
      const wear::Verdict verdict = wear::verdict_for({.gets_impossible_values = true});
      notes.push_back(fmt::format("{} {} {}", verdict.sentence, verdict.meaning, verdict.advice));
    }
    if (!health.note.empty())
      notes.push_back(fmt::format("{}: {}", wear::spec_of(health.part).label, health.note));
    if (is_tested) return;
    if (part.first_question_at_use && !wear::is_faulty(health.state))
      notes.push_back(part.first_question);
    if (health.state == State::learning) notes.push_back(short_sample_note(health));
  }

  void score_reports(AnalysedDevice& found) {
    found.polling = input::can_wear(device_) ? scoring::score_mouse_polling(reports_)
                                             : scoring::score_polling(reports_);
    if (has_left_out_reports_) {
      found.notes.push_back(fmt::format(
          "The polling rate and the motion are those of only {} reports, from the start.",
          reports_.size()));
    }
    found.reports = std::move(reports_);
    found.cpi = cpi_;
  }

  // A log has only changes, so the sticks stayed where they were after its last line.
  void finish_controller(AnalysedDevice& found) {
    if (!controller_) {
      found.notes.emplace_back(
          "The log does not give the axes' ranges, so no stick can be judged. Record it again with "
          "evtest, and keep the lines at the top.");
      return;
    }
    if (!input::can_wear(device_)) return;
    found.controller = controller_->finish(*last_control_at_ + std::chrono::seconds{1}, {});
    judge_controller(found);
    if (control_changes_ == 1) {
      found.notes.emplace_back(
          "Nothing moved in this log, so this goes by its header. Run `sudo evtest > pad.txt`, use "
          "the sticks and the triggers while it runs, and stop it with Ctrl-C.");
    }
  }

  void explain_missing_parts(AnalysedDevice& found) const {
    if (has_scrolled_ && !has_whole_notch_) {
      found.notes.emplace_back(
          "The wheel moved less than a notch, which is too little to judge. Record more "
          "scrolling.");
      found.wheel_test.reset();
    } else if (found.parts.empty() && !found.polling && !has_scrolled_) {
      found.notes.emplace_back("No wheel was turned, and no button or key was pressed.");
    }
  }

  void keep(const input::Report& report) {
    has_left_out_reports_ = room_for_reports_ == 0;
    if (has_left_out_reports_) return;
    --room_for_reports_;
    reports_.push_back(report);
  }

  void explain(Part part, const wear::Dismissal& about, Explanation::Outcome outcome,
               int count = 1) const {
    if (!listeners_.on_explanation) return;
    listeners_.on_explanation(
        {device_.name, about.at - *start_, part, about.key, outcome, about.reason, count});
  }

  void on_dismissed(Part part, const wear::Dismissal& dismissal) override {
    explain(part, dismissal, Explanation::Outcome::dismissed);
  }

  // Counted faults come first in the evidence. Doubtful ones fill whatever room is left.
  void on_fault(Part part, const wear::Fault& fault, std::int64_t count) override {
    const bool counted = count > 0;
    if (fault.key != 0 && !fault.needs_owners_word) key_faults_[fault.key] += fault.count;
    explain(part, {fault.at, fault.reason, fault.key},
            counted ? Explanation::Outcome::counted : Explanation::Outcome::doubtful, fault.count);
    std::vector<wear::Evidence>& kept = parts_[part].evidence;
    std::size_t& counted_exhibits = counted_exhibits_[part];
    if (fault.evidence.events.empty() || counted_exhibits == most_exhibits) return;
    kept.insert(kept.begin() + static_cast<std::ptrdiff_t>(counted_exhibits), fault.evidence);
    if (counted) ++counted_exhibits;
    if (kept.size() > most_exhibits) kept.pop_back();
  }

  void on_question(Part part) override {
    const wear::Health health = wear_.health_of(part);
    AnalysedPart& found = parts_[part];
    if (found.first_question_at_use || health.question != wear::Question::open) return;
    found.first_question_at_use = health.lifetime.uses;
    found.first_question = question_note(health);
  }

  void on_verdict(Part part, input::MonotonicTime /*at*/, const wear::Judge& judge) override {
    AnalysedPart& found = parts_[part];
    const std::int64_t uses = judge.memory().lifetime.uses;
    if (wear::is_faulty(judge.memory().state)) {
      found.first_alert_at_use = found.first_alert_at_use.value_or(uses);
      found.recovered_at_use.reset();
    } else if (found.first_alert_at_use) {
      found.recovered_at_use = uses;
    }
  }

  input::Description device_;
  WheelTest test_;
  wear::DeviceWear wear_;
  std::map<Part, AnalysedPart> parts_;
  std::map<Part, std::size_t> counted_exhibits_;
  std::map<input::EventType, wear::NotchCounter> notch_counters_;  // until the first whole notch
  bool has_scrolled_ = false;
  bool has_whole_notch_ = false;
  scoring::WheelScorer wheel_scorer_;
  std::optional<scoring::ControllerScorer> controller_;
  std::optional<input::MonotonicTime> last_control_at_;
  std::int64_t control_changes_ = 0;
  std::optional<LoggedDropOuts> drop_outs_;
  std::map<input::KeyCode, std::int64_t> key_faults_;
  std::vector<std::string> said_;  // by a bug report, of the verdicts that Detent had
  std::size_t& room_for_reports_;
  const AnalysisListeners& listeners_;
  std::optional<input::MonotonicTime> start_;
  std::vector<input::Report> reports_;
  bool has_left_out_reports_ = false;
  std::optional<double> cpi_;
};

struct Devices final : recordings::RecordingSink {
  Devices(const AnalysisListeners& given, WheelTest asked) : listeners{given}, test{asked} {}

  recordings::DeviceSink& add_device(const input::Description& device) override {
    return all.emplace_back(device, room_for_reports, listeners, test);
  }
  void on_progress(std::int64_t bytes) override {
    if (listeners.on_progress) listeners.on_progress(bytes);
  }

  const AnalysisListeners& listeners;
  WheelTest test;
  std::size_t room_for_reports = input::most_reports;
  std::list<DeviceAnalysis> all;
};

}  // namespace

std::vector<std::string_view> recording_formats() { return recordings::format_names(); }

Analysis analyse(std::istream& recording, const std::string& name,
                 const AnalysisListeners& listeners, WheelTest test) try {
  Devices devices{listeners, test};
  const recordings::Reading reading = recordings::read_recording(recording, devices);
  Analysis analysis{reading.format, reading.notes};
  for (DeviceAnalysis& device : devices.all) {
    AnalysedDevice& found = analysis.devices.emplace_back(device.finish(reading.is_debounced));
    if (found.name.empty()) found.name = name;
  }
  return analysis;
} catch (const recordings::RecordingError& error) {
  throw Unreadable{error.what()};
}

}  // namespace detent::service
