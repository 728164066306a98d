#include "wear/faults.hpp"

#include <algorithm>

#include "wear/rate.hpp"

namespace detent::wear {

// A part that everyday use does not judge, and that has rows of its own, has only those.
std::vector<const FaultSpec*> faults_of(Part part) {
  const PartSpec& spec = spec_of(part);
  if (spec.part != part) return {};
  const bool has_shapes_rows =
      spec.judging != nullptr || std::ranges::count(all_faults(), part.name(), &FaultSpec::of) == 0;
  std::vector<const FaultSpec*> rows;
  for (const FaultSpec& row : all_faults()) {
    if (row.of == part.name() || (has_shapes_rows && row.of == name_of(spec.shape)))
      rows.push_back(&row);
  }
  return rows;
}

const FaultSpec* spec_of(Part part, FaultKind fault) {
  const auto rows = faults_of(part);
  const auto found = std::ranges::find(rows, fault, &FaultSpec::fault);
  return found != rows.end() ? *found : nullptr;
}

const FaultSpec* usual_fault_of(Part part) {
  const auto rows = faults_of(part);
  return rows.empty() ? nullptr : rows.front();
}

Health with_findings(Health in_use, std::span<const Finding> findings) {
  Health health = std::move(in_use);
  health.state_in_use = health.state;
  const bool has_only_tests = spec_of(health.part).shape == Shape::stick;
  for (const Finding& found : findings) {
    if (found.part != health.part || found.state < State::healthy ||
        (found.state == State::healthy && !has_only_tests) ||
        spec_of(found.part, found.fault) == nullptr)
      continue;
    health.state = std::max(health.state, found.state);
    health.score = std::min(health.score.value_or(100), found.score);
    if (!is_faulty(found.state)) continue;
    health.findings.push_back(found);
    health.question = Question::none;
  }
  if (health.score) health.score = score_within(health.state, *health.score);
  std::ranges::stable_sort(health.findings, std::greater{}, [](const Finding& found) {
    return std::pair{found.state, -found.score};
  });
  return health;
}

std::vector<FaultInUse> known_faults(const Health& health) {
  std::vector<FaultInUse> faults = health.faults_in_use;
  const bool is_worn = is_faulty(health.findings.empty() ? health.state : health.state_in_use);
  if (const FaultSpec* usual = usual_fault_of(health.part);
      is_worn && faults.empty() && usual != nullptr)
    faults.push_back({usual->fault});
  for (const Finding& found : health.findings) faults.push_back({found.fault, 0, found.controls});
  if (health.question == Question::confirmed) faults.push_back(health.asks_about);
  return faults;
}

Noun noun_for(Part part, std::span<const FaultInUse> faults) {
  const FaultKind kind = faults.empty() ? FaultKind{} : faults.front().kind;
  const Judging* judging = spec_of(part).judging;
  if (judging == nullptr ||
      std::ranges::count(faults, kind, &FaultInUse::kind) != std::ssize(faults))
    return {"fault", "faults"};
  const FaultSpec* row = spec_of(part, kind);
  return row != nullptr && !row->noun.one.empty() ? row->noun : judging->fault;
}

bool repair_can_help(const Health& health) {
  return std::ranges::any_of(known_faults(health), [&health](const FaultInUse& fault) {
    const FaultSpec* spec = spec_of(health.part, fault.kind);
    return spec != nullptr && spec->is_repairable;
  });
}

std::string names_in(const Controls& controls) {
  std::string text;
  for (const Control& control : controls)
    text.append(text.empty() ? "" : ", ").append(control.name);
  return text;
}

}  // namespace detent::wear
