// What the first release stored and exported.

#include <gmock/gmock.h>

#include <fstream>
#include <nlohmann/json.hpp>
#include <set>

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
  EXPECT_EQ(restored.detector_state, "0.1 1 0 0 1 0");
  EXPECT_EQ(restored.crossings[2].evidence, 2.5);
}

// Without what an import chooses anew: the alerts' ids, the counts' order and an empty source.
// And without what version 2 added.
nlohmann::json in_order(nlohmann::json device) {
  for (const char* added : {"repaired_since", "repairs", "decisions"}) device.erase(added);
  for (auto& judge : device["judges"]) judge.erase("detector_state");
  for (auto& note : device["notes"]) note.erase("judge_before");
  for (auto& alert : device["alerts"]) alert.erase("id");
  std::map<std::string, std::set<nlohmann::json>> sources;
  for (const auto& source : device["sources"]) {
    for (const auto& row : source["counts"]) {
      if (row["uses"] != 0) sources[source["id"]].insert(row);
    }
  }
  device["sources"] = sources;
  return device;
}

TEST(Upgrade, AVersionOneExportIsReadAndWrittenUnchanged) {
  const auto given =
      nlohmann::json::parse(std::ifstream{test::case_path("../fuzz/seeds/archive/simulated.txt")});
  ApiComputer computer{{}};
  computer.services->journal.set_retention({.hourly_counts = std::nullopt});
  computer.call("POST", "/import", given.dump());
  const auto written = nlohmann::json::parse(computer.get("/export").dump());
  EXPECT_EQ(in_order(written["devices"].at(0)), in_order(given["devices"].at(0)));
  EXPECT_EQ(written["results"], given["results"]);
}

}  // namespace
}  // namespace detent::test
