#pragma once

#include <span>

#include "api/message.hpp"
#include "service/history/records.hpp"
#include "wear/verdict.hpp"

namespace detent::api {

// A whole result with its `answer`. That is worked out from its findings each time, so its next
// step follows what has been done since. `known` is as in `scoring/sheet.hpp`.
Json answered_result_view(const service::WholeResult& whole, std::span<const wear::Verdict> known);

}  // namespace detent::api
