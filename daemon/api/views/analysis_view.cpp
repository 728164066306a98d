#include "api/views/analysis_view.hpp"

#include <nlohmann/json.hpp>
#include <utility>

#include "api/views/analysis_text.hpp"
#include "api/views/reading_views.hpp"
#include "api/views/views.hpp"

namespace detent::api {
namespace {

Json analysed_device_view(const service::AnalysedDevice& device) {
  Json parts = Json::array();
  for (const service::AnalysedPart& found : device.parts) {
    Json& part = parts.emplace_back(view(found.health, wear::verdict_for(found.health)));
    part["first_alert_at_use"] = view(found.first_alert_at_use);
    part["first_question_at_use"] = view(found.first_question_at_use);
    part["recovered_at_use"] = view(found.recovered_at_use);
    part["evidence"] = view(found.evidence);
  }
  Json keys = Json::array();
  for (const auto& [key, faults] : device.keys)
    keys.push_back({{"code", key}, {"name", input::key_name(key)}, {"faults", faults}});
  return {{"name", device.name},
          {"health", parts},
          {"keys", keys},
          {"wheel_test", reading_view(device.wheel_test)},
          {"graded", device.is_graded},
          {"polling", reading_view(device.polling)},
          {"cpi", view(device.cpi)},
          {"controller", reading_view(device.controller)},
          {"notes", device.notes}};
}

}  // namespace

Json analysis_view(const service::Analysis& analysis, bool with_motion) {
  Json devices = Json::array();
  for (const service::AnalysedDevice& device : analysis.devices) {
    Json& found = devices.emplace_back(analysed_device_view(device));
    if (with_motion && device.polling && device.polling->tracking)
      found["motion"] = motion_view(device.reports, *device.polling);
  }
  return {{"format", analysis.format},
          {"notes", analysis.notes},
          {"devices", std::move(devices)},
          {"text", analysis_text(analysis)}};
}

}  // namespace detent::api
