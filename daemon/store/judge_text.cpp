#include "store/judge_text.hpp"
#include "wear/parts.hpp"

#include <fmt/format.h>
#include <sstream>

namespace detent::store {
namespace {

constexpr double largest_figure = 1e12;

}  // namespace

std::string pack_kinds(const wear::JudgeMemory& memory) {
  std::map<wear::FaultKind, std::pair<std::string, wear::DetectorState>> lines;
  for (const auto& [cause, weight] : memory.blame)
    lines[cause.kind].first += fmt::format(" {} {} {}", cause.key, cause.other_key, weight);
  for (const auto& [kind, state] : memory.kind_states) lines[kind].second = state;
  std::string packed;
  for (const auto& [kind, line] : lines)
    packed += fmt::format("{}{}|{}\n", kind.name(), line.first, line.second);
  return packed;
}

void unpack_kinds(const std::string& packed, wear::JudgeMemory& memory) {
  std::istringstream lines{packed};
  for (std::string line; std::getline(lines, line);) {
    const std::size_t bar = line.find('|');
    const std::string name = line.substr(0, line.find_first_of(" |"));
    const auto kind = wear::FaultKind::named(name);
    if (!kind || bar == std::string::npos) continue;
    if (bar + 1 < line.size()) memory.kind_states[*kind] = line.substr(bar + 1);
    wear::StateReader numbers{line.substr(name.size(), bar - name.size())};
    const auto take_key = [&numbers] {
      return static_cast<input::KeyCode>(numbers.take_whole(input::key_codes - 1));
    };
    while (numbers.has_more()) {
      const wear::Cause cause{*kind, take_key(), take_key()};
      if (const double weight = numbers.take(largest_figure); weight > 0)
        memory.blame[cause] = weight;
    }
  }
}

std::string pack_judge(const wear::JudgeMemory& memory) {
  std::vector<double> figures{memory.recent_uses, memory.recent_faults,
                              static_cast<double>(memory.doubtful_faults),
                              static_cast<double>(memory.recoveries)};
  for (const auto& [evidence, tally] : memory.crossings) {
    figures.insert(figures.end(),
                   {evidence, static_cast<double>(tally.uses), static_cast<double>(tally.faults)});
  }
  return fmt::format("{}|{}|{}\n{}", name_of(memory.state), wear::state_from(figures),
                     memory.detector_state, pack_kinds(memory));
}

wear::JudgeMemory without_suspects(wear::Part part, wear::JudgeMemory memory) {
  if (wear::spec_of(part).shape != wear::Shape::keys) return memory;
  memory.detector_state.clear();
  memory.kind_states.clear();
  if (!wear::is_faulty(memory.state)) memory.blame.clear();
  return memory;
}

wear::JudgeMemory unpack_judge(const std::string& packed) {
  std::istringstream text{packed};
  std::string state_name;
  std::string figures;
  std::string kinds;
  wear::JudgeMemory memory;
  std::getline(text, state_name, '|');
  std::getline(text, figures, '|');
  std::getline(text, memory.detector_state);
  std::getline(text, kinds, '\0');
  unpack_kinds(kinds, memory);
  memory.state = std::max(wear::State::learning,
                          from_name<wear::State>(state_name).value_or(wear::State::learning));

  wear::StateReader numbers{figures};
  const auto take = [&numbers] { return numbers.take(largest_figure); };
  const auto take_count = [&take] { return static_cast<std::int64_t>(take()); };
  memory.recent_uses = std::max(take(), memory.state == wear::State::learning ? 0.0 : 1.0);
  memory.recent_faults = take();
  memory.doubtful_faults = take_count();
  memory.recoveries = numbers.take_whole(1'000'000);
  for (wear::Crossing& crossing : memory.crossings)
    crossing = {take(), {take_count(), take_count()}};
  return memory;
}

}  // namespace detent::store
