#pragma once

#include "cli/data_folder.hpp"
#include "service/runtime/environment.hpp"

namespace detent::cli {

service::SystemDetails look_around(const DataFolder& folder, bool is_demo);

}  // namespace detent::cli
