#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>
#include <thread>

#include "cli/commands.hpp"
#include "cli/daemon_client.hpp"
#include "cli/given_file.hpp"
#include "cli/terminal.hpp"
#include "service/analysis/repair_trial.hpp"
#include "service/runtime/refusal.hpp"
#include "wear/parts.hpp"

namespace detent::cli {
namespace {

using api::Json;

std::string effect_in_words(wear::Part part, const repair::Effect& effect) {
  const bool is_wheel = part == wear::Part::wheel;
  const wear::Noun unit = is_wheel ? wear::Noun{"tick", "ticks"} : wear::Noun{"click", "clicks"};
  return fmt::format(
      "{}: {} of {} dropped. Of the {} that Detent can tell are false, it removed {}; it also "
      "dropped {} that may be true. {} delayed, by at most {:.0f} ms.",
      wear::spec_of(part).label, effect.false_removed + effect.true_lost,
      wear::counted(effect.events, unit), effect.false_events, effect.false_removed,
      effect.true_lost,
      wear::counted(effect.delayed, is_wheel ? unit : wear::Noun{"release", "releases"}),
      input::to_ms(effect.longest_delay));
}

int try_on_file(const RepairOptions& options) {
  GivenFile file{options.file};
  try {
    const repair::Trial trial = service::try_repair_on(
        file.stream(),
        from_name<repair::Strength>(options.strength).value_or(repair::Strength::normal),
        [](std::string_view text) { fmt::print("{}", text); });
    if (std::fflush(stdout) != 0) throw std::runtime_error{"the result cannot be written"};
    for (const input::EventType type : repair::covered) {
      if (trial.effects[type].events > 0)
        fmt::print(stderr, "{}\n", effect_in_words(repair::part_for(type), trial.effects[type]));
    }
    return done;
  } catch (const service::Unreadable& error) {
    file.fail(error.what());
  }
}

bool is_repaired(const Json& device) { return device["repair"]["on"]; }

bool has_worn_wheel_or_button(const Json& device) {
  return std::ranges::any_of(device["health"], [](const Json& health) {
    const auto* covered = std::ranges::find(
        repair::covered, wear::Part{health["part"].get<std::string>()}, repair::part_for);
    return covered != repair::covered.end() &&
           (wear::is_faulty(*from_name<wear::State>(health["state"].get<std::string>())) ||
            health.value("question", "") == "confirmed");
  });
}

// By its id, name or model. With none given, it is the only mouse, or the only worn one.
Json choose_mouse(const Json& devices, const std::string& given) {
  std::vector<Json> mice;
  std::vector<Json> chosen;
  for (const Json& device : devices) {
    if (device["retired"] || device["virtual"]) continue;
    const std::string wanted = input::lower_case(given);
    if (given == device["id"].dump()) return device;
    if (input::lower_case(device["name"].get<std::string>()) == wanted ||
        device["identities"][0]["model"] == wanted) {
      chosen.push_back(device);
    }
    if (device["kind"] == "mouse" || has_worn_wheel_or_button(device)) mice.push_back(device);
  }
  if (given.empty()) {
    chosen = mice;
    if (chosen.size() > 1) std::erase_if(chosen, std::not_fn(has_worn_wheel_or_button));
  }
  if (chosen.size() == 1) return chosen.front();
  if (mice.empty()) throw std::runtime_error{"Detent has not seen a mouse yet"};
  std::vector<std::string> names;
  names.reserve(mice.size());
  for (const Json& mouse : mice)
    names.push_back(fmt::format("{} ({})", mouse["id"].dump(), mouse["name"].get<std::string>()));
  throw std::runtime_error{fmt::format("name one mouse: {}", fmt::join(names, ", "))};
}

// Waits for the relay to start, so that the command can say how that went.
void turn_repair_on(const DaemonClient& daemon, const Json& mouse, const std::string& strength) {
  const std::string route = "/devices/" + mouse["id"].dump();
  const Json preview = daemon.call("GET", route + "/repair/preview");
  if (preview["problem"].is_null())
    fmt::print(stderr, "{}\n", preview["warning"].get<std::string>());
  Json wanted{{"on", true}};
  if (!strength.empty()) wanted["strength"] = strength;
  Json status = daemon.call("PATCH", route + "/repair", wanted.dump());
  for (int tries = 0; tries < 30 && status["state"] == "starting"; ++tries) {
    std::this_thread::sleep_for(std::chrono::milliseconds{100});
    status = daemon.call("GET", route)["repair"];
  }
}

void turn_repair_off(const DaemonClient& daemon, const Json& devices, bool is_quiet) {
  for (const Json& device : devices) {
    if (!is_repaired(device)) continue;
    std::ignore =
        daemon.call("PATCH", "/devices/" + device["id"].dump() + "/repair", R"({"on": false})");
    if (!is_quiet) say(device["name"].get<std::string>() + ": Repair is off.");
  }
}

void say_repair(const Json& device) {
  const Json& status = device["repair"];
  say(fmt::format("{}: {}", device["name"].get<std::string>(), status["text"].get<std::string>()));
  for (const Json& part : status["parts"]) {
    const Json& hold = part["click_hold_ms"];
    say(fmt::format("  {}: {} dropped{}",
                    wear::spec_of(wear::Part{part["part"].get<std::string>()}).label,
                    part["dropped"].dump(),
                    hold.is_null() ? ", at the strength " + status.value("strength", "normal")
                                   : fmt::format(", and releases wait {} ms", hold.dump())));
  }
  if (!status["problem"].is_null()) say_problem(status["problem"]);
}

}  // namespace

int repair_mouse(const CommonOptions& common, const RepairOptions& options) {
  if (!options.file.empty()) return try_on_file(options);
  if (!options.strength.empty() && options.action != "on")
    throw std::runtime_error{"--strength goes with \"on\" or with --try"};
  const DaemonClient daemon = DaemonClient::require(common.data_dir);
  const Json before = daemon.call("GET", "/devices");
  if (options.action == "on")
    turn_repair_on(daemon, choose_mouse(before, options.device), options.strength);
  if (options.action == "off") {
    turn_repair_off(
        daemon,
        options.device.empty() ? before : Json::array({choose_mouse(before, options.device)}),
        common.json);
  }

  Json list = Json::array();
  bool has_failed = false;
  for (const Json& device : daemon.call("GET", "/devices")) {
    if (!is_repaired(device)) continue;
    list.push_back({{"id", device["id"]}, {"name", device["name"]}, {"repair", device["repair"]}});
    has_failed = has_failed || device["repair"]["state"] == "failed";
    if (!common.json) say_repair(device);
  }
  if (common.json) say_json(list);
  if (!common.json && list.empty()) say("Repair is off for every mouse.");
  return has_failed && options.action == "on" ? failed : done;
}

}  // namespace detent::cli
