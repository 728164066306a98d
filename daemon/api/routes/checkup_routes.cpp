#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <optional>

#include "api/body.hpp"
#include "api/routes/routes.hpp"
#include "api/views/checkup_views.hpp"
#include "api/views/conclusion_view.hpp"
#include "api/views/result_views.hpp"
#include "api/views/spreadsheets.hpp"
#include "api/views/views.hpp"
#include "input/text.hpp"
#include "scoring/sheet.hpp"
#include "service/hands_on/results.hpp"
#include "service/runtime/refusal.hpp"
#include "service/watch/device_actions.hpp"
#include "service/watch/verdicts.hpp"

namespace detent::api {
namespace {

using service::Results;

constexpr std::size_t most_steps = 30;

struct Steps {
  std::vector<scoring::Line> lines;
  bool has_device_reading = false;
  bool has_controller_step = false;
};

void add_result_step(Steps& steps, Results& results, std::int64_t id,
                     std::optional<service::DeviceId> device) {
  const service::TestResult result = results.get(id);
  if (result.source == service::Source::device && result.device != device)
    throw service::Conflict{fmt::format("Result {} is from another device.", id)};
  steps.has_device_reading = steps.has_device_reading || result.source == service::Source::device;
  if (result.kind == name_of(scoring::Kind::controller))
    steps.has_controller_step = scoring::is_step(result.kind, result.variant);
  const service::WholeResult whole = results.whole(result);
  const Body readings{std::make_shared<const Json>(Json::parse(whole.details)["readings"])};
  if (!readings.has("lines")) return;
  constexpr std::size_t longest_text = 10'000;
  readings.for_each("lines", most_steps, [&](const Body& fields) {
    scoring::Line& line = steps.lines.emplace_back(
        scoring::Line{fields.text("line", 100), fields.choice<scoring::Mark>("mark"),
                      fields.text("detail", longest_text), fields.boolean("absent")});
    if (fields.has("untested")) line.untested = fields.text("untested", longest_text);
    for (const service::KeptFinding& kept : whole.findings) {
      if (kept.line == line.name) line.findings.push_back(kept.finding);
    }
  });
}

Steps read_steps(const Body& body, Results& results, std::optional<service::DeviceId> device) {
  std::vector<std::string_view> known;
  for (const scoring::LineSpec& spec : scoring::all_lines()) known.push_back(spec.name);
  Steps steps;
  body.for_each("steps", most_steps, [&](const Body& step) {
    step.allow_only({"result", "dead", "absent"});
    if (step.has("result")) add_result_step(steps, results, step.id("result"), device);
    const auto line_in = [&](const char* field) {
      return std::string{known[choose(field, step.text(field, 100), known)]};
    };
    if (step.has("dead")) steps.lines.push_back(scoring::dead_line(line_in("dead")));
    if (step.has("absent")) steps.lines.push_back(scoring::absent_line(line_in("absent")));
  });
  return steps;
}

std::string label_in(const Body& body) {
  return body.has("label") ? input::printable(body.text("label", 100)) : "";
}

// The sheet names its device itself, since the entry may be renamed or merged later.
Json sheet_view(const scoring::Sheet& sheet, const std::string& label, std::int64_t batch,
                const service::Device& device) {
  const input::Identity identity =
      device.identities.empty() ? input::Identity{} : device.identities.front();
  return {{"label", label},
          {"batch", batch},
          {"product", device.description.name},
          {"model", identity.model},
          {"serial", identity.serial},
          {"mark", view(sheet.overall)},
          {"sentence", sheet.conclusion.sentence},
          {"next_step", sheet.conclusion.next_step},
          {"part", view(sheet.conclusion.part)},
          {"limits", sheet.limits},
          {"lines", list_of(sheet.lines, line_view)}};
}

// A sheet that only gets another label stays the same result, with its time and its findings. None
// if more than that has changed.
std::optional<service::WholeResult> relabel(Results& results, const Results::NewSheet& made,
                                            const Steps& steps, const std::string& label) {
  if (!made.replaces) return std::nullopt;
  const auto found = results.list({.kind = std::string{name_of(scoring::Kind::checkup)},
                                   .variant = std::string{name_of(made.kind)},
                                   .id = made.replaces});
  if (found.empty() || found.front().device != made.device) return std::nullopt;
  service::WholeResult whole = results.whole(found.front());
  Json details = Json::parse(whole.details);
  Json& sheet = details["readings"]["sheet"];
  if (!sheet.is_object() || sheet["label"] == label) return std::nullopt;
  const Json& stored = sheet["lines"];
  const auto is_stored = [&stored](const scoring::Line& line) {
    return std::find(stored.begin(), stored.end(), line_view(line)) != stored.end();
  };
  if (!std::ranges::all_of(scoring::sheet_lines(made.kind, steps.lines), is_stored))
    return std::nullopt;
  sheet["label"] = label;
  whole.details = to_text(details);
  results.change_details(whole.result, whole.details);
  return whole;
}

Response make_checkup(Results& results, service::DeviceActions& actions,
                      service::Verdicts& verdicts, const Call& call) {
  const Body body{call.body, {"kind", "device_id", "label", "batch", "steps", "replaces"}};
  constexpr std::array<std::string_view, 3> kinds{"mouse", "keyboard", "controller"};
  Results::NewSheet made{
      *from_name<input::DeviceKind>(kinds.at(choose("kind", body.text("kind", 100), kinds)))};
  body.update("device_id", made.device, [&](auto field) { return actions.get(body.id(field)).id; });
  body.update("replaces", made.replaces, [&](auto field) { return body.id(field); });
  const std::string label = label_in(body);
  const std::int64_t batch = body.id("batch");
  const Steps steps = read_steps(body, results, made.device);
  if (const auto named = relabel(results, made, steps, label))
    return json_response(answered_result_view(*named, verdicts.on_faults_of(made.device)), 201);
  made.is_from_device = steps.has_device_reading;
  made.keeps_measurements = steps.has_controller_step;
  made.findings = scoring::findings_on(scoring::sheet_lines(made.kind, steps.lines));

  const service::WholeResult kept = results.keep_sheet(made, [&] {
    const scoring::Sheet sheet = scoring::make_sheet(made.kind, steps.lines, !made.is_from_device,
                                                     verdicts.on_faults_of(made.device));
    const Json details =
        sheet_details(sheet_view(sheet, label, batch,
                                 made.device ? actions.get(*made.device) : service::Device{}),
                      made.findings);
    return to_text(details);
  });
  return json_response(answered_result_view(kept, verdicts.on_faults_of(made.device)), 201);
}

// Newest first. An imported result may be anything.
std::vector<Json> stored_sheets(Results& results) {
  std::vector<Json> sheets;
  for (const auto& result : results.list({.kind = std::string{name_of(scoring::Kind::checkup)}})) {
    Json whole = result_view(result, Json::parse(results.whole(result).details));
    if (whole["readings"].contains("sheet") && whole["readings"]["sheet"].is_object())
      sheets.push_back(std::move(whole));
  }
  return sheets;
}

Response list_checkups(Results& results, const Call& /*call*/) {
  return json_response(stored_sheets(results));
}

Response export_batch(Results& results, const Call& call) {
  std::vector<Json> sheets = stored_sheets(results);
  std::erase_if(sheets,
                [&](Json& one) { return one["readings"]["sheet"]["batch"] != call.ids[0]; });
  if (sheets.empty()) throw service::NotFound{"There is no such batch of check-ups."};
  std::ranges::reverse(sheets);
  return {200, "text/csv; charset=utf-8", checkups_table(sheets)};
}

Response start_next(service::DeviceActions& actions, const Call& call) {
  const Body body{call.body, {"label", "batch", "retire"}};
  const auto [device, needs_asking] = actions.entry_for_next_checkup(
      call.ids[0], {label_in(body), input::UtcTime{std::chrono::milliseconds{body.id("batch")}},
                    body.has("retire") && body.boolean("retire")});
  return json_response({{"device_id", device}, {"ask", needs_asking}});
}

}  // namespace

Routes checkup_routes(Results& results, service::DeviceActions& actions,
                      service::Verdicts& verdicts) {
  return {
      {"GET", "/checkups", with(list_checkups, results), reads_history},
      {"POST", "/checkups", with(make_checkup, results, actions, verdicts), reads_history},
      {"GET", "/batches/{id}", with(export_batch, results), reads_history},
      {"POST", "/devices/{id}/next", with(start_next, actions), reads_history},
  };
}

}  // namespace detent::api
