#include <nlohmann/json.hpp>

#include "api/routes/routes.hpp"
#include "api/views/views.hpp"
#include "wear/parts.hpp"

namespace detent::api {
namespace {

using wear::State;

Json judging_view(wear::Part part, const wear::Judging& judging) {
  Json verdicts;
  for (const State state :
       {State::learning, State::healthy, State::noisy, State::worn, State::failing})
    verdicts[std::string{name_of(state)}] = view(wear::usual_verdict(part, state));
  const auto& [noisy, worn, failing] = judging.boundaries;
  return {{"fault", Json::array({judging.fault.one, judging.fault.many})},
          {"test", judging.test},
          {"replaced", judging.replaced},
          {"thresholds",
           {{"noisy", noisy.worsens_above},
            {"worn", worn.worsens_above},
            {"failing", failing.worsens_above}}},
          {"verdicts", verdicts}};
}

Json fault_row_view(const wear::FaultSpec* row) {
  Json json = view(row);
  json["noun"] = row->noun.one.empty() ? Json{} : Json::array({row->noun.one, row->noun.many});
  json["repairable"] = row->is_repairable;
  return json;
}

Response list_parts(const Call& /*call*/) {
  Json list = Json::array();
  for (const wear::PartSpec& spec : wear::all_parts()) {
    list.push_back({{"part", view(spec.part)},
                    {"name", spec.label},
                    {"shape", view(spec.shape)},
                    {"usual_fault", view(wear::usual_fault_of(spec.part))},
                    {"faults", list_of(wear::faults_of(spec.part), fault_row_view)},
                    {"use", Json::array({spec.use.one, spec.use.many})},
                    {"judging", spec.judging ? judging_view(spec.part, *spec.judging) : Json{}}});
  }
  return json_response(list);
}

}  // namespace

Routes part_routes() { return {{"GET", "/parts", list_parts}}; }

}  // namespace detent::api
