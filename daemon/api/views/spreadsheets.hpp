#pragma once

#include <string>

#include "service/history/history.hpp"

// CSV for spreadsheets: with a byte order mark, so that Excel takes it for UTF-8, and with no cell
// that one would run as a formula.
#include "api/message.hpp"

namespace detent::api {

// A row for each day of each part.
void write_trends(service::History& history, std::ostream& text);
void write_results(service::History& history, std::ostream& text);

// A row for each check-up, which is given as the API shows its result.
std::string checkups_table(const std::vector<Json>& checkups);

}  // namespace detent::api
