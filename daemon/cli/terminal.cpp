#include "cli/terminal.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "api/sign_in.hpp"
#include "api/views/reading_views.hpp"
#include "input/text.hpp"
#include "platform/system.hpp"
#include "wear/parts.hpp"

namespace detent::cli {

void say(std::string_view line) {
  std::fwrite(line.data(), 1, line.size(), stdout);
  std::fputc('\n', stdout);
  std::fflush(stdout);
}

void say_json(const api::Json& json) { say(api::to_text(json, 2)); }

void say_problem(const api::Json& problem) {
  say(problem["message"].get<std::string>());
  if (!problem["command"].is_null()) say("Run: " + problem["command"].get<std::string>());
}

void say_table(const std::vector<std::vector<std::string>>& rows) {
  std::vector<std::size_t> widths(rows.front().size());
  for (const auto& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  for (const auto& row : rows) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) line += fmt::format("{:{}}  ", row[i], widths[i]);
    say(line.substr(0, line.find_last_not_of(' ') + 1));
  }
}

void offer_dashboard(const DataFolder& folder, int port, std::string_view code, bool no_browser,
                     bool json) {
  const std::string link = api::dashboard_url(port, code);
  const bool opens = !no_browser && platform::open_in_browser(link);
  if (json) {
    say(api::to_text({{"url", api::dashboard_url(port)}, {"sign_in_url", link}, {"port", port}}));
    return;
  }
  say("Dashboard: " + api::dashboard_url(port));
  // The code in the link works only once, so it is spent if a browser opens it.
  say(opens ? "If no browser opens, run: " + folder.daemon_command("open --no-browser")
            : fmt::format("Sign in within {} minutes: {}", api::SignIn::code_life.count(), link));
}

std::string figure_in(const api::Json& reading) {
  const api::Json& nominal = reading["nominal_hz"];
  if (reading["reading"] == "typing") {
    const std::string presses = reading["presses"].dump();
    return nominal.is_null() ? fmt::format("not enough evidence in {} presses", presses)
                             : fmt::format("{} Hz, from {} presses", nominal.dump(), presses);
  }
  // A daemon of the last release may still be running, and counts no freezes.
  const api::Json count = reading.value("freezes", api::Json{});
  std::string freezes;
  if (count.is_number() && count != 0) {
    freezes = fmt::format(", {}, the longest {:.0f} ms",
                          wear::counted(count.get<std::int64_t>(), {"freeze", "freezes"}),
                          reading["longest_freeze_ms"].get<double>());
  }
  if (reading["verdict"] == "too_few") return "too few reports; keep moving" + freezes;
  if (reading["verdict"] == "too_slow")
    return "too slow to fill every report; move faster" + freezes;
  return fmt::format("{:.1f} Hz ({}), jitter {:.3f} ms, {} missed, {} lost{}",
                     reading["measured_hz"].get<double>(),
                     nominal.is_null() ? "no standard rate" : "nominal " + nominal.dump(),
                     reading["intervals"]["jitter"].get<double>(), reading["missed"].dump(),
                     reading["lost"].dump(), count == 0 ? ", no freezes" : freezes);
}

std::string figure_for(const scoring::Reading& reading) {
  return figure_in(api::reading_view(reading));
}

std::string words(const api::Json& name) {
  std::string text = name.get<std::string>();
  std::ranges::replace(text, '_', ' ');
  return text;
}

}  // namespace detent::cli
