#pragma once

#include "api/message.hpp"
#include "service/hands_on/results.hpp"

// The JSON of a running test and of a stored result.
namespace detent::api {

std::vector<double> report_times(const service::Progress& progress);
Json readings_view(const service::Progress& progress);

// What is stored with a result.
Json details_of(const service::Progress& finished);
std::string watch_details(const std::vector<wear::Finding>& findings);
Json sheet_details(const Json& sheet, const std::vector<wear::Finding>& findings);

Json in_full(std::optional<double> value);
// For where a controller was seen resting, outside any test.
std::string rest_details(const scoring::ControllerResult& reading,
                         const std::vector<wear::Finding>& findings);

Json summary_view(const service::TestResult& result);
Json result_view(const service::TestResult& result, const Json& details);

}  // namespace detent::api
