#include "tests/bench/typists.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "recordings/chatter_faults.hpp"
#include "tests/support/judged.hpp"

namespace detent::bench {

using namespace std::chrono_literals;

void print_typists(const std::filesystem::path& file) {
  const std::map<int, Typing> typists = load_typists(file);
  std::int64_t presses = 0;
  std::vector<std::string> alerted;
  for (const auto& [person, typing] : typists) {
    test::Judged keys{wear::Part::keys};
    presses += keys.type(typing).health().lifetime.uses;
    if (!keys.first_alert_at) continue;
    alerted.push_back(fmt::format("{} ({})", person, keys.worst_keys()));
  }
  fmt::print("\n| {} typists, {} presses | Who gets an alert |\n| --- | --- |\n", typists.size(),
             presses);
  fmt::print("| As they typed | {} |\n", fmt::join(alerted, ", "));

  constexpr input::KeyCode e = 18;
  for (const recordings::DoublePress shape :
       {recordings::DoublePress{60ms, 15ms, 55ms}, recordings::DoublePress{20ms, 60ms, 25ms}}) {
    const auto caught = std::ranges::count_if(typists, [&](const auto& typist) {
      recordings::Dice dice{static_cast<std::uint64_t>(typist.first)};
      return test::Judged{wear::Part::keys}
          .type(recordings::with_double_presses(typist.second, e, shape, 0.2, dice))
          .first_alert_at.has_value();
    });
    fmt::print("| E does {}/{}/{} ms on one press in five (simulated) | {} of them |\n",
               shape.first / 1ms, shape.gap / 1ms, shape.second / 1ms, caught);
  }
}

}  // namespace detent::bench
