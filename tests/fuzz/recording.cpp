// Every recording format, and the analysis behind them. tests/cases and tests/recorded seed it.

#include <nlohmann/json.hpp>
#include <sstream>

#include "api/views/analysis_view.hpp"
#include "service/runtime/refusal.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace detent;
  const std::string text{data, data + size};
  try {
    std::istringstream stream{text};
    const service::Analysis analysis = service::analyse(stream, "");
    // Writing the answer takes several times as long as the analysis, so one input in eight gets
    // one.
    if (size % 8 == 0) api::to_text(api::analysis_view(analysis));
  } catch (const service::Unreadable& /*with_its_cause*/) {
  }
  return 0;
}
