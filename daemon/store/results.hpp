#pragma once

#include "input/time.hpp"
#include "store/findings.hpp"
#include "store/sqlite.hpp"
#include "wear/health.hpp"

namespace detent::store {

enum class Source : std::uint8_t { device, browser };
constexpr auto names_of(Source /*tag*/) { return names("device", "browser"); }

struct TestResult {
  std::int64_t id = 0;
  std::optional<DeviceId> device;
  std::string kind;
  std::string variant;
  Source source{};
  input::UtcTime at;
  std::optional<double> value;
  bool is_verified = true;

  bool is_about_device = false;  // so its findings count for that device
  bool has_verdict = true;       // a quick screen has a value and no verdict
  bool is_lower_bound = false;
  std::optional<double> typing_peak_hz;
  std::optional<double> typing_sustained_hz;
  std::string untested;  // what it left out: "triggers, buttons"
};

struct WholeResult {
  TestResult result;
  std::string details;  // its readings and plot as the API shows them. Nothing is judged by these
  std::vector<KeptFinding> findings;
};

// What is not given matches any result.
struct ResultFilter {
  std::optional<std::string> kind;
  std::optional<std::string> variant;
  std::optional<DeviceId> device;
  std::optional<std::int64_t> id;
};

// Newest first.
std::vector<TestResult> load_results(Database& db, const ResultFilter& filter);
WholeResult whole_result(Database& db, const TestResult& result);

// Also gives the findings the result's id.
// One that is there already gets only the new details.
void add_result(Database& db, const WholeResult& whole);
void delete_result(Database& db, std::int64_t id);
void delete_all_results(Database& db);

}  // namespace detent::store
