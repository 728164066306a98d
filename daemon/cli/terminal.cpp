#include "cli/terminal.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iostream>
#include <nlohmann/json.hpp>

#include "api/sign_in.hpp"
#include "input/text.hpp"
#include "platform/system.hpp"

namespace detent::cli {

void say(std::string_view line) {
  std::fwrite(line.data(), 1, line.size(), stdout);
  std::fputc('\n', stdout);
  std::fflush(stdout);
}

void say_json(const api::Json& json) { say(api::to_text(json, 2)); }

bool is_answered_yes(std::string_view question) {
  fmt::print(stderr, "{} [y/N] ", question);
  std::string line;
  std::getline(std::cin, line);
  const std::string answer = input::lower_case(input::trimmed(line));
  return answer == "y" || answer == "yes";
}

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

std::string words(const api::Json& name) {
  std::string text = name.get<std::string>();
  std::ranges::replace(text, '_', ' ');
  return text;
}

}  // namespace detent::cli
