#include "api/views/spreadsheets.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <ostream>

#include "scoring/line.hpp"

namespace detent::api {
namespace {

constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";

// A spreadsheet that splits at semicolons ignores these quotes, so what follows one is guarded too.
std::string cell(std::string_view text) {
  std::string quoted = "\"";
  bool may_start_cell = true;
  for (const char c : text) {
    if (may_start_cell && std::string_view{"=+-@"}.find(c) != std::string_view::npos)
      quoted += '\'';
    may_start_cell = c == ';' || (may_start_cell && (c == ' ' || c == '"'));
    quoted.append(c == '"' ? 2 : 1, c);
  }
  return quoted + '"';
}

}  // namespace

void write_trends(service::History& history, std::ostream& text) {
  text << fmt::format(
      "{}day,device_id,device,part,uses,faults,uses_up,faults_up,faults_per_1000\r\n",
      byte_order_mark);
  for (const service::Device& device : history.devices()) {
    for (const auto& [part, memory] : history.judges(device.id)) {
      for (const auto& [day, counts] : history.daily_counts(device.id, part)) {
        const auto& [all, up] = counts;
        const double rate = 1000 * static_cast<double>(all.faults) /
                            static_cast<double>(std::max<std::int64_t>(1, all.uses));
        text << fmt::format("{},{},{},{},{},{},{},{},{:.2f}\r\n", input::format_day(day), device.id,
                            cell(device.name()), part.name(), all.uses, all.faults, up.uses,
                            up.faults, rate);
      }
    }
  }
}

void write_results(service::History& history, std::ostream& text) {
  std::map<std::optional<service::DeviceId>, std::string> devices{{std::nullopt, ","}};
  for (const service::Device& device : history.devices())
    devices[device.id] = fmt::format("{},{}", device.id, cell(device.name()));
  text << fmt::format(
      "{}at,device_id,device,test,variant,source,value,verified,has_verdict,lower_bound\r\n",
      byte_order_mark);
  for (const service::TestResult& result : history.results({})) {
    text << fmt::format("{},{},{},{},{},{},{},{},{}\r\n", input::format_time(result.at),
                        devices[result.device], result.kind, cell(result.variant),
                        name_of(result.source),
                        result.value ? fmt::format("{}", *result.value) : "", result.is_verified,
                        result.has_verdict, result.is_lower_bound);
  }
}

std::string checkups_table(const std::vector<Json>& checkups) {
  const auto text_in = [](const Json& object, const char* field) {
    return object.contains(field) && object[field].is_string() ? object[field].get<std::string>()
                                                               : "";
  };
  std::vector<scoring::LineSpec> columns;
  std::ranges::copy_if(scoring::all_lines(), std::back_inserter(columns), [&](const auto& spec) {
    return std::ranges::any_of(
        checkups, [&](const Json& one) { return one["variant"] == name_of(spec.device); });
  });
  std::string table = fmt::format("{}at,label,kind,product,model,serial,result", byte_order_mark);
  for (const scoring::LineSpec& spec : columns) table += fmt::format(",{}", spec.name);
  table += ",findings\r\n";
  for (const Json& checkup : checkups) {
    const Json& sheet = checkup["readings"]["sheet"];
    table += fmt::format("{},{},{}", text_in(checkup, "at"), cell(text_in(sheet, "label")),
                         cell(text_in(checkup, "variant")));
    for (const char* field : {"product", "model", "serial", "mark"})
      table += "," + cell(text_in(sheet, field));
    std::map<std::string, std::string, std::less<>> marks;
    std::string findings;
    for (const Json& line : sheet.value("lines", Json::array())) {
      marks[text_in(line, "line")] = text_in(line, "mark");
      if (text_in(line, "mark") == "fail")
        findings += fmt::format("{}{}: {}", findings.empty() ? "" : " ", text_in(line, "label"),
                                text_in(line, "detail"));
    }
    for (const scoring::LineSpec& spec : columns)
      table += "," + cell(marks[std::string{spec.name}]);
    table += "," + cell(findings) + "\r\n";
  }
  return table;
}

}  // namespace detent::api
