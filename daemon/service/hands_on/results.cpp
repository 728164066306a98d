#include "service/hands_on/results.hpp"

#include "scoring/checkup_lines.hpp"
#include "scoring/statistics.hpp"
#include "service/runtime/refusal.hpp"
#include "wear/interruption.hpp"

namespace detent::service {

Results::Results(History& history, EventLoop& loop, Journal& journal, Registry& registry,
                 const LiveFeed& feed)
    : history_{history}, loop_{loop}, journal_{journal}, registry_{registry}, feed_{feed} {}

TestResult Results::keep(const Progress& finished, const std::string& details) {
  const scoring::Reading& reading = *finished.outcome.main();
  TestResult result{.id = history_.new_id("test_results"),
                    .device = finished.device,
                    .kind = std::string{name_of(finished.type.kind)},
                    .variant = std::string{finished.type.variant},
                    .source = finished.outcome.device ? Source::device : Source::browser,
                    .at = loop_.to_utc(finished.at),
                    .value = scoring::headline_of(reading)};
  if (const auto* clicks = std::get_if<scoring::ClickResult>(&reading)) {
    result.is_verified = clicks->doubts.empty();
    if (clicks->is_touch) result.variant += "-touch";
  }
  const auto* polling = std::get_if<scoring::PollingResult>(&reading);
  if (polling != nullptr && polling->nominal_hz && result.device) {
    Device device = registry_.get(*result.device);
    device.polling_hz = polling->nominal_hz;
    registry_.save(device);
  }
  history_.read_details(result, details);
  journal_.add(result, details);
  if (finished.is_about_device) {
    publish_findings(result, scoring::findings_from(finished.type, finished.outcome));
    // A browser can hide a stick's drift, but cannot make it up.
    const bool is_of_controller = finished.type.kind == scoring::Kind::controller;
    for (const wear::TestedWear& measured : scoring::reliable_wear(reading)) {
      if (result.source == Source::device || (is_of_controller && wear::is_faulty(measured.state)))
        feed_.tested.publish({*result.device, finished.at, measured});
    }
  }
  if (polling != nullptr && polling->freezes && finished.is_about_device) {
    for (const auto& [began, length] : polling->freezes->first)
      feed_.interrupted.publish(*result.device,
                                wear::interruption(wear::Reason::froze, began, length));
  }
  feed_.changes.publish(Subject::results);
  return result;
}

TestResult Results::keep_sheet(const NewSheet& sheet,
                               const std::function<std::string()>& make_details) {
  TestResult result{.id = history_.new_id("test_results"),
                    .device = sheet.device,
                    .kind = std::string{name_of(scoring::Kind::checkup)},
                    .variant = std::string{name_of(sheet.kind)},
                    .source = sheet.is_from_device ? Source::device : Source::browser,
                    .at = loop_.utc_now(),
                    .has_verdict = false};
  // The new findings come first, so that the alert of a fault that is on both sheets stays open.
  publish_findings(result, sheet.findings);
  if (sheet.replaces && !list({.kind = result.kind, .id = sheet.replaces}).empty())
    remove(*sheet.replaces);
  journal_.add(result, make_details());
  feed_.changes.publish(Subject::results);
  return result;
}

void Results::publish_findings(const TestResult& result,
                               std::vector<wear::Finding> findings) const {
  for (wear::Finding& found : findings) {
    found.result = result.id;
    found.at = result.at;
    found.is_from_device = result.source == Source::device;
  }
  if (result.device) feed_.found.publish(*result.device, findings);
}

TestResult Results::get(std::int64_t id) {
  const auto found = list({.id = id});
  if (found.empty()) throw NotFound{"There is no result " + std::to_string(id) + "."};
  return found.front();
}

void Results::remove(std::int64_t id) {
  const TestResult result = get(id);
  journal_.delete_result(id);
  if (result.device) journal_.note_decision(*result.device, subject_of(result));
  feed_.result_deleted.publish(id);
  feed_.changes.publish(Subject::results);
}

Results::Record Results::record_of(const std::vector<TestResult>& newest_first) {
  Record record;
  std::vector<double> latest;
  for (std::size_t i = 0; i < newest_first.size(); ++i) {
    const TestResult& result = newest_first[i];
    if (!result.value || !result.is_verified || !result.has_verdict || result.is_lower_bound)
      continue;
    if (i < attempts_shown) latest.push_back(*result.value);
    const bool less_is_better = result.kind == name_of(scoring::Kind::reaction);
    if (!record.best || (*result.value < *record.best) == less_is_better) {
      record.best = result.value;
    }
  }
  if (!latest.empty()) record.average = scoring::mean_of(latest);
  return record;
}

}  // namespace detent::service
