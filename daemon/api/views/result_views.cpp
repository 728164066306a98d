#include "api/views/result_views.hpp"

#include <nlohmann/json.hpp>
#include <ranges>
#include <set>

#include "api/views/checkup_views.hpp"
#include "api/views/reading_views.hpp"
#include "api/views/views.hpp"
#include "scoring/checkup_lines.hpp"

namespace detent::api {
namespace {

// A stored plot has the shortest and the longest interval of each of 300 slices.
Json plot_view(const std::vector<double>& times) {
  constexpr std::size_t slices = 300;
  const std::size_t width = times.size() / slices + 1;
  Json plot = Json::array();
  for (std::size_t from = 1; from < times.size(); from += width) {
    const auto interval = [&times](std::size_t i) { return times[i] - times[i - 1]; };
    const auto slice = std::views::iota(from, std::min(times.size(), from + width));
    const auto [shortest, longest] = std::ranges::minmax(slice, {}, interval);
    for (const std::size_t i : std::set{shortest, longest}) {
      plot.push_back({view(times[i] - times[0]), view(interval(i))});
    }
  }
  return plot;
}

Json rank_view(const service::TestResult& result) {
  if (!result.value || !result.has_verdict) return {};
  if (result.kind == name_of(scoring::Kind::clicks))
    return scoring::standing_for(*result.value).title;
  if (result.kind != name_of(scoring::Kind::wheel)) return {};
  return scoring::grade_for(static_cast<int>(std::clamp(*result.value, 0.0, 100.0)));
}

Json next_cps_view(const service::TestResult& result) {
  if (!result.value || result.kind != name_of(scoring::Kind::clicks)) return {};
  return view(scoring::standing_for(*result.value).next_cps);
}

Json step_line_view(const scoring::Line& line) {
  Json json = line_view(line);
  json["findings"] = view(scoring::merged(line.findings));
  if (!line.untested.empty()) json["untested"] = line.untested;
  return json;
}

}  // namespace

using service::Progress;

// A keyboard's report times are left out, because they would tell when someone typed.
std::vector<double> report_times(const Progress& progress) {
  std::vector<double> times;
  if (progress.type.device == input::DeviceKind::keyboard) return times;
  for (const input::Report& report : progress.reports) {
    if (report.kind != input::ReportKind::lost) {
      times.push_back(input::to_ms(report.at.time_since_epoch()));
    }
  }
  return times;
}

Json readings_view(const Progress& progress) {
  const auto& [picked, device, browser, repaired] = progress.outcome;
  const auto* on_device = device ? std::get_if<scoring::WheelResult>(&*device) : nullptr;
  const auto* on_page = browser ? std::get_if<scoring::WheelResult>(&*browser) : nullptr;
  const bool blames_software = on_device != nullptr && on_page != nullptr &&
                               on_device->readouts.reversed_events == 0 &&
                               on_page->readouts.reversed_events > 0;
  return {{"device", reading_view(device)},
          {"browser", reading_view(browser)},
          {"repaired", reading_view(repaired)},
          {"lines", list_of(scoring::lines_from(progress.type, progress.outcome), step_line_view)},
          {"points_to_software", blames_software},
          {"advertised_hz", view(progress.advertised_hz)},
          {"raw_reports", progress.has_raw_reports}};
}

Json details_of(const Progress& finished) {
  Json readings = readings_view(finished);
  readings["findings"] = view(scoring::findings_from(finished.type, finished.outcome));
  readings["about_device"] = finished.is_about_device;
  return {{"readings", readings}, {"plot", plot_view(report_times(finished))}};
}

// It has the shape of any result's details, so that it is exported and imported like them.
Json sheet_details(const Json& sheet, const std::vector<wear::Finding>& findings) {
  const Json readings{{"device", nullptr},           {"browser", nullptr},
                      {"points_to_software", false}, {"advertised_hz", nullptr},
                      {"raw_reports", false},        {"sheet", sheet},
                      {"findings", view(findings)},  {"about_device", true}};
  return {{"readings", readings}, {"plot", Json::array()}};
}

std::string watch_details(const std::vector<wear::Finding>& findings) {
  Json details = sheet_details({}, findings);
  details["readings"].erase("sheet");
  return to_text(details);
}

std::string rest_details(const scoring::ControllerResult& reading,
                         const std::vector<wear::Finding>& findings) {
  // A trigger has only its finding, so the worst finding gives the state.
  const wear::Finding& worst = *std::ranges::min_element(findings, {}, &wear::Finding::score);
  Json seen = reading_view(reading);
  seen.update({{"state", view(worst.state)}, {"score", worst.score}});
  const Json readings{
      {"device", seen},           {"browser", nullptr},   {"points_to_software", false},
      {"advertised_hz", nullptr}, {"raw_reports", false}, {"findings", view(findings)},
      {"about_device", true}};
  return to_text({{"readings", readings}, {"plot", Json::array()}});
}

// The value is not rounded, because ranks and records depend on every digit.
Json in_full(std::optional<double> value) { return value ? Json(*value) : Json{}; }

Json summary_view(const service::TestResult& result) {
  return {{"id", result.id},
          {"device_id", view(result.device)},
          {"kind", result.kind},
          {"variant", result.variant},
          {"source", view(result.source)},
          {"at", view(result.at)},
          {"value", in_full(result.value)},
          {"verified", result.is_verified},
          {"has_verdict", result.has_verdict},
          {"lower_bound", result.is_lower_bound},
          {"rank", rank_view(result)},
          {"next_cps", next_cps_view(result)},
          {"typing_peak_hz", view(result.typing_peak_hz)},
          {"typing_sustained_hz", view(result.typing_sustained_hz)}};
}

Json result_view(const service::TestResult& result, const Json& details) {
  Json whole = summary_view(result);
  whole.update(details);
  return whole;
}

}  // namespace detent::api
