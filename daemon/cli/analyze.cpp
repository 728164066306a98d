#include <fmt/core.h>

#include <fstream>
#include <iostream>
#include <nlohmann/json.hpp>

#include "api/reading_views.hpp"
#include "api/views.hpp"
#include "cli/commands.hpp"
#include "cli/terminal.hpp"
#include "input/text.hpp"
#include "recordings/detent_csv.hpp"
#include "service/report_lease.hpp"
#include "trials/wheel_test.hpp"
#include "wear/device_wear.hpp"
#include "wear/parts.hpp"

namespace detent::cli {
namespace {

using api::Json;
using wear::Part;

class Analysis final : public recordings::RecordingSink, private wear::WearObserver {
 public:
  explicit Analysis(std::string name) : name_{std::move(name)} {}

  void on_name(std::string_view name) override { name_ = name; }
  void on_event(const input::Event& event) override {
    wear_.on_events({&event, 1});
    wheel_test_.on_event(event);
    const bool is_motion = event.type == input::EventType::motion;
    if ((is_motion || event.type == input::EventType::gap) &&
        reports_.size() < service::ReportLease::most_reports) {
      reports_.push_back(
          {event.at, is_motion ? input::ReportKind::moved : input::ReportKind::lost});
    }
  }

  void finish() {
    wear_.settle();
    wheel_result_ = wheel_test_.finish();
    if (const auto rate = trials::score_polling(reports_); rate.reports > 0) polling_ = rate;
  }

  [[nodiscard]] Json to_json() const {
    Json parts = Json::array();
    for (const wear::Health& health : wear_.health()) {
      const auto alert = first_alerts_.find(health.part);
      parts.push_back(api::view(health));
      parts.back()["first_alert_at_use"] =
          alert != first_alerts_.end() ? Json(alert->second) : Json{};
    }
    Json wheel_test = api::reading_view(wheel_result_);
    if (wheel_result_) wheel_test.erase("trace");
    return {{"name", name_},
            {"health", parts},
            {"wheel_test", wheel_test},
            {"polling", api::reading_view(polling_)}};
  }

  void print() const {
    say(name_);
    if (wear_.health().empty()) say("  No wheel or button was used in this recording.");
    for (const wear::Health& health : wear_.health()) print(health);
    if (wheel_result_) {
      say(fmt::format(
          "  If this was a deliberate wheel test: grade {}, score {}, {} of {} events reversed, {} "
          "confidence",
          wheel_result_->grade, wheel_result_->score, wheel_result_->readouts.reversed_events,
          wheel_result_->readouts.events, name_of(wheel_result_->confidence)));
    }
    if (polling_) say("  Polling rate: " + figure_for(*polling_));
  }

 private:
  void on_verdict(Part part, input::MonotonicTime /*at*/, const wear::Judge& judge) override {
    if (wear::is_faulty(judge.memory().state)) {
      first_alerts_.emplace(part, judge.memory().lifetime.uses);
    }
  }

  void print(const wear::Health& health) const {
    const wear::PartSpec& spec = wear::spec_of(health.part);
    const std::string uses = fmt::format("{} {}", health.lifetime.uses, spec.uses);
    if (spec.judging == nullptr) return say(fmt::format("  {}: {}", spec.label, uses));

    const wear::Verdict verdict = wear::verdict_for(health.part, health.state);
    say(fmt::format("  {}: {}{}, {} {} in {}", spec.label, name_of(health.state),
                    health.score ? fmt::format(", score {}", *health.score) : "",
                    health.lifetime.faults, spec.judging->faults, uses));
    if (const auto alert = first_alerts_.find(health.part); alert != first_alerts_.end()) {
      say(fmt::format("    Detent would have raised an alert after {} {}.", alert->second,
                      spec.uses));
    }
    say(fmt::format("    {}", verdict.meaning));
    if (wear::is_faulty(health.state)) {
      say(fmt::format("    {}\n    {}", verdict.advice, wear::warranty_advice));
    }
  }

  std::string name_;
  wear::DeviceWear wear_{{}, *this};
  std::map<Part, std::int64_t> first_alerts_;
  trials::WheelTest wheel_test_;
  std::vector<input::Report> reports_;
  std::optional<trials::WheelResult> wheel_result_;
  std::optional<trials::PollingResult> polling_;
};

std::ifstream open_recording(const std::string& file) {
  std::ifstream stream{file, std::ios::binary};
  if (!stream) throw recordings::RecordingError{std::generic_category().message(errno)};
  if (std::filesystem::is_directory(file)) throw recordings::RecordingError{"it is a folder"};
  return stream;
}

}  // namespace

int analyze(const CommonOptions& common, const std::string& file) {
  const bool is_piped = file == "-";
  Analysis analysis{is_piped ? "Standard input"
                             : input::printable(std::filesystem::path{file}.stem().string())};
  try {
    std::ifstream stream = is_piped ? std::ifstream{} : open_recording(file);
    recordings::read_detent_csv(is_piped ? std::cin : stream, analysis);
  } catch (const recordings::RecordingError& error) {
    throw std::runtime_error{
        fmt::format("cannot read {}: {}", is_piped ? "standard input" : file, error.what())};
  }
  analysis.finish();
  common.json ? say_json({{"devices", Json::array({analysis.to_json()})}}) : analysis.print();
  return done;
}

}  // namespace detent::cli
