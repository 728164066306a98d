#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "api/body.hpp"
#include "api/routes/routes.hpp"
#include "api/views/checkup_views.hpp"
#include "api/views/result_views.hpp"
#include "api/views/spreadsheets.hpp"
#include "api/views/views.hpp"
#include "input/text.hpp"
#include "service/hands_on/results.hpp"
#include "service/runtime/refusal.hpp"
#include "service/watch/device_actions.hpp"

namespace detent::api {
namespace {

using service::Results;

constexpr std::size_t most_steps = 30;

struct Steps {
  std::vector<scoring::Line> lines;
  bool has_device_reading = false;
};

void add_result_step(Steps& steps, Results& results, std::int64_t id,
                     std::optional<service::DeviceId> device) {
  const service::TestResult result = results.get(id);
  if (result.source == service::Source::device && result.device != device)
    throw service::Conflict{fmt::format("Result {} is from another device.", id)};
  steps.has_device_reading = steps.has_device_reading || result.source == service::Source::device;
  Json details = Json::parse(results.details(result));
  for (const Json& line : details["readings"]["lines"]) {
    const Body fields{std::make_shared<const Json>(line)};
    steps.lines.push_back({fields.text("line", 100), fields.choice<scoring::Mark>("mark"),
                           fields.text("detail", 2000), fields.boolean("absent")});
  }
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

Response make_checkup(Results& results, service::DeviceActions& actions, const Call& call) {
  const Body body{call.body, {"kind", "device_id", "label", "batch", "steps"}};
  constexpr std::array<std::string_view, 3> kinds{"mouse", "keyboard", "controller"};
  const auto kind =
      *from_name<input::DeviceKind>(kinds.at(choose("kind", body.text("kind", 100), kinds)));
  std::optional<service::DeviceId> id;
  body.update("device_id", id, [&](auto field) { return actions.get(body.id(field)).id; });
  const Steps steps = read_steps(body, results, id);
  const scoring::Sheet sheet = scoring::make_sheet(kind, steps.lines, !steps.has_device_reading);

  // The sheet names its device itself, since the entry may be renamed or merged later.
  const service::Device device = id ? actions.get(*id) : service::Device{};
  const input::Identity identity = id ? device.identities.front() : input::Identity{};
  const Json shown{
      {"label", label_in(body)},
      {"batch", body.id("batch")},
      {"product", device.description.name},
      {"model", identity.model},
      {"serial", identity.serial},
      {"mark", view(sheet.overall)},
      {"sentence", sheet.sentence},
      {"next_step", sheet.next_step},
      {"part", sheet.part.empty() ? Json{} : Json(sheet.part)},
      {"limits", sheet.limits},
      {"lines", list_of(sheet.lines, [](const auto& one) { return line_view(one.second); })}};
  const Json details = sheet_details(shown);
  return json_response(
      result_view(results.keep_sheet(kind, id, steps.has_device_reading, to_text(details)),
                  details),
      201);
}

// Newest first. An imported result may be anything.
std::vector<Json> stored_sheets(Results& results) {
  std::vector<Json> sheets;
  for (const auto& result : results.list({.kind = std::string{name_of(scoring::Kind::checkup)}})) {
    Json whole = result_view(result, Json::parse(results.details(result)));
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
  const Body body{call.body, {"label", "batch"}};
  const input::UtcTime batch_began{std::chrono::milliseconds{body.id("batch")}};
  return json_response(
      {{"device_id", actions.entry_for_next_checkup(call.ids[0], label_in(body), batch_began)}});
}

}  // namespace

Routes checkup_routes(Results& results, service::DeviceActions& actions) {
  return {
      {"GET", "/checkups", with(list_checkups, results), reads_history},
      {"POST", "/checkups", with(make_checkup, results, actions), reads_history},
      {"GET", "/batches/{id}", with(export_batch, results), reads_history},
      {"POST", "/devices/{id}/next", with(start_next, actions), reads_history},
  };
}

}  // namespace detent::api
