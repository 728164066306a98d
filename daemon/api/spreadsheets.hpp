#pragma once

#include <string>

#include "store/sqlite.hpp"

// CSV for spreadsheets: with a byte order mark, so that Excel takes it for UTF-8, and with no cell
// that one would run as a formula.

namespace detent::api {

// A row for each day of each part.
std::string trends_csv(store::Database& db);
std::string results_csv(store::Database& db);

}  // namespace detent::api
