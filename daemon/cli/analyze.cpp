#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "api/views/analysis_text.hpp"
#include "api/views/analysis_view.hpp"
#include "cli/commands.hpp"
#include "cli/given_file.hpp"
#include "cli/progress.hpp"
#include "cli/terminal.hpp"
#include "service/runtime/refusal.hpp"
#include "wear/parts.hpp"

namespace detent::cli {
namespace {

std::string as_line(const service::Explanation& one) {
  constexpr std::array outcomes{"counted", "doubtful, so counted only if an alert follows",
                                "not counted"};
  return fmt::format(
      "{:9.3f} s  {}{}{}: {}{}, because {}.", input::to_ms(one.since_start) / 1000, one.device,
      one.device.empty() ? "" : ", ",
      one.key != 0 ? "Key " + input::key_name(one.key) : std::string{wear::spec_of(one.part).label},
      outcomes.at(static_cast<std::size_t>(one.outcome)),
      one.count > 1 ? fmt::format(" with {} before it", one.count - 1) : "",
      wear::explanation_of(one.reason));
}

// Explanations are printed as they come, so that a long recording takes no more memory.
service::Analysis analyse(GivenFile& file, std::FILE* explain_to, service::WheelTest test) try {
  if (explain_to != nullptr) {
    const auto print = [explain_to](const auto& one) {
      fmt::print(explain_to, "{}\n", as_line(one));
    };
    return service::analyse(file.stream(), file.title(), {.on_explanation = print}, test);
  }
  constexpr std::int64_t megabyte = 1'000'000;
  const std::string whole = file.size() > 0 ? fmt::format(" of {}", file.size() / megabyte) : "";
  Progress progress{"Waiting for the recording"};
  return service::analyse(file.stream(), file.title(), {[&](std::int64_t bytes) {
                            progress.set(fmt::format("Read {}{} MB", bytes / megabyte, whole));
                          }},
                          test);
} catch (const service::Unreadable& error) {
  file.fail(error.what());
}

}  // namespace

int analyze(const CommonOptions& common, const std::string& file, bool explain,
            bool is_wheel_test) {
  GivenFile given{file};
  std::FILE* const beside_result = common.json ? stderr : stdout;
  const auto ungraded = common.json ? service::WheelTest::measured : service::WheelTest::left_out;
  const service::Analysis analysis = analyse(given, explain ? beside_result : nullptr,
                                             is_wheel_test ? service::WheelTest::graded : ungraded);
  common.json ? say_json(api::analysis_view(analysis)) : say(api::analysis_text(analysis));
  return done;
}

}  // namespace detent::cli
