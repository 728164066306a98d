#include "service/watch/relief.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <functional>
#include <optional>

#include "input/text.hpp"
#include "wear/faults.hpp"
#include "wear/parts.hpp"

namespace detent::service {
namespace {

// Enough to tell a repair that stops most faults from one that stops few.
constexpr std::int64_t faults_in_a_round = 40;

wear::Part part_of_row(const RepairStatus::Part& row) {
  return repair::key_in(row.sender) ? wear::Part::keys : repair::part_for(row.sender);
}

std::int64_t stopped_for(const RepairStatus& status, wear::Part part,
                         std::int64_t RepairStatus::Part::*count = &RepairStatus::Part::dropped) {
  std::int64_t stopped = 0;
  for (const RepairStatus::Part& row : status.parts)
    stopped += part_of_row(row) == part ? row.*count : 0;
  return stopped;
}

bool is_on_for(const RepairStatus& status, wear::Part part) {
  return std::ranges::any_of(status.parts, [part](const RepairStatus::Part& row) {
    return row.tuning.is_in_use() && part_of_row(row) == part;
  });
}

// Each key that has the fault must be repaired. With no key named, any row of the part will do.
bool hides(const RepairStatus& status, wear::Part part, const wear::FaultInUse& fault) {
  const wear::FaultSpec* spec = wear::spec_of(part, fault.kind);
  const auto is_hidden = [&](std::optional<int> key) {
    return std::ranges::any_of(status.parts, [&](const RepairStatus::Part& row) {
      const bool is_filtered = row.tuning.is_in_use() && spec != nullptr && spec->is_repairable;
      return part_of_row(row) == part && (!key || repair::key_in(row.sender) == key) &&
             (is_filtered || row.tuning.is_switched_off);
    });
  };
  if (fault.keys.empty()) return is_hidden(std::nullopt);
  // Of a pair of keys, only the one that comes unasked is filtered.
  return spec != nullptr && spec->is_about_pairs
             ? std::ranges::any_of(fault.keys, is_hidden, &wear::Control::code)
             : std::ranges::all_of(fault.keys, is_hidden, &wear::Control::code);
}

}  // namespace

Relief::Relief(EventLoop& loop, const Registry& registry, Repairs& repairs, LiveFeed& feed,
               const Environment& environment)
    : registry_{registry},
      repairs_{repairs},
      feed_{feed},
      environment_{environment},
      update_{loop.make_timer([this] { update(); })} {
  for (const auto& [id, device] : registry.all()) {
    for (const RepairStatus::Part& row : repairs.status(id).parts)
      rounds_[{id, part_of_row(row)}].stopped_before += row.dropped;
  }
  feed.counted.listen(std::bind_front(&Relief::on_counted, this));
  feed.on_change_of({Subject::repair}, [this] { update_->start({}); });
}

void Relief::on_counted(DeviceId device, wear::Part part, const wear::Counts& counts) {
  if (counts.all.faults == 0 || !is_repaired(device, part)) return;
  Round& round = rounds_[{device, part}];
  round.faults += counts.all.faults;
  if (round.faults >= faults_in_a_round) update_->start({});
}

void Relief::update() {
  // A repair that is turned on again counts from nothing.
  const auto is_off = [this](const auto& entry) {
    return !repairs_.status(entry.first.first).since;
  };

  std::erase_if(rounds_, is_off);

  for (auto& [place, round] : rounds_) {
    const auto& [device, part] = place;
    if (round.faults < faults_in_a_round || !registry_.all().contains(device)) continue;
    repairs_.collect();
    const std::int64_t stopped = stopped_for(repairs_.status(device), part);
    const bool is_overwhelmed = 2 * (stopped - round.stopped_before) < round.faults;
    if (std::exchange(round, {stopped, 0, is_overwhelmed}).was_overwhelmed == is_overwhelmed)
      continue;
    feed_.changes.publish(Subject::health);
    if (is_overwhelmed && !registry_.get(device).muted) {
      environment_.tell(
          fmt::format("{}: repair cannot keep up", registry_.get(device).name()),
          fmt::format(
              "Most faults of the {} now get through. Make repair stronger, or fix it for good.",
              input::lower_case(wear::spec_of(part).label)));
    }
  }
}

bool Relief::is_repaired(DeviceId device, wear::Part part) const {
  const RepairStatus status = repairs_.status(device);
  return status.state == RepairState::working && is_on_for(status, part);
}

bool Relief::is_overwhelmed(DeviceId device, wear::Part part) const {
  const auto round = rounds_.find({device, part});
  return round != rounds_.end() && round->second.was_overwhelmed;
}

std::string Relief::words_for(DeviceId device, const wear::Health& health) const {
  if (!health.needs_fixing() || is_overwhelmed(device, health.part)) return "";
  const RepairStatus status = repairs_.status(device);
  const bool is_at_work =
      status.state != RepairState::failed && !status.is_paused && !status.is_ignored;
  const bool hides_all = std::ranges::all_of(wear::known_faults(health), [&](const auto& fault) {
    return hides(status, health.part, fault);
  });
  if (!is_at_work || !is_on_for(status, health.part) || !hides_all) return "";
  std::string state{wear::plain_name(health.state, health.question)};
  state[0] = static_cast<char>(std::toupper(state[0]));
  const std::int64_t stopped = stopped_for(status, health.part, &RepairStatus::Part::dropped_today);
  if (stopped == 0 || wear::spec_of(health.part).judging == nullptr)
    return state + ", and repaired.";
  const wear::Noun noun = wear::noun_for(health.part, wear::known_faults(health));
  return fmt::format("{}, and repaired: {} stopped today.", state, wear::counted(stopped, noun));
}

}  // namespace detent::service
