#include <CLI/CLI.hpp>
#include <clocale>
#include <functional>

#include "cli/commands.hpp"
#include "cli/logging.hpp"
#include "input/text.hpp"
#include "platform/keyboard_layout.hpp"
#include "platform/system.hpp"

namespace detent::cli {
namespace {

class CommandLine {
 public:
  CommandLine() {
    app_.set_version_flag("--version", "detent " DETENT_VERSION);
    app_.require_subcommand(0, 1);
    app_.footer("With no command, detent runs. Exit status: 0 done, 1 failed, 2 wrong usage.");
    add_common_options(app_);
    add_run_options(app_);
    add_run_options(add("run", "Watch the devices and serve the dashboard", command_));

    add("start", "Run, and come back after a crash", [this] {
      return start(common_, run_.no_browser);
    }).add_flag("--no-browser", run_.no_browser, "Do not open the dashboard");
    CLI::App& show = add("open", "Open the dashboard in a browser, signed in",
                         [this] { return open_dashboard(common_, run_); });
    show.add_flag("--no-browser", run_.no_browser, "Only print the link");
    show.add_flag("--demo", run_.demo, "The demo's dashboard, even if Detent runs too");
    add("quit", "Stop the running Detent", [this] {
      return quit(common_, run_.demo);
    }).add_flag("--demo", run_.demo, "Stop the demo, even if Detent runs too");
    add("status", "Show each device's health", [this] { return status(common_); });
    add("devices", "List what is plugged in", [this] { return devices(common_); });
    CLI::App& examine = add("doctor", "Say why a mouse cannot be read, and how to fix it", [this] {
      return report_->count() > 0 ? write_bug_report(common_, file_, device_) : doctor(common_);
    });
    report_ = examine.add_option("--report", file_, "Show a bug report, and save it to this file")
                  ->expected(0, 1)
                  ->type_name("[FILE]");
    examine.add_option("--device", device_, "Report on this device alone, by its id or name")
        ->needs(report_);

    CLI::App& grant = add("permit", "Grant access to mice, or opt in a keyboard",
                          [this] { return permit(common_, permit_); });
    grant.add_option("model", permit_.model, "Also a device that can type, such as 046d:b034");
    grant.add_flag("--undo", permit_.undo, "Take back one model's access, or with none named, all");
    grant.add_flag("-y,--yes", permit_.yes, "Consent without being asked");
    grant.add_flag("--repair", permit_.repair, "Also allow the virtual devices that repair needs");
    grant.add_flag("--refresh", permit_.refresh, "Only apply the rules that are installed already")
        ->excludes("model", "--undo", "--repair");

    CLI::App& mend = add("repair", "Filter out false ticks, clicks and key presses",
                         [this] { return repair_mouse(common_, repair_); });
    auto* action = mend.add_option("action", repair_.action, "With none, say where it is on")
                       ->check(CLI::IsMember({"on", "off"}));
    mend.add_option("device", repair_.device, "The device's id, name or model");
    mend.add_option("--try", repair_.file, "Print a recording as repair would deliver it")
        ->excludes(action);
    mend.add_option("--strength", repair_.strength,
                    "How readily ticks and presses are dropped; at first normal")
        ->check(CLI::IsMember({"gentle", "normal", "strong"}));
    mend.add_option("--part", repair_.parts, "Repair this part of a mouse, whatever its state")
        ->allow_extra_args(false);
    mend.add_option("--key", repair_.keys, "Repair this key, such as E or Space")
        ->allow_extra_args(false);
    mend.add_option("--off", repair_.switched_off, "Switch this key, button or wheel off")
        ->type_name("KEY")
        ->allow_extra_args(false);
    mend.add_option("--on", repair_.switched_on, "Switch it back on")
        ->type_name("KEY")
        ->allow_extra_args(false);
    mend.add_option("--hold", repair_.hold_ms, "Their releases wait this many ms; 0 tunes that")
        ->check(CLI::Range(0, 300));
    mend.add_option("--drag-hold", repair_.drag_hold_ms, "The same after a drag or a long press")
        ->check(CLI::Range(0, 300));

    CLI::App& rate =
        add("poll", "Measure a device's polling rate", [this] { return poll(common_, poll_); });
    rate.add_option("kind", poll_.kind, "What to measure")
        ->check(CLI::IsMember({"mouse", "keyboard", "controller"}));
    rate.add_option("--seconds", poll_.seconds, "For how long")
        ->check(CLI::Range(1, 60))
        ->capture_default_str();

    CLI::App& judge = add("analyze", "Judge a recording",
                          [this] { return analyze(common_, file_, explain_, is_wheel_test_); });
    judge.add_option("file", file_, "A log from Detent or another tool; - for standard input")
        ->required();
    judge.add_flag("--explain", explain_, "Say why each suspect was or was not counted");
    judge.add_flag("--wheel-test", is_wheel_test_,
                   "The recording is a deliberate wheel test, so grade it");

    CLI::App& save = add("export", "Write the history as JSON",
                         [this] { return export_history(common_, export_); });
    save.add_option("file,-o,--output", export_.file, "Where to, if not standard output");
    auto* events = save.add_flag("--events", export_.events,
                                 "A mouse's recent events instead, as a recording");
    save.add_option("--device", export_.device, "That mouse's id or name")->needs(events);
    save.add_option("--csv", export_.table, "A table for a spreadsheet instead")
        ->check(CLI::IsMember({"trends", "results"}))
        ->excludes(events);
    add("import", "Merge an export or a backup into the history",
        [this] { return import_history(common_, file_); })
        .add_option("file", file_, "What export or backup wrote, or - for standard input")
        ->required();
    add("backup", "Copy the database, even while Detent runs", [this] {
      return backup(common_, file_);
    }).add_option("file", file_, "Where to, if not the data folder");
  }

