#include "api/views/conclusion_view.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "api/body.hpp"
#include "api/views/result_views.hpp"
#include "api/views/views.hpp"
#include "scoring/types.hpp"

namespace detent::api {
namespace {

constexpr std::size_t most_stored = 100;
constexpr std::size_t longest_stored_text = 10'000;

Body body_of(const Json& object) { return Body{std::make_shared<const Json>(object)}; }

scoring::Findings findings_in(const Body& holder) {
  scoring::Findings findings;
  if (!holder.has("findings")) return findings;
  holder.for_each("findings", most_stored, [&findings](const Body& fields) {
    wear::Finding& found = findings.emplace_back(wear::Finding{
        wear::Part::named(fields.text("part", 100)).value_or(wear::Part{"unknown"}),
        fields.choice<wear::FaultKind>("fault"), fields.choice<wear::State>("state"),
        static_cast<int>(fields.integer("score", 0, 100)),
        fields.text("names", longest_stored_text), fields.text("detail", longest_stored_text)});
    fields.update("dead_zone", found.dead_zone,
                  [&fields](auto name) { return fields.integer(name, 0, 100); });
  });
  return findings;
}

// An earlier release stored lines without findings. Which guide fits is then a guess by the line,
// and so only the device's own verdict may replace the next step.
scoring::Conclusion conclusion_of_old(const std::vector<scoring::Line>& lines,
                                      const std::string& next_step,
                                      std::span<const wear::Verdict> known) {
  scoring::Conclusion conclusion =
      scoring::conclude_test(scoring::findings_on(lines), lines, known);
  if (std::ranges::count(lines, scoring::Mark::fail, &scoring::Line::mark) == 0) return conclusion;
  if (std::ranges::count(known, conclusion.part, &wear::Verdict::part) == 0)
    conclusion.next_step = next_step;
  conclusion.sentence.clear();
  for (const scoring::Line& line : lines) {
    if (line.mark == scoring::Mark::fail)
      conclusion.sentence += fmt::format("{}{}: {}", conclusion.sentence.empty() ? "" : " ",
                                         scoring::label_of(line), line.detail);
  }
  return conclusion;
}

// A sheet keeps the sentence that it was made with.
scoring::Conclusion conclusion_of_sheet(const Body& readings,
                                        std::span<const wear::Verdict> known) {
  const Json& stored = readings.get("sheet");
  const Body sheet = body_of(stored);
  const auto mark = sheet.choice<scoring::Mark>("mark");
  scoring::Conclusion conclusion{
      mark == scoring::Mark::pass ? wear::State::healthy : wear::State::not_applicable, "",
      sheet.text("next_step", longest_stored_text)};
  if (mark == scoring::Mark::fail) {
    const scoring::Conclusion now =
        readings.has("findings") ? scoring::conclude_test(findings_in(readings), {}, known)
                                 : conclusion_of_old(lines_in(stored), conclusion.next_step, known);
    conclusion.state = wear::State::failing;
    if (now.part) conclusion = now;
  }
  conclusion.sentence = sheet.text("sentence", longest_stored_text);
  return conclusion;
}

// None for a test that judged no part.
std::optional<scoring::Conclusion> conclusion_of(const service::TestResult& result,
                                                 const Json& stored,
                                                 std::span<const wear::Verdict> known) try {
  const Body readings = body_of(stored);
  if (readings.has("sheet")) return conclusion_of_sheet(readings, known);
  const std::vector<scoring::Line> lines = lines_in(stored);
  const scoring::Findings findings = findings_in(readings);
  if (result.kind == name_of(scoring::Kind::controller) && !lines.empty()) {
    return readings.has("findings")
               ? scoring::conclude_test(findings, lines, known)
               : conclusion_of_old(lines, "Test again, to see whether that is still so.", known);
  }
  if (findings.empty() || !result.has_verdict) return std::nullopt;
  return scoring::conclude_test(findings, lines, known);
} catch (const BadRequest& /*imported*/) {
  return std::nullopt;
}

}  // namespace

std::vector<scoring::Line> lines_in(const Json& readings) {
  std::vector<scoring::Line> lines;
  if (!readings.contains("lines")) return lines;
  body_of(readings).for_each("lines", most_stored, [&lines](const Body& fields) {
    lines.push_back({fields.text("line", 100), fields.choice<scoring::Mark>("mark"),
                     fields.text("detail", longest_stored_text), fields.boolean("absent"),
                     findings_in(fields),
                     fields.has("untested") ? fields.text("untested", longest_stored_text) : ""});
  });
  return lines;
}

Json answered_result_view(const service::TestResult& result, const Json& details,
                          std::span<const wear::Verdict> known) {
  Json whole = result_view(result, details);
  if (!details.contains("readings")) return whole;
  if (const auto conclusion = conclusion_of(result, details["readings"], known)) {
    whole["answer"] = {{"state", view(conclusion->state)},
                       {"sentence", conclusion->sentence},
                       {"next_step", conclusion->next_step},
                       {"part", view(conclusion->part)},
                       {"fault", view(conclusion->fault)}};
  }
  return whole;
}

}  // namespace detent::api
