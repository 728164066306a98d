#pragma once

#include "cli/data_folder.hpp"
#include "http/client.hpp"

namespace detent::cli {

// Calls a route below /api/v1: through the daemon when it runs, and on the database itself when
// not. Returns the answer's body, and throws with the daemon's own words when it refuses.
std::string ask(const DataFolder& folder, const std::string& method, const std::string& route,
                const http::Streams& streams = {}, const std::string& body = "");

// Finds a device by its id or name. If none is given, it takes the only mouse that has been used.
std::string device_id(const DataFolder& folder, const std::string& given);

}  // namespace detent::cli
