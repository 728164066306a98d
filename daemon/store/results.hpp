#pragma once

#include "input/time.hpp"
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

  // These are read from the result's details when it is loaded, and are not stored apart.
  bool has_verdict = true;  // a quick screen has a value and no verdict
  bool is_lower_bound = false;
  std::optional<double> typing_peak_hz;
  std::optional<double> typing_sustained_hz;
};

// What is not given matches any result.
struct ResultFilter {
  std::optional<std::string> kind;
  std::optional<std::string> variant;
  std::optional<DeviceId> device;
  std::optional<std::int64_t> id;
};

// Fills in the fields that are read from the details.
void read_details(Database& db, TestResult& result, const std::string& details);

// Newest first.
std::vector<TestResult> load_results(Database& db, const ResultFilter& filter);
struct StickTest {
  std::int64_t id = 0;
  input::UtcTime at;
  std::optional<double> score;
  std::optional<double> offset;
};

// The controller tests in which this stick had a verdict.
std::vector<StickTest> stick_tests(Database& db, DeviceId device, wear::Part stick);

// The findings of the device's tests and check-ups, oldest first.
std::vector<wear::Finding> load_findings(Database& db, DeviceId device);

std::string result_details(Database& db, std::int64_t id);

void add_result(Database& db, const TestResult& result, const std::string& details);
void delete_result(Database& db, std::int64_t id);
void delete_all_results(Database& db);

}  // namespace detent::store
