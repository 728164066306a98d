#include "tests/bench/typists.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <fstream>
#include <map>

#include "recordings/chatter_faults.hpp"
#include "tests/support/judged.hpp"

namespace detent::bench {

using namespace std::chrono_literals;

std::map<int, Typing> load_typists(const std::filesystem::path& file) {
  std::ifstream rows{file};
  if (std::string header; !std::getline(rows, header))
    throw std::runtime_error{"cannot read " + file.string()};
  std::map<int, Typing> typists;
  int person = 0;
  double down_ms = 0;
  double hold_ms = 0;
  input::KeyCode key = 0;
  for (char comma = 0; rows >> person >> comma >> down_ms >> comma >> hold_ms >> comma >> key;) {
    const auto at = [](double ms) {
      return input::MonotonicTime{std::chrono::round<input::Duration>(ms * 1.0ms)};
    };
    typists[person].push_back({at(down_ms), key, true});
    typists[person].push_back({at(down_ms + hold_ms), key, false});
  }
  if (!rows.eof()) throw std::runtime_error{file.string() + " has a row that is not four numbers"};
  for (auto& [id, typing] : typists) std::ranges::stable_sort(typing, {}, &input::Keystroke::at);
  return typists;
}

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
