#include "service/watch/stutter_watch.hpp"

#include <fmt/format.h>

#include <utility>

#include "service/runtime/refusal.hpp"
#include "wear/interruption.hpp"
#include "wear/parts.hpp"

namespace detent::service {
namespace {

// A reader's buffer holds eight seconds at 8,000 Hz.
constexpr std::chrono::seconds between_collections{2};
constexpr std::chrono::milliseconds longest_step_of_motion{25};
constexpr std::chrono::seconds least_telling_motion{5};

// Empty for a mouse that was hardly moved.
std::string words_for_count(const StutterWatch::Count& count) {
  const auto times = [](std::int64_t n) { return n == 1 ? "once" : fmt::format("{} times", n); };
  std::string words;
  if (count.freezes > 0) {
    words = fmt::format("{} {}, for up to {:.0f} ms",
                        count.possible_lifts == count.freezes ? "froze or was lifted" : "froze",
                        times(count.freezes), input::to_ms(count.longest_freeze));
  } else if (count.moved_for >= least_telling_motion) {
    words = "had no freezes";
  }
  if (count.drop_outs == 0) return words;
  return fmt::format("{}{}dropped out {}", words, words.empty() ? "" : ", and ",
                     times(count.drop_outs));
}

}  // namespace

StutterWatch::StutterWatch(EventLoop& loop, const Registry& registry, LiveFeed& feed,
                           const Environment& environment)
    : loop_{loop},
      registry_{registry},
      feed_{feed},
      environment_{environment},
      timer_{loop.make_timer([this] { go_on(); })} {
  feed.interrupted.listen([this](DeviceId device, const wear::Fault& fault) {
    if (running_ && running_->counts.contains(device) && fault.reason == wear::Reason::dropped_off)
      ++running_->counts[device].drop_outs;
  });
}

void StutterWatch::start(std::optional<DeviceId> subject, std::chrono::minutes length) {
  if (subject) std::ignore = registry_.get(*subject);
  if (running_) throw Conflict{"Detent is watching for stutter already. Stop that watch first."};
  if (!environment_.may_sample_rates) {
    throw Conflict{
        "This system gives a mouse's every report only to the window in front, so Detent cannot "
        "watch in the background. Take the polling test instead."};
  }
  if (registry_.is_paused()) throw Conflict{"Detent is paused. Resume it first."};
  open_mice(subject);
  if (mice_.empty()) {
    throw Conflict{fmt::format("Detent cannot read {}. Plug it in, and see what the overview says.",
                               subject ? "this device as a mouse" : "any mouse")};
  }
  running_ = Watch{subject, loop_.utc_now(), length};
  ends_at_ = loop_.now() + length;
  go_on();
  feed_.changes.publish(Subject::results);
}

// A mouse that drops out comes back with a new handle.
void StutterWatch::open_mice(std::optional<DeviceId> subject) {
  for (const input::AttachedDevice& device : registry_.wanted()) {
    const DeviceId id = *registry_.id_of(device.handle);
    const auto mouse = input::in_role(device, input::DeviceKind::mouse);
    if (!mouse || !input::can_wear(device.description) || subject.value_or(id) != id ||
        mice_.contains(device.handle))
      continue;
    if (auto reader = environment_.open_reports(*mouse))
      mice_.emplace(device.handle, Mouse{id, std::move(reader)});
  }
}

void StutterWatch::collect() {
  std::erase_if(mice_, [this](const auto& entry) {
    const auto known = registry_.all().find(entry.second.device);
    return registry_.is_paused() || known == registry_.all().end() || known->second.ignored ||
           known->second.retired;
  });
  for (auto& [handle, mouse] : mice_) {
    Count& count = running_->counts[mouse.device];
    const std::vector<input::Report> reports = mouse.reader->take();
    for (const input::Report& report : reports) {
      const input::Duration step = report.at - std::exchange(mouse.moved_at, report.at);
      if (step < longest_step_of_motion) count.moved_for += step;
      on_freeze(mouse.device, mouse.finder.on_report(report));
    }
    if (reports.empty()) on_freeze(mouse.device, mouse.finder.finish());
  }
  std::erase_if(mice_, [this](const auto& entry) { return !registry_.may_listen(entry.first); });
}

void StutterWatch::on_freeze(DeviceId device, const std::optional<scoring::Freeze>& freeze) {
  if (!freeze) return;
  Count& count = running_->counts[device];
  ++count.freezes;
  if (freeze->may_be_lift) ++count.possible_lifts;
  count.longest_freeze = std::max(count.longest_freeze, freeze->length);
  feed_.interrupted.publish(device, wear::interruption(wear::Reason::froze, freeze->began,
                                                       freeze->length, freeze->may_be_lift));
}

void StutterWatch::go_on() {
  if (!running_) return;
  if (loop_.now() >= ends_at_) {
    stop();
    return notify(finished_.front());
  }
  collect();
  open_mice(running_->subject);
  timer_->start(std::min<input::Duration>(between_collections, time_left()));
}

void StutterWatch::stop() {
  if (!running_) return;
  collect();
  mice_.clear();
  timer_->cancel();
  running_->length -=
      std::max(std::chrono::minutes{0}, std::chrono::floor<std::chrono::minutes>(time_left()));
  finished_.insert(finished_.begin(), *std::exchange(running_, {}));
  finished_.resize(std::min<std::size_t>(finished_.size(), 2));
  feed_.changes.publish(Subject::results);
}

std::string StutterWatch::summary_of(const Watch& watch) const {
  std::string text;
  for (const auto& [device, count] : watch.counts) {
    const std::string words = words_for_count(count);
    if (!words.empty() && registry_.all().contains(device))
      text += fmt::format("{}Your {} {}.", text.empty() ? "" : " ", registry_.get(device).name(),
                          words);
  }
  return text.empty() ? "The mouse has moved too little to tell." : text;
}

void StutterWatch::notify(const Watch& watch) const {
  if (environment_.notifier == nullptr) return;
  const auto open = [this] { environment_.open_page("tests/polling"); };
  environment_.notifier->show(
      {fmt::format("Detent watched for stutter for {}",
                   wear::counted(watch.length.count(), {"minute", "minutes"})),
       summary_of(watch),
       {{"See the result", [&loop = loop_, open] { loop.post(open); }}}},
      [](bool /*shown*/) {});
}

}  // namespace detent::service
