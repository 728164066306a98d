#include <fstream>
#include <nlohmann/json.hpp>
#include <sstream>

#include "api/body.hpp"
#include "api/export/format.hpp"
#include "api/routes/routes.hpp"
#include "api/views/analysis_view.hpp"
#include "api/views/bug_report.hpp"
#include "api/views/spreadsheets.hpp"
#include "service/history/transfer.hpp"

namespace detent::api {
namespace {

using service::History;
using service::Transfer;
using Write = void (*)(const Call&, History&, std::ostream&);

void send_file(Transfer& transfer, const char* type,
               std::function<void(History&, std::ostream&)> write, const Respond& respond) {
  transfer.export_file(std::move(write),
                       responding<Transfer::File>(respond, [type](const Transfer::File& file) {
                         return Response{.content_type = type, .file = file};
                       }));
}

Route file_route(Transfer& transfer, std::string_view pattern, const char* type, Write write) {
  const auto handle = [&transfer, type, write](const Call& call, const Respond& respond) {
    send_file(transfer, type, std::bind_front(write, call), respond);
  };
  return {.method = "GET", .pattern = pattern, .handle_later = handle};
}

void send_bug_report(Transfer& transfer, service::Overview& overview, const Call& call,
                     const Respond& respond) {
  const BugReport report{overview, call.ids.empty() ? std::nullopt : std::optional{call.ids[0]}};
  send_file(transfer, "text/plain; charset=utf-8", std::bind_front(&BugReport::write, report),
            respond);
}

void write_history(const Call& /*call*/, History& history, std::ostream& text) {
  service::Archive archive = history.archive();
  write_archive(archive, text);
}

Json left_out_view(const service::Imported& imported) {
  constexpr std::string_view too_old = "your settings do not keep them for that long";
  Json list = Json::array();
  const auto add = [&list](std::int64_t count, std::string_view what, std::string_view reason) {
    if (count > 0) list.push_back({{"what", what}, {"count", count}, {"reason", reason}});
  };
  add(imported.expired.at("keep_daily_counts_days"), "daily counts", too_old);
  add(imported.expired.at("keep_hourly_counts_days"), "hourly counts", too_old);
  add(imported.expired.at("keep_test_results_days"), "test results", too_old);
  add(imported.expired.at("keep_alerts_days"), "closed alerts", too_old);
  add(imported.deleted_since, "notes and test results", "you have deleted them since");
  add(imported.repairs_left_off, "devices' settings for repair",
      "on this system a file cannot turn repair on. Turn it on yourself where you want it");
  return list;
}

Response imported_view(const service::Imported& imported) {
  Json json{{"devices", imported.devices},
            {"days", imported.days},
            {"alerts", imported.alerts},
            {"notes", imported.notes},
            {"results", imported.results}};
  if (imported.updated > 0) json["updated"] = imported.updated;
  if (const Json left_out = left_out_view(imported); !left_out.empty()) json["left_out"] = left_out;
  return json_response(json);
}

void import_history(Transfer& transfer, const Call& call, const Respond& respond) {
  const Transfer::File file = call.file ? call.file : transfer.new_file();
  if (!call.file) std::ofstream{file->file(), std::ios::binary} << call.body;
  transfer.import_file(file, read_archive, responding<service::Imported>(respond, imported_view));
}

void analyze(service::BackgroundWork& background, const Call& call, const Respond& respond) {
  const bool is_test =
      choose("wheel_test", call.parameter("wheel_test", "false"), names("false", "true")) == 1;
  background.compute(
      responding<service::Analysis>(
          respond, [](const auto& found) { return json_response(analysis_view(found, true)); }),
      [recording = std::make_shared<std::istringstream>(call.body), is_test] {
        return service::analyse(
            *recording, "The recorded device", {},
            is_test ? service::WheelTest::graded : service::WheelTest::measured);
      });
}

Response list_formats(const Call& /*call*/) { return json_response(service::recording_formats()); }

}  // namespace

Routes transfer_routes(Transfer& transfer, service::BackgroundWork& background) {
  constexpr const char* csv = "text/csv; charset=utf-8";
  return {
      file_route(transfer, "/export", "application/json", write_history),
      file_route(
          transfer, "/export/trends", csv,
          [](const Call&, History& history, std::ostream& text) { write_trends(history, text); }),
      file_route(
          transfer, "/export/results", csv,
          [](const Call&, History& history, std::ostream& text) { write_results(history, text); }),
      file_route(transfer, "/devices/{id}/events", csv,
                 [](const Call& call, History& history, std::ostream& text) {
                   history.write_recording(call.ids[0], text);
                 }),
      {.method = "POST", .pattern = "/import", .handle_later = with(import_history, transfer)},
      {.method = "POST", .pattern = "/analyze", .handle_later = with(analyze, background)},
      {"GET", "/recording-formats", list_formats},
  };
}

Routes bug_report_routes(Transfer& transfer, service::Overview& overview) {
  const auto send = with(send_bug_report, transfer, overview);
  return {{.method = "GET", .pattern = "/bug-report", .handle_later = send},
          {.method = "GET", .pattern = "/devices/{id}/bug-report", .handle_later = send}};
}

}  // namespace detent::api
