// What the first release stored and exported.

#include <gmock/gmock.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "store/open.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/judged.hpp"
#include "tests/support/requests.hpp"

namespace detent::test {
namespace {

TEST(Upgrade, FormatOneKeepsTheEvidenceAndWhatTheDetectorsHadLearnt) {
  const Scratch scratch;
  std::filesystem::copy_file(test::case_path("../databases/1.db"), scratch.database());
  store::Database{scratch.database()}.run(
      "UPDATE judges SET habit_1 = 0.1, habit_2 = 1, failing_evidence = 2.5 WHERE part = 'wheel'");
  store::Database db = store::open_database(scratch.database());
  const wear::JudgeMemory stored = store::load_judges(db, 1).at(wear::Part::wheel);
  const wear::JudgeMemory restored =
      Judged{wear::Part::wheel, stored}.wear.memory(wear::Part::wheel);
  EXPECT_EQ(restored.detector_state, "0.1 1 0 0 1 0 0 0 0");
  EXPECT_EQ(restored.crossings[2].evidence, 2.5);
}

// Whether all that is given is still there. Later versions add fields and rows.
testing::AssertionResult has_all_of(const nlohmann::json& given, const nlohmann::json& written) {
  if (!given.is_structured() || given.type() != written.type())
    return given == written ? testing::AssertionSuccess()
                            : testing::AssertionFailure() << given << " became " << written;
  for (const auto& entry : given.items()) {
    const auto is_it = [&entry](const nlohmann::json& row) {
      return bool{has_all_of(entry.value(), row)};
    };
    if (given.is_array() && std::ranges::none_of(written, is_it))
      return testing::AssertionFailure() << "lost " << entry.value().dump().substr(0, 500);
    if (given.is_array()) continue;
    if (auto same = has_all_of(entry.value(), written.value(entry.key(), nlohmann::json{})); !same)
      return same << " in " << entry.key();
  }
  return testing::AssertionSuccess();
}

nlohmann::json export_in(const char* name) {
  return nlohmann::json::parse(std::ifstream{test::case_path(name)});
}

TEST(Upgrade, AVersionOneExportIsReadWhole) {
  auto given = export_in("../fuzz/seeds/archive/simulated.txt");
  ApiComputer computer{{}};
  computer.services->journal.set_retention({.hourly_counts = std::nullopt});
  computer.call("POST", "/import", given.dump());
  const auto written = nlohmann::json::parse(computer.get("/export").dump());
  // An import chooses the alerts' ids anew, and a browser's clean switch test now has no verdict.
  auto& device = given["devices"].at(0);
  for (auto& alert : device["alerts"]) alert.erase("id");
  for (auto& source : device["sources"]) {
    auto& rows = source["counts"].get_ref<nlohmann::json::array_t&>();
    std::erase_if(rows, [](const auto& row) { return row["uses"] == 0; });
  }
  for (const char* converted : {"state", "advice"})
    given["results"].at(0)["readings"]["browser"].erase(converted);
  EXPECT_TRUE(has_all_of(device, written["devices"].at(0)));
  EXPECT_TRUE(has_all_of(given["results"], written["results"]));
  EXPECT_EQ(written["results"].at(0)["has_verdict"], false);
}

}  // namespace
}  // namespace detent::test
