#pragma once

#include <optional>
#include <string>

#include "platform/about_system.hpp"
#include "platform/autostart.hpp"
#include "platform/glance.hpp"
#include "platform/notifier.hpp"
#include "platform/permit_dialog.hpp"
#include "platform/relay.hpp"
#include "platform/report_reader.hpp"

namespace detent::service {

// What the user can paste into a terminal, wherever the program and its data folder are.
struct Commands {
  std::string open = "detent open";
  std::string start = "detent start";
  std::string doctor = "detent doctor";
  std::string analyze = "detent analyze";
};

// What a bug report tells besides what the services know.
struct SystemDetails {
  platform::AboutSystem about;
  std::vector<input::AttachedDevice> attached;
  std::vector<std::string> log;  // the latest lines
};

// What the services need of the system, or of the demo in its place.
struct Environment {
  platform::Notifier* notifier = nullptr;  // may be null
  platform::OpenReports open_reports;
  std::string permit;  // the command that grants access
  bool is_demo = false;
  std::optional<std::string> recovery;  // what was done about a damaged database at this start
  // False where repair needs no consent on this computer, so that a file cannot turn it on.
  bool may_import_repairs = true;
  bool may_sample_rates = true;              // false where reading motion needs a window in front
  platform::Autostart* autostart = nullptr;  // may be null
  std::function<bool()> may_relay = [] { return false; };
  std::function<std::unique_ptr<platform::Relay>(const platform::RelayRequest&)> start_relay;
  std::string relay_warning;
  std::string key_relay_warning;
  bool is_relay_a_hook = false;
  std::function<bool()> has_permit_dialog = [] { return false; };
  std::function<platform::PermitPoll(const platform::PermitWish&)> start_permit;
  std::string consent_to_keys;
  std::string consent_to_repair;
  Commands commands;
  // Shows one of the dashboard's pages in a browser: "alerts/3".
  std::function<void(const std::string&)> open_page = [](const auto& /*page*/) {};
  // Deletes what lies beside the database: logs, backups and damaged copies.
  std::function<void()> erase_files = [] {};
  // Makes the data folder again, with all but the database, after it was deleted. It is called off
  // the loop, and throws std::runtime_error.
  std::function<void()> restore_folder = [] {};
  // The backups and exports that Detent wrote outside the data folder, and that are still there.
  std::function<std::vector<std::string>()> copies_elsewhere = [] {
    return std::vector<std::string>{};
  };
  // It is called off the loop.
  std::function<SystemDetails()> system_details = [] { return SystemDetails{}; };
  // Either may be empty.
  std::function<std::optional<input::Controls>(const input::AttachedDevice&)> look_at_controls;
  std::function<platform::BatteryReader(const input::AttachedDevice&)> find_battery;

  // A plain notification, where there can be one.
  void tell(const std::string& title, const std::string& body) const {
    if (notifier != nullptr) notifier->show({title, body}, [](bool /*shown*/) {});
  }
};

}  // namespace detent::service
