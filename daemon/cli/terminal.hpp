#pragma once

#include <string>
#include <vector>

#include "api/message.hpp"
#include "cli/data_folder.hpp"

namespace detent::cli {

// A line on standard output, at once even into a pipe. It never throws: a daemon outlives its
// terminal.
void say(std::string_view line);

void say_json(const api::Json& json);

// Asks on standard error, and reads the answer from standard input.
bool is_answered_yes(std::string_view question);

// A `Problem` as the API gives it.
void say_problem(const api::Json& problem);

// In aligned columns, the first row being the heading.
void say_table(const std::vector<std::vector<std::string>>& rows);

// Prints the link, and passes it to a browser unless told not to.
void offer_dashboard(const DataFolder& folder, int port, std::string_view code, bool no_browser,
                     bool json);

// One of the API's names as words: "no access".
std::string words(const api::Json& name);

}  // namespace detent::cli
