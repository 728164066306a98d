#pragma once

#include "service/hands_on/session.hpp"

namespace detent::service {

// The finished tests that are kept.
class Results {
 public:
  static constexpr std::size_t attempts_shown = 20;

  Results(History& history, EventLoop& loop, Journal& journal, Registry& registry,
          const LiveFeed& feed);

  // `details` is the whole result as the API shows it.
  TestResult keep(const Progress& finished, const std::string& details);

  struct NewSheet {
    input::DeviceKind kind{};
    std::optional<DeviceId> device;
    bool is_from_device = false;
    std::vector<wear::Finding> findings;
    std::optional<std::int64_t> replaces;  // a sheet of the same check-up, which is deleted
  };
  // `make_details` is called once the device's state has taken in the findings.
  TestResult keep_sheet(const NewSheet& sheet, const std::function<std::string()>& make_details);
  [[nodiscard]] std::vector<TestResult> list(const ResultFilter& filter) {
    return history_.results(filter);
  }
  [[nodiscard]] std::string details(const TestResult& result) { return history_.details(result); }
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
  void publish_findings(const TestResult& result, std::vector<wear::Finding> findings) const;

  History& history_;
  EventLoop& loop_;
  Journal& journal_;
  Registry& registry_;
  const LiveFeed& feed_;
};

}  // namespace detent::service
