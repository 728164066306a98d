#include "cli/repair_status.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cli/terminal.hpp"

namespace detent::cli {

using api::Json;

Json repairs_in(const Json& devices) {
  Json list = Json::array();
  for (const Json& device : devices) {
    if (device["repair"]["on"])
      list.push_back(
          {{"id", device["id"]}, {"name", device["name"]}, {"repair", device["repair"]}});
  }
  return list;
}

bool has_failed_repair(const Json& repairs) {
  return std::ranges::any_of(repairs,
                             [](const Json& one) { return one["repair"]["state"] == "failed"; });
}

void say_repairs(const Json& repairs) {
  for (const Json& one : repairs) {
    const Json& status = one["repair"];
    say(fmt::format("{}: {}", one["name"].get<std::string>(), status["text"].get<std::string>()));
    for (const Json& part : status["parts"]) {
      if (part.value("switched_off", false)) continue;  // the line above has said so
      const Json& hold = part["click_hold_ms"];
      say(fmt::format("  {}: {} dropped{}", part["name"].get<std::string>(), part["dropped"].dump(),
                      hold.is_null() ? ", at the strength " + status["strength"].get<std::string>()
                                     : fmt::format(", and releases wait {} ms", hold.dump())));
    }
    if (const Json& nodes = status["nodes"]; nodes.size() > 1) {
      for (const Json& node : nodes)
        say(fmt::format("  {}: {}", node["node"].get<std::string>(), words(node["state"])));
    }
    if (!status["problem"].is_null()) say_problem(status["problem"]);
  }
}

}  // namespace detent::cli
