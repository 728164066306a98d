#include "service/watch/part_record.hpp"

#include <algorithm>
#include <map>

#include "wear/faults.hpp"
#include "wear/parts.hpp"
#include "wear/rate.hpp"

namespace detent::service {
namespace {

bool is_disproved(const wear::Finding& found, const wear::Counts& use_since) {
  const auto needed = wear::spec_of(found.part, found.fault)->disproving_uses;
  const auto& [all, up] = use_since;
  if (!needed || all.uses < *needed) return false;
  const wear::PartSpec& spec = wear::spec_of(found.part);
  // A wheel may be dead in only one direction.
  if (found.fault == wear::FaultKind::dead)
    return spec.shape != wear::Shape::wheel || std::min(up.uses, all.uses - up.uses) >= *needed;
  return spec.judging == nullptr ||
         wear::rate_of(all).value < spec.judging->boundaries[0].worsens_above;
}

}  // namespace

void PartRecord::add(const wear::Finding& found) {
  if (found.state >= wear::State::healthy) found_.push_back({found});
}

bool PartRecord::delete_result(std::int64_t result) {
  return std::erase_if(found_,
                       [result](const Followed& one) { return one.finding.result == result; }) > 0;
}

void PartRecord::add_fix(const Note& fix) { fixes_.push_back(fix); }

bool PartRecord::add_use_since_faults(const wear::Counts& counts, input::UtcTime began) {
  bool has_ended_one = false;
  for (auto& [finding, use_since, is_over] : found_) {
    if (is_over || !wear::is_faulty(finding.state) || finding.at > began) continue;
    use_since += counts;
    is_over = is_disproved(finding, use_since);
    has_ended_one = has_ended_one || is_over;
  }
  return has_ended_one;
}

// The store counts the same, but the next step must not wait for a query.
bool PartRecord::add_use_since_fix(wear::Tally tally) {
  if (fixes_.empty() || fixes_.back().after.uses >= wear::uses_followed_after_fix) return false;
  Note& fix = fixes_.back();
  const wear::Effect before = wear::effect_of_fix(fix.before, fix.after);
  fix.after += tally;
  return wear::effect_of_fix(fix.before, fix.after) != before ||
         fix.after.uses >= wear::uses_followed_after_fix;
}

void PartRecord::end_faults_before(input::UtcTime time) {
  for (Followed& one : found_) one.is_over = one.is_over || one.finding.at < time;
}

std::vector<wear::Finding> PartRecord::standing() const {
  std::map<wear::FaultKind, const Followed*> latest;
  for (const Followed& one : found_) {
    const Followed*& known = latest[one.finding.fault];
    const bool cannot_undo = known != nullptr && known->finding.is_from_device &&
                             !one.finding.is_from_device && !wear::is_faulty(one.finding.state);
    if (!cannot_undo) known = &one;
  }
  std::vector<wear::Finding> faults;
  for (const auto& [fault, one] : latest) {
    const bool is_replaced = std::ranges::any_of(fixes_, [at = one->finding.at](const Note& fix) {
      return fix.kind == NoteKind::replaced && fix.at >= at;
    });
    if (wear::is_faulty(one->finding.state) && !one->is_over && !is_replaced)
      faults.push_back(one->finding);
  }
  return faults;
}

}  // namespace detent::service
