#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <thread>

#include "api/views/reading_views.hpp"
#include "api/views/views.hpp"
#include "cli/commands.hpp"
#include "cli/terminal.hpp"
#include "input/clock.hpp"
#include "platform/input_source.hpp"
#include "platform/permit.hpp"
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

}  // namespace

int poll(const CommonOptions& common, const PollOptions& options) {
  const scoring::TestType& type = type_for(options.kind);
  const std::vector<AttachedDevice> devices = platform::list_devices();
  service::ReportLease lease{platform::read_reports, devices, type.device};
  if (lease.is_empty()) fail_for_lack_of(type, devices);
  fmt::print(stderr, "{} for {} seconds.\n",
             type.device == input::DeviceKind::keyboard
                 ? "Type"
                 : "Move the " + options.kind + " in quick circles",
             options.seconds);

  scoring::Gathered gathered;
  const auto picked = [&devices](const scoring::Outcome& outcome) -> const AttachedDevice& {
    return *std::ranges::find(devices, *outcome.picked, &AttachedDevice::handle);
  };
  const auto end = input::monotonic_now() + std::chrono::seconds{options.seconds};
  while (input::monotonic_now() < end) {
    std::this_thread::sleep_for(500ms);
    lease.collect_into(gathered.reports);
    if (common.json) continue;
    if (const scoring::Outcome now = type.score(type, gathered, false); now.device) {
      say(fmt::format("{}: {}", picked(now).description.name, figure_for(*now.device)));
    }
  }

  const scoring::Outcome outcome = type.score(type, gathered, true);
  if (!outcome.device) throw std::runtime_error{fmt::format("no {} was used", type.variant)};
  const AttachedDevice& device = picked(outcome);
  if (common.json) {
    say_json({{"name", device.description.name},
              {"advertised_hz", api::view(device.advertised_hz)},
              {"raw_reports", !device.raw_node.empty()},
              {"polling", api::reading_view(outcome.device)}});
    return done;
  }
  say(fmt::format("\nOverall, {}: {}", device.description.name, figure_for(*outcome.device)));
  if (device.advertised_hz) {
    say(fmt::format("Its USB descriptor advertises {} Hz.", *device.advertised_hz));
  }
  return done;
}

}  // namespace detent::cli
