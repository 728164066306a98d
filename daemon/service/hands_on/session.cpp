#include "service/hands_on/session.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "service/runtime/refusal.hpp"

namespace detent::service {
namespace {

using input::AttachedDevice;
using input::DeviceKind;
using scoring::Kind;

bool is_about_buttons(const scoring::TestType& type) {
  return type.kind == Kind::clicks || type.kind == Kind::reaction;
}

bool is_about_keys(const scoring::TestType& type) {
  return type.device == DeviceKind::keyboard && !type.needs_reports;
}

bool is_pointer(const AttachedDevice& device) {
  return !device.description.is_virtual && device.description.kind != DeviceKind::keyboard &&
         device.description.kind != DeviceKind::controller;
}

// Why a test that was finished has no result.
std::string_view why_no_result(const scoring::TestType& type) {
  if (type.kind == Kind::wheel) return "the wheel did not turn by a notch";
  if (type.device == DeviceKind::controller) {
    return "no controller sent anything. Connect one, and press one of its buttons to wake it";
  }
  if (type.kind == Kind::buttons || type.kind == Kind::rollover)
    return "nothing was pressed on this device";
  if (type.kind == Kind::cpi) return "the mouse did not move while its button was held";
  return "its samples do not make a whole test";
}

}  // namespace

Session::Session(EventLoop& loop, const Registry& registry, LiveFeed& feed, KeyChannel& keystrokes,
                 const Environment& environment)
    : loop_{loop},
      registry_{registry},
      environment_{environment},
      silence_{loop.make_timer([this] { end("its page stopped answering"); })} {
  feed.events.listen([this](const EventsArrived& arrived) { on_heard(arrived); });
  keystrokes.listen([this](input::Handle handle, auto typed) { on_keys(handle, typed); });
  feed.on_change_of({Subject::devices, Subject::settings}, [this] { on_devices_changed(); });
}

Session::Started Session::start(const scoring::TestType& type, std::optional<DeviceId> subject,
                                bool is_exclusive) {
  if (subject && registry_.get(*subject).ignored) subject.reset();
  test_.reset();
  Test& test = test_.emplace(Test{.type = type,
                                  .subject = subject,
                                  .is_exclusive = is_exclusive,
                                  .gathered = {.started_at = loop_.now()}});
  if (type.needs_reports) {
    test.lease.emplace(environment_.open_reports, registry_.wanted(), type.device);
    test.lease->keep_only([&](input::Handle device) { return may_take_part(test, device); });
  }
  // In a check-up, the click that has just started it picks the device.
  const bool picks_device = type.kind == Kind::buttons && type.variant == "mouse" && !is_exclusive;
  for (const auto& [handle, click] : latest_clicks_) {
    if (is_about_buttons(type) ||
        (picks_device && loop_.now() - click.at < std::chrono::seconds{1}))
      test.gathered.events[handle].push_back(click);
  }

  std::vector<Problem> problems = survey_devices(test);
  silence_->cancel();
  silence_->start(longest_silence);
  return {++last_id_, test.hears_device, std::move(problems)};
}

std::vector<Problem> Session::survey_devices(Test& test) const {
  const scoring::TestType& type = test.type;
  std::vector<Problem> problems;
  bool misses_a_pointer = false;
  for (const AttachedDevice& device : registry_.attached()) {
    const bool is_heard =
        test.lease
            ? test.lease->holds(device.handle)
            : registry_.capture_status(*registry_.id_of(device.handle)).capture == Capture::live;
    misses_a_pointer = misses_a_pointer || (is_pointer(device) && !is_heard);
    const auto tested = input::in_role(device, type.device);
    if (!tested || device.description.is_virtual) continue;
    const bool may_be_subject = !test.subject || test.subject == registry_.id_of(device.handle);
    if (type.kind == Kind::controller && may_be_subject) test.controllers.push_back(device.handle);
    const bool hears_role = test.lease || tested->access == input::Access::readable;
    if (is_heard && hears_role && may_take_part(test, device.handle)) {
      test.hears_device = true;
      test.hears_subject = test.hears_subject || may_be_subject;
    }
    if (auto problem = testing_problem(*tested, environment_.permit, is_about_keys(type))) {
      problems.push_back(*problem);
    }
  }
  test.gathered.hears_every_pointer = test.hears_device && !misses_a_pointer;

  return problems;
}

Session::Test& Session::find(TestId id) {
  if (id < 1 || id > last_id_) throw NotFound{fmt::format("There is no test {}.", id)};
  if (id < last_id_) throw Conflict{"This test has ended: another one was started."};
  if (!test_) throw Conflict{fmt::format("This test has ended: {}.", ended_because_)};
  return *test_;
}

// A real device takes part by being used. The demo's mice move by themselves, so they take part
// only where nobody has to follow instructions, and only if no other device was chosen.
bool Session::may_take_part(const Test& test, input::Handle device) const {
  if (test.is_exclusive && test.subject != registry_.id_of(device)) return false;
  if (!environment_.is_demo) return true;
  const scoring::TestType& type = test.type;
  return (type.kind == Kind::polling || type.kind == Kind::controller ||
          (type.kind == Kind::wheel && type.variant == "free")) &&
         (!test.subject || test.subject == registry_.id_of(device));
}

void Session::on_heard(const EventsArrived& heard) {
  constexpr std::size_t clicks_remembered = 16;
  if (registry_.get(heard.device).description.is_virtual) return;
  for (const input::Event& event : heard.events) {
    if (input::is_button(event.type)) {
      if (environment_.is_demo) continue;
      latest_clicks_.emplace_back(heard.handle, event);
      if (latest_clicks_.size() > clicks_remembered) latest_clicks_.pop_front();
    }
    if (!test_ || test_->lease || !may_take_part(*test_, heard.handle)) continue;
    std::vector<input::Event>& events = test_->gathered.events[heard.handle];
    if (events.size() < most_samples) events.push_back(event);
  }
}

void Session::on_keys(input::Handle handle, std::span<const input::Keystroke> keystrokes) {
  if (!test_ || !is_about_keys(test_->type) || !may_take_part(*test_, handle)) return;
  std::vector<input::Keystroke>& all = test_->gathered.keystrokes[handle];
  if (all.size() < most_samples) all.insert(all.end(), keystrokes.begin(), keystrokes.end());
}

void Session::on_devices_changed() {
  if (!test_) return;
  // Even where only the browser hears it, a controller that has gone must not pass for a dead one.
  const std::vector<input::Handle>& controllers = test_->controllers;
  if (!controllers.empty() && std::ranges::none_of(controllers, [this](input::Handle one) {
        return registry_.id_of(one).has_value();
      }))
    return end("its controller was disconnected");
  const auto picked = progress(*test_, false).outcome.picked;
  if (!picked || registry_.may_listen(*picked)) return;
  end(registry_.id_of(*picked) ? "Detent was paused" : "its device was unplugged");
}

Progress Session::add_samples(TestId id, double page_now_ms, std::vector<scoring::Sample> samples) {
  Test& test = find(id);
  std::vector<scoring::Sample>& all = test.gathered.samples;
  if (all.size() + samples.size() > most_samples ||
      loop_.now() - test.gathered.started_at > longest_test) {
    end(fmt::format("it went past {} samples or {} minutes", most_samples, longest_test.count()));
    find(id);
  }
  // Each request takes some time to arrive, so the quickest one gives the best offset between the
  // clocks.
  const double offset = input::to_ms(loop_.now().time_since_epoch()) - page_now_ms;
  double& known = test.gathered.page_to_device_ms;
  known = std::exchange(test.has_page_clock, true) ? std::min(known, offset) : offset;

  std::ranges::stable_sort(samples, {}, &scoring::Sample::ms);
  const auto fresh = all.insert(all.end(), samples.begin(), samples.end());
  std::ranges::inplace_merge(all, fresh, {}, &scoring::Sample::ms);

  silence_->cancel();
  silence_->start(longest_silence);
  Progress now = progress(test, false);
  if (now.outcome.picked && test.type.kind == Kind::controller)
    test.controllers = {*now.outcome.picked};
  if (now.outcome.picked && test.type.kind == Kind::polling) {
    const std::vector<input::Report>& reports = test.gathered.reports.at(*now.outcome.picked);
    if (std::exchange(test.picked, now.outcome.picked) != now.outcome.picked) test.reports_sent = 0;
    now.reports = scoring::reports_to_time(
        std::span{reports}.subspan(std::exchange(test.reports_sent, reports.size())));
  }
  return now;
}

void Session::collect_controls(Test& test) const {
  test.lease->collect_into(test.gathered.controls);
  for (auto& [handle, stream] : test.gathered.controls) {
    if (const AttachedDevice* device = registry_.attached(handle))
      stream.declared.name = device->description.name;
  }
}

Progress Session::progress(Test& test, bool is_final) {
  if (test.lease) {
    test.lease->collect_into(test.gathered.reports);
    if (test.type.kind == Kind::controller) collect_controls(test);
    test.lease->keep_only([this](input::Handle device) { return registry_.may_listen(device); });
  }
  test.gathered.now = loop_.now();
  Progress progress{.type = test.type,
                    .outcome = test.type.score(test.type, test.gathered, is_final),
                    .device = test.subject,
                    .at = loop_.now()};
  // What the page saw while the device sent nothing came from another device.
  if (test.is_exclusive && test.hears_device && !progress.outcome.device &&
      test.type.kind != Kind::polling)
    progress.outcome.browser.reset();
  const auto picked = progress.outcome.picked;
  if (const AttachedDevice* device = picked ? registry_.attached(*picked) : nullptr) {
    progress.device = registry_.id_of(*picked);
    progress.advertised_hz = device->advertised_hz;
    progress.has_raw_reports = !device->raw_node.empty();
  }
  if (progress.device && !registry_.all().contains(*progress.device)) progress.device.reset();
  // A device that is heard and sent nothing did not make what the page saw. That does not
  // hold for a controller, which a browser may read by another way.
  progress.is_about_device =
      progress.device && (progress.outcome.device ||
                          (registry_.get(*progress.device).description.kind == test.type.device &&
                           (!test.hears_subject || test.type.kind == Kind::controller)));
  return progress;
}

Progress Session::finish(TestId id) {
  Test& test = find(id);
  Progress last = progress(test, true);
  if (last.outcome.picked && test.type.kind == Kind::polling) {
    last.reports = scoring::reports_to_time(test.gathered.reports.at(*last.outcome.picked));
  }
  end("it is finished");
  if (!last.outcome.main()) {
    throw Conflict{
        fmt::format("This test is incomplete, and so void: {}.", why_no_result(last.type))};
  }
  return last;
}

void Session::cancel(TestId id) {
  find(id);
  end("it was cancelled");
}

void Session::end(std::string reason) {
  test_.reset();
  silence_->cancel();
  ended_because_ = std::move(reason);
}

}  // namespace detent::service
