#pragma once

#include "service/hands_on/session.hpp"
#include "service/watch/facts.hpp"

namespace detent::service {

// The finished tests that are kept.
class Results {
 public:
  static constexpr std::size_t attempts_shown = 20;

  Results(History& history, EventLoop& loop, Registry& registry, Facts& facts)
      : history_{history}, loop_{loop}, registry_{registry}, facts_{facts} {}

  // `details` is the whole result as the API shows it.
  WholeResult keep(const Progress& finished, const std::string& details);

  struct NewSheet {
    input::DeviceKind kind{};
    std::optional<DeviceId> device;
    bool is_from_device = false;
    std::vector<wear::Finding> findings;
    bool keeps_measurements = false;       // since no step's own result puts them on a trend
    std::optional<std::int64_t> replaces;  // a sheet of the same check-up, which is deleted
  };
  // `make_details` is called once the device's state has taken in the findings.
  WholeResult keep_sheet(const NewSheet& sheet, const std::function<std::string()>& make_details);
  // All else stays as it is, also its time.
  void change_details(const TestResult& result, const std::string& details) {
    facts_.store({result, details});
  }
  // One test's history. It has the check-up's steps only where the filter can mean nothing else.
  [[nodiscard]] std::vector<TestResult> history_of(const ResultFilter& filter);
  [[nodiscard]] std::vector<TestResult> list(const ResultFilter& filter) {
    return history_.results(filter);
  }
  [[nodiscard]] WholeResult whole(const TestResult& result) { return history_.whole(result); }
  // A test that the user takes is stored even then.
  [[nodiscard]] bool is_capture_paused() const { return registry_.is_paused(); }
  // These throw NotFound.
  [[nodiscard]] TestResult get(std::int64_t id);
  void remove(std::int64_t id);

  // Unverified results, lower bounds and results with no verdict count for neither figure.
  struct Record {
    std::optional<double> average;  // of the latest `attempts_shown`
    std::optional<double> best;
  };
  static Record record_of(const std::vector<TestResult>& newest_first);

 private:
  History& history_;
  EventLoop& loop_;
  Registry& registry_;
  Facts& facts_;
};

}  // namespace detent::service
