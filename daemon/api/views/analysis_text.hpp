#pragma once

#include "service/analysis/analysis.hpp"

namespace detent::api {

// What `detent analyze` prints, and the Analyze page copies.
std::string analysis_text(const service::Analysis& analysis);

// "worn, score 62"
std::string state_and_score(const wear::Health& health);

// "down 24 down 8 [up] 30 down", with the milliseconds between and the false events in brackets.
std::string evidence_line(const wear::Evidence& evidence);

}  // namespace detent::api
