#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// Each returns the exit status, or throws an error whose message names the cause.
namespace detent::cli {

inline constexpr int done = 0;
inline constexpr int failed = 1;
inline constexpr int wrong_usage = 2;

struct CommonOptions {
  std::string data_dir;
  bool json = false;
  std::string log_level;
};

struct RunOptions {
  std::optional<std::uint16_t> port;
  bool no_browser = false;
  bool no_tray = false;
  bool demo = false;
  std::string demo_year;  // a database that has it, so that tests need not simulate it each time
};

struct PermitOptions {
  std::string model;
  bool undo = false;
  bool yes = false;
  bool repair = false;
  bool refresh = false;
};

struct RepairOptions {
  std::string action;  // "on", "off", or empty to ask
  std::string device;
  std::string file;  // to try it on
  std::string strength;
  std::vector<std::string> parts;
  std::vector<std::string> keys;
  std::optional<int> hold_ms;  // 0 leaves it to Detent
  std::optional<int> drag_hold_ms;
  std::vector<std::string> switched_off;  // keys or parts
  std::vector<std::string> switched_on;
};

struct PollOptions {
  std::string kind = "mouse";
  int seconds = 10;
};

struct ExportOptions {
  std::string file;
  std::string table;  // as CSV
  bool events = false;
  std::string device;
};

int run(const CommonOptions& common, const RunOptions& options);
int start(const CommonOptions& common, bool no_browser);
int open_dashboard(const CommonOptions& common, const RunOptions& options);
int quit(const CommonOptions& common, bool is_demo);
int status(const CommonOptions& common);
int devices(const CommonOptions& common);
int doctor(const CommonOptions& common);
int write_bug_report(const CommonOptions& common, const std::string& file,
                     const std::string& device);
int permit(const CommonOptions& common, const PermitOptions& options);
int repair_mouse(const CommonOptions& common, const RepairOptions& options);
int poll(const CommonOptions& common, const PollOptions& options);
int analyze(const CommonOptions& common, const std::string& file, bool explain, bool is_wheel_test);
int export_history(const CommonOptions& common, const ExportOptions& options);
int import_history(const CommonOptions& common, const std::string& file);
int backup(const CommonOptions& common, const std::string& file);

}  // namespace detent::cli
