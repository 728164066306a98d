#pragma once

#include <vector>

#include "store/sqlite.hpp"

namespace detent::store {

struct KeptFinding {
  wear::Finding finding;
  std::string line;  // of a check-up's step, whose findings count only once they are on a sheet
  // Everyday use of the part since then, until it has shown the fault to be gone.
  wear::Tally use_since;
  std::int64_t uses_up_since = 0;
  bool is_over = false;
};

// Those that count for the device, oldest first.
std::vector<KeptFinding> findings_on_device(Database& db, DeviceId device);

std::vector<KeptFinding> findings_in_result(Database& db, std::int64_t result);

// Of one that is stored already, only the use since can grow. It does nothing if the result is
// gone.
void save_finding(Database& db, const KeptFinding& kept);

}  // namespace detent::store
