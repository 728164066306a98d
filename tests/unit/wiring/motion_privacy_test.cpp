#include <gmock/gmock.h>

#include <string>

#include "api/views/reading_views.hpp"
#include "tests/support/requests.hpp"

namespace detent::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class MotionPrivacy : public testing::Test, public ApiComputer {};

// The test's mouse sends 4 counts to the right and 3 upwards in every millisecond.
TEST_F(MotionPrivacy, OnlyThePageThatTookTheTestGetsTheMotion) {
  const service::TestId test =
      call("POST", "/tests", R"({"kind": "polling", "variant": "mouse"})")["id"];
  loop.advance(2s);
  const service::Progress finished = services->session.finish(test);
  const Json motion = api::motion_view(
      finished.reports, std::get<scoring::PollingResult>(finished.outcome.device.value()));
  ASSERT_EQ(motion["x"].size(), 2000);
  ASSERT_THAT(motion.dump(), HasSubstr("-3,-3,-3"));

  const Json result = take("polling", "mouse", Timeline{});
  EXPECT_EQ(result["readings"]["device"]["tracking"],
            (Json{{"top_speed", 5}, {"lost_track", 0}, {"jumps", 0}}));
  for (const std::string& text :
       {result.dump(), text_from("/results/" + result["id"].dump()), text_from("/export"),
        text_from("/devices/1/events"), text_from("/devices/1/bug-report"),
        db().value<std::string>("SELECT details FROM test_results")}) {
    for (const char* trace : {"-3,", "4,4,4", "report_us", "speeds", "\"motion\""})
      EXPECT_THAT(text, Not(HasSubstr(trace)));
  }
  EXPECT_EQ(rows_in("events"), 0);
}

}  // namespace
}  // namespace detent::test
