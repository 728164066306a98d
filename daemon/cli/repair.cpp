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
  const wear::Noun unit =
      is_wheel ? wear::Noun{"scroll step", "scroll steps"} : wear::Noun{"click", "clicks"};
  return fmt::format(
      "{}: {} of {} dropped. Of the {} that Detent can tell are false, it removed {}; it also "
      "dropped {} that may be true. {} delayed, by at most {:.0f} ms.",
      wear::spec_of(part).label, effect.false_removed + effect.true_lost,
      wear::counted(effect.events, unit), effect.false_events, effect.false_removed,
      effect.true_lost,
      wear::counted(effect.delayed, is_wheel ? unit : wear::Noun{"release", "releases"}),
      input::to_ms(effect.longest_delay));
}

std::string key_effect_in_words(repair::Sender key, const repair::Effect& effect) {
  return fmt::format(
      "{}: {} of {} dropped. {} delayed, by at most {:.0f} ms.", repair::label_of(key),
      effect.false_removed, wear::counted(effect.events, {"press", "presses"}),
      wear::counted(effect.delayed, {"change", "changes"}), input::to_ms(effect.longest_delay));
}

void say_effects(const repair::Trial& trial) {
  bool has_said = false;
  for (std::size_t i = 0; i < trial.effects.values.size(); ++i) {
    const auto sender = static_cast<repair::Sender>(i);
    const repair::Effect& effect = trial.effects[sender];
    if (effect.events == 0) continue;
    has_said = true;
    fmt::print(stderr, "{}\n",
               repair::key_in(sender) ? key_effect_in_words(sender, effect)
                                      : effect_in_words(repair::part_for(sender), effect));
  }
  if (!has_said)
    fmt::print(stderr, "Nothing was filtered. Name a key or a part that is in the recording.\n");
}

int try_on_file(const RepairOptions& options) {
  GivenFile file{options.file};
  try {
    const repair::Trial trial = service::try_repair_on(
        file.stream(),
        {from_name<repair::Strength>(options.strength).value_or(repair::Strength::normal),
         repair::senders_named(options.parts, options.keys), options.switched_off},
        [](std::string_view text) { fmt::print("{}", text); });
    if (std::fflush(stdout) != 0) throw std::runtime_error{"the result cannot be written"};
    say_effects(trial);
    return done;
  } catch (const service::Unreadable& error) {
    file.fail(error.what());
  }
}

bool has_worn_part(const Json& device) {
  return std::ranges::any_of(device["health"], [](const Json& health) {
    const wear::Part part{health["part"].get<std::string>()};
    return (part == wear::Part::keys || repair::sender_for(part)) &&
           (wear::is_faulty(*from_name<wear::State>(health["state"].get<std::string>())) ||
            health.value("question", "") == "confirmed");
  });
}

bool is_candidate(const Json& device, const RepairOptions& options) {
  const bool has_typed = std::ranges::any_of(
      device["health"], [](const Json& health) { return health["part"] == "keys"; });
  if (!options.keys.empty()) return device["kind"] == "keyboard" || has_typed;
  if (device["kind"] == "keyboard" && !options.parts.empty()) return !has_typed;
  return device["kind"] == "mouse" || has_worn_part(device);
}

// By its id, name or model. With none given, it is the only one of the kind that is meant, or of
// those the only worn one, or the only one that is heard. A worn mouse comes before a keyboard.
Json choose_device(const Json& devices, const RepairOptions& options) {
  const std::string wanted = input::lower_case(options.device);
  std::vector<Json> candidates;
  std::vector<Json> chosen;
  for (const Json& device : devices) {
    if (device["retired"] || device["virtual"]) continue;
    if (wanted == device["id"].dump()) return device;
    if (input::lower_case(device["name"].get<std::string>()) == wanted ||
        device["identities"][0]["model"] == wanted) {
      chosen.push_back(device);
    }
    if (is_candidate(device, options)) candidates.push_back(device);
  }
  const auto prefer = [&chosen](const auto& is_better) {
    if (std::ranges::any_of(chosen, is_better)) std::erase_if(chosen, std::not_fn(is_better));
  };
  if (wanted.empty()) {
    chosen = candidates;
    prefer(has_worn_part);
    if (options.keys.empty()) prefer([](const Json& one) { return one["kind"] != "keyboard"; });
    prefer([](const Json& one) { return one["capture"] == "live"; });
    prefer([](const Json& one) { return !one["unused"]; });
  }
  if (chosen.size() == 1) return chosen.front();
  const std::string_view kind = options.keys.empty() ? "mouse" : "keyboard";
  if (candidates.empty())
    throw std::runtime_error{fmt::format("Detent has not seen a {} yet", kind)};
  std::vector<std::string> names;
  names.reserve(candidates.size());
  for (const Json& one : candidates)
    names.push_back(fmt::format("{} ({})", one["id"].dump(), one["name"].get<std::string>()));
  throw std::runtime_error{fmt::format("name one device: {}", fmt::join(names, ", "))};
}

