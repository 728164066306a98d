#pragma once

#include "input/time.hpp"
#include "store/sqlite.hpp"

namespace detent::store {

struct TestScore {
  std::int64_t id = 0;
  input::UtcTime at;
  std::optional<double> value;
};

std::vector<TestScore> test_scores(Database& db, DeviceId device, std::string_view kind);

}  // namespace detent::store
