#include "service/hands_on/results.hpp"

#include "scoring/checkup_lines.hpp"
#include "scoring/controller_lines.hpp"
#include "scoring/statistics.hpp"
#include "service/runtime/refusal.hpp"

namespace detent::service {
namespace {

// What each kind of reading adds to the summary of its result.
void summarise(TestResult& result, const scoring::WheelResult& wheel) {
  if (wheel.confidence == scoring::Confidence::low) result.has_verdict = false;
}
void summarise(TestResult& result, const scoring::BrowserRate& rate) {
  result.is_lower_bound = rate.is_lower_bound;
}
void summarise(TestResult& result, const scoring::TypingResult& typing) {
  result.typing_peak_hz = typing.peak_hz;
  result.typing_sustained_hz = typing.sustained_hz;
}
void summarise(TestResult& result, const scoring::ClickResult& clicks) {
  result.is_verified = clicks.doubts.empty();
  if (clicks.is_touch) result.variant += "-touch";
}
void summarise(TestResult& result, const scoring::ControllerResult& controller) {
  const scoring::ControllerSummary summary = scoring::summary_of(controller);
  if (!wear::is_faulty(summary.state) &&
      (summary.state != wear::State::healthy || !summary.is_complete))
    result.has_verdict = false;
  result.untested = scoring::untested_on(scoring::controller_lines(controller));
}
void summarise(TestResult& /*result*/, const auto& /*other*/) {}

}  // namespace

WholeResult Results::keep(const Progress& finished, const std::string& details) {
  const scoring::Reading& reading = *finished.outcome.main();
  const std::optional<double> value = scoring::headline_of(reading);
  WholeResult whole{{.device = finished.device,
                     .kind = std::string{name_of(finished.type.kind)},
                     .variant = std::string{finished.type.variant},
                     .source = finished.outcome.device ? Source::device : Source::browser,
                     .at = loop_.to_utc(finished.at),
                     .value = value,
                     .is_about_device = finished.is_about_device,
                     .has_verdict = value.has_value()},
                    details};
  std::visit([&whole](const auto& one) { summarise(whole.result, one); }, reading);
  for (const wear::Finding& found : scoring::findings_from(finished.type, finished.outcome))
    whole.findings.push_back({found});
  for (const scoring::Line& line : scoring::lines_from(finished.type, finished.outcome)) {
    for (const wear::Finding& found : scoring::merged(line.findings))
      whole.findings.push_back({found, line.name});
  }
  const auto* polling = std::get_if<scoring::PollingResult>(&reading);
  if (polling != nullptr && polling->nominal_hz && finished.device) {
    Device device = registry_.get(*finished.device);
    device.polling_hz = polling->nominal_hz;
    registry_.save(device);
  }
  facts_.take_in(whole);
  facts_.store(whole);
  return whole;
}

WholeResult Results::keep_sheet(const NewSheet& sheet,
                                const std::function<std::string()>& make_details) {
  WholeResult whole{{.device = sheet.device,
                     .kind = std::string{name_of(scoring::Kind::checkup)},
                     .variant = std::string{name_of(sheet.kind)},
                     .source = sheet.is_from_device ? Source::device : Source::browser,
                     .at = loop_.utc_now(),
                     .is_about_device = true,
                     .has_verdict = false}};
  for (wear::Finding found : sheet.findings) {
    if (!sheet.keeps_measurements) {
      found.offset.reset();
      found.measured = {};
      if (found.origin == wear::Origin::long_test) found.origin = wear::Origin::test;
    }
    whole.findings.push_back({found});
  }
  // The new findings come first, so that the alert of a fault that is on both sheets stays open.
  facts_.take_in(whole);
  if (sheet.replaces && !list({.kind = whole.result.kind, .id = sheet.replaces}).empty())
    remove(*sheet.replaces);
  whole.details = make_details();
  facts_.store(whole);
  return whole;
}

std::vector<TestResult> Results::history_of(const ResultFilter& filter) {
  std::vector<TestResult> found = list(filter);
  if (!filter.variant && filter.kind != name_of(scoring::Kind::buttons))
    std::erase_if(found, [](const auto& one) { return scoring::is_step(one.kind, one.variant); });
  return found;
}

TestResult Results::get(std::int64_t id) {
  const auto found = list({.id = id});
  if (found.empty()) throw NotFound{"There is no result " + std::to_string(id) + "."};
  return found.front();
}

void Results::remove(std::int64_t id) { facts_.remove(get(id)); }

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
