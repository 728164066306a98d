#include "api/views/conclusion_view.hpp"

#include <nlohmann/json.hpp>

#include "api/views/result_views.hpp"
#include "api/views/views.hpp"
#include "scoring/sheet.hpp"
#include "scoring/types.hpp"

namespace detent::api {
namespace {

// A sheet keeps the words and the mark that it was made with. An imported one may hold anything.
scoring::Conclusion conclusion_of_sheet(const Json& sheet, const scoring::Conclusion& now) {
  const auto text = [&sheet](const char* field) {
    return sheet.contains(field) && sheet[field].is_string() ? sheet[field].get<std::string>() : "";
  };
  const auto mark = from_name<scoring::Mark>(text("mark"));
  scoring::Conclusion conclusion{mark == scoring::Mark::pass   ? wear::State::healthy
                                 : mark == scoring::Mark::fail ? wear::State::failing
                                                               : wear::State::not_applicable,
                                 "", text("next_step")};
  if (mark == scoring::Mark::fail && now.part) conclusion = now;
  conclusion.sentence = text("sentence");
  return conclusion;
}

// A sensor's slips are no part's fault, but a test that saw one was not clean.
bool has_slips(const Json& readings) {
  const auto is_counted = [&readings](const char* path) {
    const Json::json_pointer count{path};
    return readings.contains(count) && readings[count].is_number() && readings[count] > 0;
  };
  return is_counted("/device/tracking/lost_track") || is_counted("/device/tracking/jumps");
}

}  // namespace

Json answered_result_view(const service::WholeResult& whole, std::span<const wear::Verdict> known) {
  const service::TestResult& result = whole.result;
  Json json = result_view(result, Json::parse(whole.details));
  scoring::Findings findings;
  for (const service::KeptFinding& kept : whole.findings) findings.push_back(kept.finding);
  const bool is_sheet = json["readings"].contains("sheet");
  const bool judges_parts =
      result.kind == name_of(scoring::Kind::controller) ||
      (result.has_verdict &&
       std::ranges::any_of(
           whole.findings, [](const std::string& line) { return line.empty(); },
           &service::KeptFinding::line));
  if (!is_sheet && !judges_parts) return json;

  findings = scoring::merged(findings);
  if (has_slips(json["readings"])) {
    findings.push_back(scoring::unsure(wear::Part::connection, wear::FaultKind::jumps,
                                       "the sensor lost track or jumped"));
  }
  scoring::Conclusion conclusion = scoring::conclude_test(findings, result.untested, known);
  if (is_sheet) conclusion = conclusion_of_sheet(json["readings"]["sheet"], conclusion);
  json["answer"] = {{"state", view(conclusion.state)},
                    {"sentence", conclusion.sentence},
                    {"next_step", conclusion.next_step},
                    {"part", view(conclusion.part)},
                    {"fault", view(conclusion.fault)}};
  return json;
}

}  // namespace detent::api
