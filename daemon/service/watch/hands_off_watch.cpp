#include "service/watch/hands_off_watch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "input/text.hpp"
#include "scoring/controller.hpp"
#include "scoring/findings.hpp"
#include "service/runtime/refusal.hpp"
#include "wear/parts.hpp"
#include "wear/verdict.hpp"

namespace detent::service {
namespace {

using scoring::Stray;

constexpr std::chrono::seconds between_looks_with_hands_off{2};
// Sleep stops one clock or the timers, whichever the system has.
constexpr std::chrono::seconds shortest_sleep{15};
constexpr wear::FaultKind acts_by_itself{"by_itself"};

double minutes_in(input::Duration time) { return input::to_ms(time) / 60'000; }

std::string length_in_words(input::Duration time) {
  using namespace std::chrono;
  if (time < 55s) return wear::counted(round<seconds>(time).count(), {"second", "seconds"});
  if (time < 2h) return wear::counted(round<minutes>(time).count(), {"minute", "minutes"});
  return wear::counted(round<hours>(time).count(), {"hour", "hours"});
}

std::string name_of_control(wear::Part part, std::uint16_t code) {
  if (part == wear::Part::keys) return input::key_name(code);
  return input::is_axis(code) ? "D-pad" : scoring::name_of_button(code);
}

// `strays` are of one part and one kind.
wear::Finding finding_of(const std::vector<Stray>& strays, input::Duration watched) {
  const Stray& first = strays.front();
  std::int64_t times = 0;
  wear::Controls controls;
  for (const Stray& one : strays) {
    times += one.times;
    if (const auto code = one.actor.code) {
      controls.push_back({*code, name_of_control(one.actor.part, *code)});
    }
  }
  const bool is_constant = static_cast<double>(times) >= std::max(10.0, minutes_in(watched));
  wear::Finding found =
      scoring::scored(first.actor.part, acts_by_itself, is_constant ? 40 : 65,
                      fmt::format("that happened {} times in {}, with nobody touching it", times,
                                  length_in_words(watched)));
  if (first.kind == Stray::Kind::stuck) {
    found = scoring::broken(first.actor.part, wear::FaultKind::stuck);
    found.detail =
        fmt::format("that lasted for {}, with nobody touching it", length_in_words(first.held_for));
  }
  found.controls = std::move(controls);
  return found;
}

// It names no key, because the owner may have pressed it.
std::string doubt_about(wear::Part part, const std::string& device_name) {
  const wear::PartSpec& spec = wear::spec_of(part);
  const std::string what = spec.shape == wear::Shape::keys ? "A key"
                           : spec.shape == wear::Shape::other
                               ? "A button"
                               : "The " + input::lower_case(spec.label);
  return fmt::format("{} on your {} did something, but too seldom to be sure that it was a fault.",
                     what, device_name);
}

}  // namespace

HandsOffWatch::HandsOffWatch(History& history, EventLoop& loop, const Registry& registry,
                             Monitoring& monitoring, Facts& facts, const Alerts& alerts,
                             LiveFeed& feed, KeyChannel& keystrokes, const Environment& environment,
                             Describe describe)
    : history_{history},
      loop_{loop},
      registry_{registry},
      monitoring_{monitoring},
      facts_{facts},
      alerts_{alerts},
      feed_{feed},
      environment_{environment},
      describe_{std::move(describe)},
      input_{registry, feed, keystrokes, environment},
      timer_{loop.make_timer([this] { go_on(); })} {
  feed.on_change_of({Subject::settings}, [this] {
    if (running_ && registry_.is_paused() && !paused_at_) paused_at_ = loop_.now();
  });
}

void HandsOffWatch::start(std::chrono::minutes length) {
  if (running_) throw Conflict{"A hands-off watch is running already. Stop that one first."};
  if (registry_.is_paused()) throw Conflict{"Detent is paused. Resume it first."};
  monitoring_.catch_up();
  input_.begin(scorer_.emplace(loop_.now(), length));
  input_.collect(loop_.now());
  if (!input_.is_reading()) {
    input_.end();
    throw Conflict{"Detent cannot read any device. Plug one in, and see what the overview says."};
  }
  running_ = Watch{loop_.utc_now(), length};
  ends_at_ = loop_.now() + length;
  paused_at_.reset();
  looked_at_ = loop_.now();
  looked_at_utc_ = loop_.utc_now();
  timer_->start(between_looks_with_hands_off);
  feed_.changes.publish(Subject::results);
}

void HandsOffWatch::go_on() {
  if (!scorer_) return;
  const input::MonotonicTime now = loop_.now();
  if (paused_at_) return finish(Ending::paused, *paused_at_);
  if (std::max(now - looked_at_, loop_.utc_now() - looked_at_utc_) > shortest_sleep)
    return finish(Ending::slept, looked_at_);
  looked_at_ = now;
  looked_at_utc_ = loop_.utc_now();
  if (now >= ends_at_) return finish(Ending::time_up, ends_at_);
  monitoring_.catch_up();
  input_.collect(now);
  if (scorer_->returned_at()) return finish(Ending::used, now);
  timer_->start(std::min<input::Duration>(between_looks_with_hands_off, ends_at_ - now));
}

void HandsOffWatch::finish(Ending ending, input::MonotonicTime at) {
  if (!running_ || !scorer_) return;
  timer_->cancel();
  monitoring_.catch_up();
  input_.collect(at);
  input_.end();
  const scoring::HandsOffResult result = scorer_->finish(paused_at_.value_or(at));
  scorer_.reset();

  Watch watch = *std::move(running_);
  running_.reset();
  watch.watched = result.watched;
  const bool was_cut_off = ending == Ending::paused || ending == Ending::slept;
  const bool is_whole = result.watched >= scoring::HandsOffScorer::shortest_watch &&
                        !(was_cut_off && 2 * result.watched < watch.length);
  watch.outcome = is_whole ? Outcome::clean : Outcome::no_verdict;
  const std::int64_t sent_before = alerts_.notifications_sent();
  for (const DeviceId device : input_.devices()) {
    if (!registry_.all().contains(device)) continue;
    // One that has been unplugged meanwhile is not clean for having sent nothing.
    judge(device, result, is_whole && input_.was_always_read(device), watch);
  }
  watch.summary = summary_of(watch, ending);
  // An alert that has just been shown says the same.
  if (ending != Ending::stopped && alerts_.notifications_sent() == sent_before) notify(watch);
  finished_ = std::move(watch);
  feed_.changes.publish(Subject::results);
}

// A fault that comes once an hour is not gone for having been quiet for a minute.
bool HandsOffWatch::is_long_enough_to_undo(const wear::Finding& earlier, input::Duration watched) {
  if (earlier.origin != wear::Origin::watch) return false;
  const std::vector<TestResult> results = history_.results({.id = earlier.result});
  return !results.empty() && minutes_in(watched) >= 0.8 * results.front().value.value_or(0);
}

void HandsOffWatch::judge(DeviceId device, const scoring::HandsOffResult& result, bool is_whole,
                          Watch& watch) {
  const std::string& name = registry_.get(device).name();
  std::map<std::pair<wear::Part, Stray::Kind>, std::vector<Stray>> groups;
  for (const Stray& stray : result.strays) {
    if (stray.actor.device == device) groups[{stray.actor.part, stray.kind}].push_back(stray);
  }

  std::vector<wear::Finding> findings;
  for (const auto& [group, strays] : groups) {
    const auto& [part, kind] = group;
    const bool is_sure = kind != Stray::Kind::unsure;
    const wear::Finding found = finding_of(strays, result.watched);
    const wear::FaultSpec* row = wear::spec_of(part, found.fault);
    if (row == nullptr) continue;
    const wear::Health health = wear::with_findings({.part = part}, {&found, 1});
    watch.seen.push_back({device, part, row, is_sure,
                          is_sure ? wear::verdict_for(health, {.device_name = name}).sentence
                                  : doubt_about(part, name)});
    watch.outcome = std::max(watch.outcome, is_sure ? Outcome::faults : Outcome::unsure);
    if (is_sure) findings.push_back(found);
  }
  if (findings.empty() && !(is_whole && groups.empty())) return;

  for (const wear::Health& health : facts_.health(device)) {
    const bool has_acted = std::ranges::any_of(
        groups, [&health](const auto& group) { return group.first.first == health.part; });
    for (const wear::Finding& earlier : health.findings) {
      if (is_whole && !has_acted && is_long_enough_to_undo(earlier, result.watched))
        findings.push_back({earlier.part, earlier.fault});
    }
  }

  for (wear::Finding& found : findings) found.origin = wear::Origin::watch;
  WholeResult whole{{.device = device,
                     .kind = "hands_off",
                     .variant = "watch",
                     .source = Source::device,
                     .at = loop_.utc_now(),
                     .value = minutes_in(result.watched),
                     .is_about_device = true},
                    describe_(findings)};
  for (const wear::Finding& found : findings) whole.findings.push_back({found});
  facts_.take_in(whole);
  facts_.store(whole);
}

std::string HandsOffWatch::summary_of(const Watch& watch, Ending ending) {
  std::string text;
  for (const Seen& seen : watch.seen) text += seen.sentence + " ";
  if (watch.outcome == Outcome::clean)
    text = fmt::format("Nothing happened by itself in {}. ", length_in_words(watch.watched));
  if (watch.outcome == Outcome::no_verdict)
    text = "Detent could not watch for long enough to tell. ";

  if (ending == Ending::used) {
    text +=
        "The watch ended early, because the pointer moved or several things were pressed. "
        "If that was not you, a device acts by itself.";
  } else if (ending == Ending::paused) {
    text += "The watch ended early, because the screen was locked or Detent was paused.";
  } else if (ending == Ending::slept) {
    text += "The watch ended early, because the computer went to sleep.";
  } else if (watch.outcome == Outcome::no_verdict) {
    text += "It needs at least half a minute in which nobody uses the computer.";
  }
  return std::string{input::trimmed(text)};
}

void HandsOffWatch::notify(const Watch& watch) const {
  if (environment_.notifier == nullptr) return;
  const auto open = [this] { environment_.open_page("help/itself"); };
  environment_.notifier->show(
      {"The hands-off watch is over", watch.summary, {{"See the result", loop_.posting(open)}}},
      [](bool /*shown*/) {});
}

}  // namespace detent::service
