#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>
#include <thread>

#include "cli/ask.hpp"
#include "cli/commands.hpp"
#include "cli/daemon_client.hpp"
#include "cli/given_file.hpp"
#include "cli/repair_status.hpp"
#include "cli/terminal.hpp"
#include "platform/system.hpp"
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

// Throws if the owner does not keep it in time.
void await_confirmation(const DaemonClient& daemon, const std::string& route, Json status) {
  fmt::print(stderr,
             "Click or scroll with the mouse now. If it works, press Enter to keep repair on.\n"
             "Otherwise repair turns itself off in {:.0f} seconds.\n",
             status["confirm_within_s"].get<double>());
  for (; !status["confirm_within_s"].is_null(); status = daemon.call("GET", route)["repair"]) {
    try {
      if (platform::is_enter_pressed_within(std::chrono::milliseconds{250}))
        std::ignore = daemon.call("POST", route + "/repair/keep");
    } catch (const std::runtime_error& refusal) {
      fmt::print(stderr, "{}\n", refusal.what());
    }
  }
  if (!status["on"]) throw std::runtime_error{status["text"].get<std::string>()};
}

// Waits for the relay to start, so that the command can say how that went.
void turn_repair_on(const DaemonClient& daemon, const Json& mouse, const std::string& strength,
                    bool is_interactive) {
  const std::string route = "/devices/" + mouse["id"].dump();
  const Json preview = daemon.call("GET", route + "/repair/preview");
  if (preview["problem"].is_null())
    fmt::print(stderr, "{}\n", preview["warning"].get<std::string>());
  Json wanted{{"on", true}};
  if (!strength.empty()) wanted["strength"] = strength;
  // A daemon of the last release may still be running, and cannot wait for a confirmation.
  if (is_interactive && mouse["repair"].contains("confirm_within_s")) wanted["confirm"] = true;
  Json status = daemon.call("PATCH", route + "/repair", wanted.dump());
  for (int tries = 0; tries < 30 && status["state"] == "starting"; ++tries) {
    std::this_thread::sleep_for(std::chrono::milliseconds{100});
    status = daemon.call("GET", route)["repair"];
  }
  if (status.value("confirm_within_s", Json{}).is_number() && status["state"] != "failed")
    await_confirmation(daemon, route, status);
}

// It goes on to the next mouse whatever the answer, and also works while Detent is not running.
// Returns the devices as they are afterwards.
Json turn_repair_off(const CommonOptions& common, const std::string& given) {
  const DataFolder real{common.data_dir, false};
  const bool is_demo = !DaemonClient::find(real) && DaemonClient::find_any(common.data_dir);
  const DataFolder folder{common.data_dir, is_demo};
  if (!std::filesystem::exists(folder.database())) return Json::array();
  const Json devices = Json::parse(ask(folder, "GET", "/devices"));
  for (const Json& mouse :
       repairs_in(given.empty() ? devices : Json::array({choose_mouse(devices, given)}))) {
    const std::string name = mouse["name"];
    try {
      ask(folder, "PATCH", "/devices/" + mouse["id"].dump() + "/repair", {}, R"({"on": false})");
      if (!common.json) say(name + ": Repair is off.");
    } catch (const std::runtime_error& refusal) {
      fmt::print(stderr, "{}: {}\n", name, refusal.what());
    }
  }
  return Json::parse(ask(folder, "GET", "/devices"));
}

}  // namespace

int repair_mouse(const CommonOptions& common, const RepairOptions& options) {
  if (!options.file.empty()) return try_on_file(options);
  if (!options.strength.empty() && options.action != "on")
    throw std::runtime_error{R"(--strength goes with "on" or with --try)"};
  Json repairs;
  if (options.action == "off") {
    repairs = repairs_in(turn_repair_off(common, options.device));
  } else {
    const DaemonClient daemon = DaemonClient::require(common.data_dir);
    if (options.action == "on") {
      turn_repair_on(daemon, choose_mouse(daemon.call("GET", "/devices"), options.device),
                     options.strength,
                     !common.json && platform::is_terminal(stdin) && platform::is_terminal(stderr));
    }
    repairs = repairs_in(daemon.call("GET", "/devices"));
  }
  common.json ? say_json(repairs) : say_repairs(repairs);
  if (!common.json && repairs.empty()) say("Repair is off for every mouse.");
  if (options.action == "on") return has_failed_repair(repairs) ? failed : done;
  return options.action == "off" && options.device.empty() && !repairs.empty() ? failed : done;
}

}  // namespace detent::cli
