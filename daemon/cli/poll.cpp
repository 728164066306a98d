#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <thread>

#include "api/views/reading_views.hpp"
#include "api/views/views.hpp"
#include "cli/commands.hpp"
#include "cli/daemon_client.hpp"
#include "cli/terminal.hpp"
#include "input/clock.hpp"
#include "platform/input_source.hpp"
#include "platform/permit.hpp"
#include "platform/relay.hpp"
#include "platform/system.hpp"
#include "service/devices/diagnosis.hpp"
#include "service/devices/report_lease.hpp"

namespace detent::cli {
namespace {

using namespace std::chrono_literals;
using input::AttachedDevice;

const scoring::TestType& type_for(const std::string& kind) {
  return *std::ranges::find(scoring::all_test_types(), kind, &scoring::TestType::variant);
}

[[noreturn]] void fail_for_lack_of(const scoring::TestType& type,
                                   const std::vector<AttachedDevice>& devices) {
  for (const AttachedDevice& device : devices) {
    const auto tested = input::in_role(device, type.device);
    if (!tested) continue;
    if (const auto problem = service::testing_problem(*tested, platform::permit_command())) {
      throw std::runtime_error{problem->message +
                               (problem->command ? " Run: " + *problem->command : "")};
    }
  }
  throw std::runtime_error{fmt::format("no {} is plugged in", type.variant)};
}

// What has been measured so far, or with `is_final` in all, as `--json` prints it. Null until a
// device is used.
using Measure = std::function<api::Json(bool is_final)>;

Measure measure_here(const scoring::TestType& type) {
  const std::vector<AttachedDevice> devices = platform::list_devices();
  const auto lease =
      std::make_shared<service::ReportLease>(platform::read_reports, devices, type.device);
  if (lease->is_empty()) fail_for_lack_of(type, devices);
  return [=, &type, gathered = scoring::Gathered{}](bool is_final) mutable -> api::Json {
    lease->collect_into(gathered.reports);
    const scoring::Outcome outcome = type.score(type, gathered, is_final);
    if (!outcome.device) return nullptr;
    const auto device = std::ranges::find(devices, *outcome.picked, &AttachedDevice::handle);
    return {{"name", device->description.name},
            {"advertised_hz", api::view(device->advertised_hz)},
            {"raw_reports", !device->raw_node.empty()},
            {"polling", api::reading_view(outcome.device)}};
  };
}

// As the dashboard's test does, but its result is not kept.
Measure measure_in(const DaemonClient& daemon, const scoring::TestType& type) {
  const api::Json test =
      daemon.call("POST", "/tests", api::to_text({{"kind", "polling"}, {"variant", type.variant}}));
  if (!test["hears_device"]) {
    throw std::runtime_error{
        "repair has the device, so only the running Detent can measure it, and that is paused"};
  }
  return [daemon, route = "/tests/" + test["id"].dump()](bool is_final) -> api::Json {
    api::Json found = daemon.call("POST", route + "/samples", R"({"now_ms": 0, "samples": []})");
    const bool was_used = !found["readings"]["device"].is_null();
    if (is_final && was_used) found = daemon.call("POST", route + "/finish");
    if (is_final)
      std::ignore = daemon.call("DELETE", was_used ? "/results/" + found["id"].dump() : route);
    if (!was_used) return nullptr;
    return {{"name", daemon.call("GET", "/devices/" + found["device_id"].dump())["name"]},
            {"advertised_hz", found["advertised_hz"]},
            {"raw_reports", false},
            {"polling", found["readings"]["device"]}};
  };
}

// Nobody else hears a node that repair has grabbed.
Measure measure(const CommonOptions& common, const scoring::TestType& type) {
  const auto daemon = DaemonClient::find({common.data_dir, false});
  const bool may_be_grabbed =
      daemon && !platform::is_relay_a_hook && type.device != input::DeviceKind::controller &&
      std::ranges::any_of(daemon->call("GET", "/devices"), [](const api::Json& device) {
        return device.contains("repair") && !device["repair"].value("nodes", api::Json{}).empty();
      });
  return may_be_grabbed ? measure_in(*daemon, type) : measure_here(type);
}

std::string line_for(const api::Json& measured) {
  return fmt::format("{}: {}", measured["name"].get<std::string>(),
                     api::figure_in(measured["polling"]));
}

}  // namespace

int poll(const CommonOptions& common, const PollOptions& options) {
  const scoring::TestType& type = type_for(options.kind);
  const Measure so_far = measure(common, type);
  fmt::print(stderr, "{} for {} seconds.\n",
             type.device == input::DeviceKind::keyboard
                 ? "Type"
                 : "Move the " + options.kind + " in quick circles",
             options.seconds);

  const auto end = input::monotonic_now() + std::chrono::seconds{options.seconds};
  while (input::monotonic_now() < end) {
    std::this_thread::sleep_for(500ms);
    if (const api::Json now = so_far(false); !common.json && !now.is_null()) say(line_for(now));
  }

  const api::Json overall = so_far(true);
  if (overall.is_null()) throw std::runtime_error{fmt::format("no {} was used", type.variant)};
  if (common.json) {
    say_json(overall);
    return done;
  }
  say("\nOverall, " + line_for(overall));
  if (!overall["advertised_hz"].is_null())
    say(fmt::format("Its USB descriptor advertises {} Hz.", overall["advertised_hz"].dump()));
  return done;
}

}  // namespace detent::cli
