#pragma once

#include "scoring/line.hpp"
#include "scoring/types.hpp"

namespace detent::scoring {

// The lines of a check-up's sheet that this test fills in. Most tests fill in none.
std::vector<Line> lines_from(const TestType& type, const Outcome& outcome);

// What a finished test found. A check-up's step has nothing here: its findings are on its lines,
// and count once they are on a sheet.
Findings findings_from(const TestType& type, const Outcome& outcome);

}  // namespace detent::scoring
