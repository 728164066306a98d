#pragma once

#include "api/message.hpp"

namespace detent::cli {

// The id, name and repair of each of the API's devices that has repair on.
api::Json repairs_in(const api::Json& devices);

bool has_failed_repair(const api::Json& repairs);

void say_repairs(const api::Json& repairs);

}  // namespace detent::cli
