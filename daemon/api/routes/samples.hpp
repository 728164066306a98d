#pragma once

#include "api/body.hpp"
#include "scoring/types.hpp"

namespace detent::api {

// A page's clock starts when it loads. This limit is over thirty years.
inline constexpr double latest_page_ms = 1e12;

// The body's `samples`. Throws a BadRequest that names the sample and what is wrong with it.
std::vector<scoring::Sample> read_samples(const Body& body, const scoring::TestType& type);

}  // namespace detent::api