  int execute(int argc, char** argv) {
    try {
      app_.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
      return app_.exit(error) == 0 ? done : wrong_usage;
    }
    if (!common_.log_level.empty()) set_log_level(common_.log_level);
    return command_();
  }

 private:
  CLI::App& add(const char* name, const char* summary, const std::function<int()>& command) {
    CLI::App& added = *app_.add_subcommand(name, summary);
    added.footer("");
    added.callback([this, command] { command_ = command; });
    add_common_options(added);
    return added;
  }

  void add_common_options(CLI::App& command) {
    command.add_option("--data-dir", common_.data_dir, "Where the history and the token are kept");
    command.add_flag("--json", common_.json, "Print JSON");
    command.add_option("--log-level", common_.log_level, "How much to log; no level logs a key")
        ->check(CLI::IsMember({"debug", "info", "warn", "error"}));
  }

  void add_run_options(CLI::App& command) {
    command.add_option("--port", run_.port, "Listen on this port; 0 takes any free one")
        ->check(CLI::Range(0, 65535));
    command.add_flag("--no-tray", run_.no_tray, "Show no tray icon");
    command.add_flag("--no-browser", run_.no_browser, "Do not open the dashboard");
    command.add_flag("--demo", run_.demo, "Show simulated devices, in a throwaway database");
    command.add_option("--demo-year", run_.demo_year)->needs("--demo")->group("");
  }

  CLI::App app_{"Detent warns you when a scroll wheel, a switch or a key wears out.", "detent"};
  CommonOptions common_;
  RunOptions run_;
  PermitOptions permit_;
  RepairOptions repair_;
  PollOptions poll_;
  ExportOptions export_;
  CLI::Option* report_ = nullptr;
  std::string device_;
  std::string file_;
  bool explain_ = false;
  bool is_wheel_test_ = false;
  std::function<int()> command_ = [this] { return run(common_, run_); };
};

}  // namespace
}  // namespace detent::cli

int main(int argc, char** argv) try {
  detent::platform::prepare_streams();
  detent::cli::set_up_logging();
  std::setlocale(LC_TIME, "");
  detent::input::set_key_labels(detent::platform::key_labels());
  return detent::cli::CommandLine{}.execute(argc, argv);
} catch (const std::exception& error) {
  detent::platform::report_failure(detent::input::printable(error.what()));
  return detent::cli::failed;
}
