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

  scoring::Conclusion conclusion =
      scoring::conclude_test(scoring::merged(findings), result.untested, known);
  if (is_sheet) conclusion = conclusion_of_sheet(json["readings"]["sheet"], conclusion);
  json["answer"] = {{"state", view(conclusion.state)},
                    {"sentence", conclusion.sentence},
                    {"next_step", conclusion.next_step},
                    {"part", view(conclusion.part)},
                    {"fault", view(conclusion.fault)}};
  return json;
}

}  // namespace detent::api
