#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "api/routes/routes.hpp"
#include "api/routes/samples.hpp"
#include "api/views/conclusion_view.hpp"
#include "api/views/reading_views.hpp"
#include "api/views/result_views.hpp"
#include "api/views/views.hpp"
#include "service/hands_on/results.hpp"
#include "service/watch/verdicts.hpp"

namespace detent::api {
namespace {

using service::Progress;
using service::Results;
using service::Session;
using service::Verdicts;

const scoring::TestType& type_in(const Body& body) {
  const auto kind = body.choice<scoring::Kind>("kind");
  std::vector<const scoring::TestType*> of_kind;
  std::vector<std::string_view> variants;
  for (const scoring::TestType& type : scoring::all_test_types()) {
    if (type.kind != kind) continue;
    of_kind.push_back(&type);
    variants.push_back(type.variant);
  }
  if (of_kind.empty()) throw BadRequest{"A check-up is made of other tests. See POST /checkups."};
  return *of_kind[choose("variant", body.text("variant", 100), variants)];
}

Response start_test(Session& session, const Call& call) {
  const Body body{call.body, {"kind", "variant", "device_id", "only_device"}};
  std::optional<service::DeviceId> subject;
  body.update("device_id", subject, [&](auto field) { return body.id(field); });
  const auto started =
      session.start(type_in(body), subject, body.has("only_device") && body.boolean("only_device"));
  return json_response({{"id", started.id},
                        {"hears_device", started.hears_device},
                        {"problems", view(started.problems)}},
                       201);
}

Response add_samples(Session& session, const Call& call) {
  const scoring::TestType& type = session.type(call.ids[0]);
  const Body body{call.body, {"now_ms", "samples", "name"}};
  if (body.has("name")) session.name_controller(call.ids[0], body.text("name", 300));
  const double now = body.number("now_ms", 0, latest_page_ms);
  const Progress progress = session.add_samples(call.ids[0], now, read_samples(body, type));
  return json_response({{"device_id", view(progress.device)},
                        {"readings", readings_view(progress)},
                        {"report_times", report_times(progress)}});
}

Response finish_test(Session& session, Results& results, Verdicts& verdicts, const Call& call) {
  const bool with_motion =
      choose("motion", call.parameter("motion", "false"), names("false", "true")) == 1;
  const Progress finished = session.finish(call.ids[0]);
  const service::WholeResult kept = results.keep(finished, to_text(details_of(finished)));
  Json result = answered_result_view(kept, verdicts.on_faults_of(kept.result.device));
  if (results.is_capture_paused()) result["stored_while_paused"] = true;
  const auto* polling = std::get_if<scoring::PollingResult>(&*finished.outcome.main());
  if (with_motion && polling != nullptr && polling->tracking)
    result["motion"] = motion_view(finished.reports, *polling);
  return json_response(result, 201);
}

Response cancel_test(Session& session, const Call& call) {
  session.cancel(call.ids[0]);
  return {.status = 204};
}

Response list_results(Results& results, const Call& call) {
  service::ResultFilter filter{
      .kind = std::string{name_of(choose<scoring::Kind>("kind", call.parameter("kind", "")))}};
  if (call.query.contains("variant")) filter.variant = call.parameter("variant", "");
  const auto found = results.history_of(filter);
  const auto [average, best] = service::Results::record_of(found);
  return json_response({{"results", list_of(found, summary_view)},
                        {"average", in_full(average)},
                        {"best", in_full(best)}});
}

Response show_result(Results& results, Verdicts& verdicts, const Call& call) {
  const service::TestResult result = results.get(call.ids[0]);
  return json_response(
      answered_result_view(results.whole(result), verdicts.on_faults_of(result.device)));
}

Response delete_result(Results& results, const Call& call) {
  results.remove(call.ids[0]);
  return {.status = 204};
}

Response list_ranks(const Call& /*call*/) {
  Json list = Json::array();
  for (const auto& [name, from_cps, description] : scoring::all_ranks()) {
    list.push_back({{"name", name}, {"from_cps", from_cps}, {"description", description}});
  }
  return json_response(list);
}

// The pages take these numbers from here, so that they cannot differ from the scorers'.
Response show_rules(const Call& /*call*/) {
  return json_response({{"outsized_on_device", scoring::outsized_on_device},
                        {"outsized_in_browser", scoring::outsized_in_browser},
                        {"fewest_releases", scoring::fewest_releases},
                        {"quickest_reaction_ms", scoring::quickest_reaction_ms}});
}

}  // namespace

Routes hands_on_routes(Session& session, Results& results, Verdicts& verdicts) {
  return {
      {"POST", "/tests", with(start_test, session)},
      {"POST", "/tests/{id}/samples", with(add_samples, session)},
      {"POST", "/tests/{id}/finish", with(finish_test, session, results, verdicts)},
      {"DELETE", "/tests/{id}", with(cancel_test, session)},
      {"GET", "/results", with(list_results, results), reads_history},
      {"GET", "/results/{id}", with(show_result, results, verdicts), reads_history},
      {"DELETE", "/results/{id}", with(delete_result, results), reads_history},
      {"GET", "/ranks", list_ranks},
      {"GET", "/test-rules", show_rules},
  };
}

}  // namespace detent::api
