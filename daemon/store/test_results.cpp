#include "store/test_results.hpp"

namespace detent::store {

std::vector<TestScore> test_scores(Database& db, DeviceId device, std::string_view kind) {
  std::vector<TestScore> scores;
  Rows rows = db.query("SELECT id, at, value FROM test_results WHERE device_id = ? AND kind = ?",
                       device, kind);
  while (rows.next()) {
    TestScore& score = scores.emplace_back();
    rows.read(score.id, score.at, score.value);
  }
  return scores;
}

}  // namespace detent::store