Json wish_of(const RepairOptions& options) {
  Json wanted{{"on", true}};
  if (!options.strength.empty()) wanted["strength"] = options.strength;
  if (!options.parts.empty()) wanted["parts"] = options.parts;
  if (!options.keys.empty()) wanted["keys"] = options.keys;
  for (const auto& [field, ms] :
       {std::pair{"click_hold_ms", options.hold_ms}, {"drag_hold_ms", options.drag_hold_ms}}) {
    if (ms) wanted[field] = *ms > 0 ? Json(*ms) : Json{};
  }
  return wanted;
}

// What is switched off comes first, since a key that is down would hold up the start.
std::vector<Json> changes_in(const RepairOptions& options, const Json& device) {
  std::vector<Json> changes;
  for (const bool is_off : {true, false}) {
    Json parts = Json::array();
    for (const repair::Sender sender : repair::senders_named(
             is_off ? options.switched_off : options.switched_on, device["kind"] == "mouse"))
      parts.push_back(repair::part_for(sender).name());
    if (!parts.empty())
      changes.push_back({{"on", true}, {"parts", parts}, {"switched_off", is_off}});
  }
  if (Json wanted = wish_of(options); changes.empty() || wanted.size() > 1)
    changes.push_back(std::move(wanted));
  return changes;
}

// To choose the device by, what is switched off or on counts as named.
RepairOptions with_switched_named(RepairOptions options) {
  for (const auto* names : {&options.switched_off, &options.switched_on}) {
    for (const repair::Sender sender : repair::senders_named(*names, false))
      (repair::key_in(sender) ? options.keys : options.parts).push_back(repair::label_of(sender));
  }
  return options;
}

// Throws if the owner does not keep it in time.
void await_confirmation(const DaemonClient& daemon, const std::string& route, Json status) {
  fmt::print(stderr,
             "Click, scroll or type with it now. If it works, press Enter to keep repair on.\n"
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
void turn_repair_on(const DaemonClient& daemon, const Json& device, const RepairOptions& options,
                    bool is_interactive) {
  const std::string route = "/devices/" + device["id"].dump();
  const Json preview = daemon.call("GET", route + "/repair/preview");
  if (preview["problem"].is_null())
    fmt::print(stderr, "{}\n", preview["warning"].get<std::string>());
  Json status;
  for (Json& change : changes_in(options, device)) {
    if (is_interactive) change["confirm"] = true;
    status = daemon.call("PATCH", route + "/repair", change.dump());
  }
  for (int tries = 0; tries < 30 && status["state"] == "starting"; ++tries) {
    std::this_thread::sleep_for(std::chrono::milliseconds{100});
    status = daemon.call("GET", route)["repair"];
  }
  if (status.value("confirm_within_s", Json{}).is_number() && status["state"] != "failed")
    await_confirmation(daemon, route, status);
}

// It goes on to the next device whatever the answer, and also works while Detent is not running.
// Returns the devices as they are afterwards.
Json turn_repair_off(const CommonOptions& common, const RepairOptions& options) {
  const DataFolder real{common.data_dir, false};
  const bool is_demo = !DaemonClient::find(real) && DaemonClient::find_any(common.data_dir);
  const DataFolder folder{common.data_dir, is_demo};
  if (!std::filesystem::exists(folder.database())) return Json::array();
  const Json devices = Json::parse(ask(folder, "GET", "/devices"));
  for (const Json& device : repairs_in(
           options.device.empty() ? devices : Json::array({choose_device(devices, options)}))) {
    const std::string name = device["name"];
    try {
      ask(folder, "PATCH", "/devices/" + device["id"].dump() + "/repair", {}, R"({"on": false})");
      if (!common.json) say(name + ": Repair is off.");
    } catch (const std::runtime_error& refusal) {
      fmt::print(stderr, "{}: {}\n", name, refusal.what());
    }
  }
  return Json::parse(ask(folder, "GET", "/devices"));
}

}  // namespace

int repair_mouse(const CommonOptions& common, const RepairOptions& options) {
  if ((options.hold_ms || options.drag_hold_ms || !options.switched_on.empty()) &&
      options.action != "on")
    throw std::runtime_error{R"(--hold, --drag-hold and --on go with "on")"};
  if (!options.file.empty()) return try_on_file(options);
  if ((wish_of(options).size() > 1 || !options.switched_off.empty()) && options.action != "on")
    throw std::runtime_error{R"(--strength, --part, --key and --off go with "on" or with --try)"};
  Json repairs;
  if (options.action == "off") {
    repairs = repairs_in(turn_repair_off(common, options));
  } else {
    const DaemonClient daemon = DaemonClient::require(common.data_dir);
    if (options.action == "on") {
      turn_repair_on(
          daemon, choose_device(daemon.call("GET", "/devices"), with_switched_named(options)),
          options, !common.json && platform::is_terminal(stdin) && platform::is_terminal(stderr));
    }
    repairs = repairs_in(daemon.call("GET", "/devices"));
  }
  common.json ? say_json(repairs) : say_repairs(repairs);
  if (!common.json && repairs.empty()) say("Repair is off for every device.");
  if (options.action == "on") return has_failed_repair(repairs) ? failed : done;
  return options.action == "off" && options.device.empty() && !repairs.empty() ? failed : done;
}

}  // namespace detent::cli
