#include "scoring/hands_off.hpp"

#include <algorithm>
#include <functional>
#include <span>
#include <utility>

namespace detent::scoring {
namespace {

using input::Duration;
using input::MonotonicTime;
using std::chrono::minutes;
using std::chrono::seconds;

// This many different things, one after another within this time, are a person at work. Keys that
// one fault joins come at one instant, and count as one.
constexpr std::size_t actors_of_a_person = 3;
constexpr seconds span_of_a_person{5};
constexpr std::chrono::milliseconds one_instant{25};

// A hand that is still busy does not pause for longer.
constexpr seconds longest_pause_of_a_hand{8};
// A knock or a look at the screen makes fewer.
constexpr std::int64_t occasions_of_a_fault = 3;

Duration share_of(Duration whole, int parts, Duration least, Duration most) {
  return std::clamp<Duration>(whole / parts, least, most);
}

// How many acts at one end of the watch are the owner's. `distances` are from that end, nearest
// first. All that is close to the end is theirs, and so is what follows on without a pause, for a
// while.
std::size_t count_owners_acts(std::span<const Duration> distances, Duration watched) {
  const Duration close = share_of(watched, 30, seconds{10}, minutes{1});
  const Duration furthest = share_of(watched, 10, seconds{25}, minutes{3});
  std::size_t count = 0;
  for (; count < distances.size() && distances[count] <= furthest; ++count) {
    const bool follows_on =
        count > 0 && distances[count] - distances[count - 1] <= longest_pause_of_a_hand;
    if (distances[count] > close && !follows_on) break;
  }
  return count;
}

// Acts that are close together are one occasion.
std::int64_t count_occasions(std::span<const Duration> acts, Duration watched) {
  const Duration apart = share_of(watched, 60, seconds{5}, minutes{1});
  std::int64_t count = 0;
  Duration next = Duration::min();
  for (const Duration at : acts) {
    if (at < next) continue;
    ++count;
    next = at + apart;
  }
  return count;
}

// The acts that are not the owner's, as times since the start. A part that never pauses from the
// start to the end is not excused at either.
std::span<const Duration> without_owners_acts(std::span<const Duration> acts, Duration watched) {
  const auto is_pause = [](Duration a, Duration b) { return b - a > longest_pause_of_a_hand; };
  if (acts.empty() || !(is_pause({}, acts.front()) || is_pause(acts.back(), watched) ||
                        std::ranges::adjacent_find(acts, is_pause) != acts.end()))
    return acts;
  acts = acts.subspan(count_owners_acts(acts, watched));
  std::vector<Duration> from_end(acts.rbegin(), acts.rend());
  for (Duration& at : from_end) at = watched - at;
  return acts.first(acts.size() - count_owners_acts(from_end, watched));
}

}  // namespace

HandsOffScorer::HandsOffScorer(MonotonicTime start, Duration length)
    : start_{start},
      left_at_{start},
      time_to_leave_{share_of(length, 2, shortest_watch, minutes{10})} {}

void HandsOffScorer::on_use(MonotonicTime at) {
  if (at - left_at_ < time_to_leave_) {
    if (at - left_at_ >= shortest_watch) earlier_ = Stretch{left_at_, at};
    left_at_ = std::max(left_at_, at);
  } else {
    returned_at_ = std::min(at, returned_at_.value_or(at));
  }
}

void HandsOffScorer::on_pointer_moved(MonotonicTime at) { on_use(at); }

void HandsOffScorer::on_act(const Actor& actor, MonotonicTime at) {
  if (at < left_at_ || at > returned_at_.value_or(at)) return;
  std::vector<MonotonicTime>& acts = records_[actor].acts;
  if (acts.empty() || at - acts.back() >= seconds{1}) acts.push_back(at);

  if (!latest_.empty() && std::chrono::abs(at - latest_.back().at) <= one_instant) return;
  std::erase_if(latest_, [&](const Act& one) {
    return one.actor == actor || at - one.at > span_of_a_person;
  });
  latest_.push_back({actor, at});
  if (latest_.size() >= actors_of_a_person) on_use(at);
}

void HandsOffScorer::on_down(const Actor& actor, MonotonicTime at) {
  Record& record = records_[actor];
  if (record.down_since) return;
  record.down_since = at;
  on_act(actor, at);
}

void HandsOffScorer::on_up(const Actor& actor, MonotonicTime at) {
  const auto known = records_.find(actor);
  if (known == records_.end()) return;
  const auto since = std::exchange(known->second.down_since, std::nullopt);
  if (since && at - *since >= shortest_watch) known->second.long_holds.push_back({*since, at});
}

void HandsOffScorer::on_gap(input::DeviceId device) {
  for (auto& [actor, record] : records_) {
    if (actor.device == device) record.down_since.reset();
  }
}

std::optional<Stray> HandsOffScorer::judge(const Actor& actor, const Record& record,
                                           Stretch alone) const {
  const Duration watched = alone.to - alone.from;
  // A short lull in the middle of work may be someone who reads, and only scrolls.
  const bool has_left = watched >= time_to_leave_ || alone.from - start_ <= minutes{1};

  Duration held = alone.to - std::max(alone.from, record.down_since.value_or(alone.to));
  for (const Stretch& hold : record.long_holds)
    held = std::max(held, std::min(hold.to, alone.to) - std::max(hold.from, alone.from));
  if (held >= shortest_watch)
    return Stray{actor, has_left ? Stray::Kind::stuck : Stray::Kind::unsure, 1, held};

  std::vector<Duration> acts;
  for (const MonotonicTime at : record.acts) {
    if (at >= alone.from && at <= alone.to) acts.push_back(at - alone.from);
  }
  const std::span<const Duration> strays = without_owners_acts(acts, watched);
  if (strays.empty()) return std::nullopt;
  const bool is_sure = has_left && count_occasions(strays, watched) >= occasions_of_a_fault;
  return Stray{actor, is_sure ? Stray::Kind::by_itself : Stray::Kind::unsure, std::ssize(strays)};
}

HandsOffResult HandsOffScorer::finish(MonotonicTime end) const {
  Stretch alone{left_at_, std::max(left_at_, std::min(end, returned_at_.value_or(end)))};
  // The owner came back early, to stop the watch.
  if (alone.to - alone.from < shortest_watch && earlier_ && end - earlier_->to <= minutes{2})
    alone = {earlier_->from, std::clamp(end, earlier_->from, earlier_->to)};
  HandsOffResult result{alone.to - alone.from};
  if (result.watched < shortest_watch) return result;
  for (const auto& [actor, record] : records_) {
    if (const auto stray = judge(actor, record, alone)) result.strays.push_back(*stray);
  }
  return result;
}

}  // namespace detent::scoring
