#pragma once

#include "api/message.hpp"
#include "scoring/sheet.hpp"
#include "service/history/records.hpp"

namespace detent::api {

// The lines that were stored with a check-up's step. Throws BadRequest if they are damaged.
std::vector<scoring::Line> lines_in(const Json& readings);

// A whole result with its `answer`. That is worked out each time, so its next step follows what has
// been done since. `known` is as in `scoring/sheet.hpp`.
Json answered_result_view(const service::TestResult& result, const Json& details,
                          std::span<const wear::Verdict> known);

}  // namespace detent::api
