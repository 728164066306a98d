// Which device took part in a test, and which of its events and of the page's go to the scorer.

#include "scoring/types.hpp"

#include <algorithm>
#include <cmath>

#include "repair/filter.hpp"
#include "scoring/checkup_steps.hpp"
#include "scoring/controller_lines.hpp"
#include "scoring/ruler.hpp"
#include "scoring/wheel_scorer.hpp"

namespace detent::scoring {
namespace {

using input::DeviceKind;
using input::EventType;
using input::Report;
using input::ReportKind;

// How much later than the device a page may see a press, and by how much the two clocks may differ.
constexpr double longest_delay_ms = 150;
constexpr double clock_error_ms = 10;

double ms_of(input::MonotonicTime time) { return input::to_ms(time.time_since_epoch()); }

std::vector<double> times_of(const Gathered& gathered, SampleType type) {
  std::vector<double> times;
  for (const Sample& sample : gathered.samples) {
    if (sample.type == type) times.push_back(sample.ms);
  }
  return times;
}

template <class Item>
std::optional<input::Handle> most_used(const std::map<input::Handle, std::vector<Item>>& streams,
                                       auto is_use) {
  // A running test asks ten times a second, and mostly there is no rival to count against.
  if (streams.size() == 1 && std::ranges::any_of(streams.begin()->second, is_use))
    return streams.begin()->first;
  std::optional<input::Handle> picked;
  std::ptrdiff_t most = 0;
  for (const auto& [handle, items] : streams) {
    if (const auto uses = std::ranges::count_if(items, is_use); uses > most) {
      most = uses;
      picked = handle;
    }
  }
  return picked;
}

std::optional<WheelResult> score_wheel_events(std::span<const input::Event> events,
                                              const Gathered& gathered, bool is_final, int stages) {
  WheelScorer test{WheelScorer::Source::device, is_final, stages};
  auto event = events.begin();
  for (const Sample& sample : gathered.samples) {
    if (sample.type != SampleType::stage) continue;
    const double began = sample.ms + gathered.page_to_device_ms;
    for (; event != events.end() && ms_of(event->at) < began; ++event) test.on_event(*event);
    test.begin_stage(static_cast<int>(sample.value), began);
  }
  for (; event != events.end(); ++event) test.on_event(*event);
  return test.finish();
}

Outcome score_wheel_test(const TestType& type, const Gathered& gathered, bool is_final) {
  const int stages = goes_down_and_up(type) ? 2 : guided_stages;
  Outcome outcome{.browser = score_wheel_samples(gathered.samples, is_final, stages)};
  outcome.picked =
      most_used(gathered.events, [](const auto& event) { return event.type == EventType::wheel; });
  if (!outcome.picked) return outcome;
  const std::vector<input::Event>& events = gathered.events.at(*outcome.picked);
  outcome.device = score_wheel_events(events, gathered, is_final, stages);
  outcome.repaired =
      score_wheel_events(repair::with_wheel_repaired(events), gathered, is_final, stages);
  return outcome;
}

// A controller at rest may report all the time, so raw reports do not show which one is in use.
std::optional<input::Handle> most_moved(const Gathered& gathered) {
  return most_used(gathered.reports, [](const Report& report) {
    return report.kind != ReportKind::raw && report.kind != ReportKind::lost;
  });
}

BrowserRate mouse_rate(const std::vector<double>& times, const Gathered& gathered, bool is_final) {
  constexpr std::size_t latest = 30;
  const std::span<const Sample> all = gathered.samples;
  std::vector<double> steps;
  for (const Sample& move : is_final ? all : all.last(std::min(latest, all.size()))) {
    steps.push_back(move.value);
  }
  return unless_hand_was_slow(is_final ? pointer_rate(times) : pointer_rate_now(times),
                              std::move(steps));
}

Outcome score_rate(const TestType& type, const Gathered& gathered, bool is_final) {
  Outcome outcome{.picked = most_moved(gathered)};
  if (const auto times = times_of(gathered, type.samples.front()); !times.empty()) {
    outcome.browser = type.device == DeviceKind::mouse ? mouse_rate(times, gathered, is_final)
                                                       : change_rate(times);
  }
  if (!outcome.picked) return outcome;

  std::span<const Report> reports = gathered.reports.at(*outcome.picked);
  if (!is_final) {
    const auto since = reports.back().at - std::chrono::seconds{2};
    reports = {std::ranges::lower_bound(reports, since, {}, &Report::at), reports.end()};
    // A page asks ten times a second, and work for that must not crowd out the reading.
    reports = reports.last(std::min<std::size_t>(reports.size(), 4000));
  }
  const bool is_mouse = type.device == DeviceKind::mouse;
  PollingResult result =
      is_mouse && is_final ? score_mouse_polling(reports) : score_polling(reports_to_time(reports));
  if (!is_mouse) result.freezes.reset();
  outcome.device = std::move(result);
  return outcome;
}

Outcome score_keyboard(const TestType& /*type*/, const Gathered& gathered, bool /*is_final*/) {
  Outcome outcome{.picked = most_moved(gathered)};
  if (const auto times = times_of(gathered, SampleType::key); !times.empty()) {
    outcome.browser = score_typing(times, {});
  }
  if (!outcome.picked) return outcome;

  std::vector<double> presses;
  std::vector<double> all;
  for (const Report& report : gathered.reports.at(*outcome.picked)) {
    if (report.kind == ReportKind::key_down) presses.push_back(ms_of(report.at));
    if (report.kind != ReportKind::lost) all.push_back(ms_of(report.at));
  }
  outcome.device = score_typing(presses, all);
  return outcome;
}

// One physical button, on the page's clock.
struct Button {
  input::Handle device = 0;
  std::vector<double> presses;
  std::vector<double> releases;

  // The press that the page saw at this time.
  [[nodiscard]] std::optional<double> press_behind(double seen) const {
    const auto later = std::ranges::upper_bound(presses, seen + clock_error_ms);
    if (later == presses.begin() || seen - *std::prev(later) > longest_delay_ms) {
      return std::nullopt;
    }
    return *std::prev(later);
  }
};

// The button behind most of the page's presses is the primary one, even where buttons are swapped.
std::optional<Button> button_behind(const std::vector<double>& seen, const Gathered& gathered) {
  std::optional<Button> best;
  std::ptrdiff_t most = std::ssize(seen) / 2;
  for (const auto& [handle, events] : gathered.events) {
    for (const EventType type : {EventType::left, EventType::right}) {
      Button button{.device = handle};
      for (const input::Event& event : events) {
        if (event.type != type) continue;
        (event.value != 0 ? button.presses : button.releases)
            .push_back(ms_of(event.at) - gathered.page_to_device_ms);
      }
      const auto explained = std::ranges::count_if(
          seen, [&](double ms) { return button.press_behind(ms).has_value(); });
      if (explained > most) {
        most = explained;
        best = std::move(button);
      }
    }
  }
  return best;
}

Outcome score_click_test(const TestType& type, const Gathered& gathered, bool /*is_final*/) {
  const std::vector<double> touches = times_of(gathered, SampleType::touch);
  ClickAttempt attempt{.presses = times_of(gathered, SampleType::press),
                       .releases = times_of(gathered, SampleType::release),
                       .length_ms = 1000 * std::stod(std::string{type.variant}),
                       .is_touch = !touches.empty()};
  attempt.presses.insert(attempt.presses.end(), touches.begin(), touches.end());
  std::ranges::sort(attempt.presses);
  const auto end = std::ranges::find(gathered.samples, SampleType::end, &Sample::type);
  if (attempt.presses.empty() || end == gathered.samples.end()) return {};
  attempt.clock_step_ms = end->value;
  // A test that was cut short, or that ran on while the page was stuck, is not the one that was
  // asked for.
  const double overrun_ms = end->ms - attempt.presses.front() - attempt.length_ms;
  if (overrun_ms < 0 || overrun_ms > 2000) return {};

  ClickResult seen = score_clicks(attempt);
  const auto button = attempt.is_touch ? std::nullopt : button_behind(attempt.presses, gathered);
  if (!button) {
    if (gathered.hears_every_pointer && !attempt.is_touch) seen.doubts.push_back(Doubt::no_device);
    return {.browser = seen};
  }
  const double start =
      button->press_behind(attempt.presses.front()).value_or(attempt.presses.front());
  attempt.presses.assign(std::ranges::lower_bound(button->presses, start), button->presses.end());
  attempt.releases = button->releases;
  attempt.clock_step_ms = 0;
  if (attempt.presses.empty()) return {.browser = seen};
  return {.picked = button->device, .device = score_clicks(attempt), .browser = seen};
}

Outcome score_reaction_test(const TestType& /*type*/, const Gathered& gathered, bool /*is_final*/) {
  Attempts attempts = attempts_in(gathered.samples);
  if (attempts.made.size() < reaction_attempts) return {};
  Outcome outcome{.browser = score_reaction(attempts)};

  const auto button = button_behind(times_of(gathered, SampleType::press), gathered);
  if (!button) return outcome;
  for (auto& [shown, pressed] : attempts.made) {
    const auto on_device = button->press_behind(pressed);
    if (!on_device || *on_device - shown < quickest_reaction_ms) return outcome;
    pressed = *on_device;
  }
  outcome.picked = button->device;
  outcome.device = score_reaction(attempts);
  return outcome;
}

std::optional<ChatterResult> chatter_on_page(const Gathered& gathered, bool is_keys) {
  ChatterScorer test{is_keys};
  for (const Sample& sample : gathered.samples) {
    const input::MonotonicTime at{input::Duration{std::llround(1000 * sample.ms)}};
    test.on_change(at, static_cast<int>(sample.value), sample.type == SampleType::press);
  }
  std::optional<ChatterResult> result = test.finish();
  if (result && !is_keys && result->chatters == 0) {
    result->state = wear::State::not_applicable;
    result->advice =
        "No false click reached the browser. The desktop may have hidden one, so only the device "
        "can show that a switch is healthy.";
  }
  return result;
}

Outcome score_switch_test(const TestType& /*type*/, const Gathered& gathered, bool /*is_final*/) {
  Outcome outcome{.picked = most_used(
                      gathered.events,
                      [](const auto& event) { return is_button(event.type) && event.value != 0; }),
                  .browser = chatter_on_page(gathered, false)};
  if (!outcome.picked) return outcome;
  ChatterScorer test{false};
  for (const input::Event& event : gathered.events.at(*outcome.picked)) {
    const int place = static_cast<int>(event.type) - static_cast<int>(EventType::left);
    test.on_change(event.at, place, event.value != 0);
  }
  outcome.device = test.finish();
  return outcome;
}

Outcome score_key_test(const TestType& /*type*/, const Gathered& gathered, bool /*is_final*/) {
  Outcome outcome{
      .picked = most_used(gathered.keystrokes, [](const auto& key) { return key.is_down; }),
      .browser = chatter_on_page(gathered, true)};
  if (!outcome.picked) return outcome;
  ChatterScorer test{true};
  for (const auto& [at, key, is_down] : gathered.keystrokes.at(*outcome.picked))
    test.on_change(at, key, is_down);
  outcome.device = test.finish();
  return outcome;
}

std::vector<TestType> make_test_types() {
  using enum SampleType;
  const std::vector of_pad{declare, absent, axis, press, release, give_up};
  const std::vector of_ruler{distance, declare, press, release};
  std::vector<TestType> types{
      {Kind::wheel, "guided", DeviceKind::mouse, false, {wheel, stage}, score_wheel_test},
      {Kind::wheel, "free", DeviceKind::mouse, false, {wheel}, score_wheel_test},
      {Kind::polling, "mouse", DeviceKind::mouse, true, {move}, score_rate},
      {Kind::polling, "keyboard", DeviceKind::keyboard, true, {key}, score_keyboard},
      {Kind::polling, "controller", DeviceKind::controller, true, {change}, score_rate},
      {Kind::reaction, "five", DeviceKind::mouse, false, {shown, press}, score_reaction_test},
      {Kind::switches, "free", DeviceKind::mouse, false, {press, release}, score_switch_test},
      {Kind::keys, "free", DeviceKind::keyboard, false, {press, release}, score_key_test},
      {Kind::controller, "full", DeviceKind::controller, true, of_pad, score_controller_test},
      {Kind::cpi, "ruler", DeviceKind::mouse, true, of_ruler, score_ruler},
      {Kind::rollover, "free", DeviceKind::keyboard, false, {press, release}, score_rollover},
      {Kind::wheel, "short", DeviceKind::mouse, false, {wheel, stage}, score_wheel_test},
  };
  const std::vector<TestType> steps{
      {Kind::buttons,
       "mouse",
       DeviceKind::mouse,
       false,
       {absent, press, release, end},
       score_button_step},
      {Kind::buttons, "tilt", DeviceKind::mouse, false, {press, release}, score_button_step},
      {Kind::buttons,
       "keyboard",
       DeviceKind::keyboard,
       false,
       {declare, absent, press, release, give_up, end},
       score_key_step},
      {Kind::buttons, "rollover", DeviceKind::keyboard, false, {press, release}, score_key_step},
      {Kind::switches, "clicks", DeviceKind::mouse, false, {press, release}, score_switch_test},
      {Kind::switches, "drag", DeviceKind::mouse, false, {press, release}, score_switch_test},
      {Kind::wheel, "both_ways", DeviceKind::mouse, false, {wheel, stage}, score_wheel_test},
      {Kind::polling, "step", DeviceKind::mouse, true, {move}, score_rate},
      {Kind::cpi, "step", DeviceKind::mouse, true, of_ruler, score_ruler},
      {Kind::controller, "step", DeviceKind::controller, true, of_pad, score_controller_test},
  };
  for (const TestType& step : steps) types.emplace_back(step).is_step = true;
  for (const char* duration : {"1s", "2s", "5s", "10s", "30s", "60s", "100s"}) {
    types.push_back({Kind::clicks,
                     duration,
                     DeviceKind::mouse,
                     false,
                     {press, release, touch, end},
                     score_click_test});
  }
  return types;
}

std::optional<double> headline(const WheelResult& result) {
  return result.has_grade ? std::optional<double>{result.score} : std::nullopt;
}
std::optional<double> headline(const PollingResult& result) { return result.measured_hz; }
std::optional<double> headline(const BrowserRate& result) { return result.hz; }
std::optional<double> headline(const TypingResult& result) { return result.nominal_hz; }
std::optional<double> headline(const ClickResult& result) { return result.cps; }
std::optional<double> headline(const ChatterResult& result) {
  return result.has_verdict() ? std::optional<double>{result.score} : std::nullopt;
}
std::optional<double> headline(const ButtonsResult& result) { return result.answered; }
std::optional<double> headline(const CpiResult& result) { return result.cpi; }
std::optional<double> headline(const RolloverResult& result) {
  // One key says nothing about the keyboard.
  return result.most_held > 1 ? std::optional<double>{result.most_held} : std::nullopt;
}
std::optional<double> headline(const ControllerResult& result) { return summary_of(result).score; }
std::optional<double> headline(const ReactionResult& result) { return result.mean; }

}  // namespace

std::span<const TestType> all_test_types() {
  static const std::vector<TestType> types = make_test_types();
  return types;
}

bool is_step(std::string_view kind, std::string_view variant) {
  return std::ranges::any_of(all_test_types(), [&](const TestType& type) {
    return type.is_step && name_of(type.kind) == kind && type.variant == variant;
  });
}

std::optional<double> headline_of(const Reading& reading) {
  return std::visit([](const auto& result) { return headline(result); }, reading);
}

std::vector<Report> reports_to_time(std::span<const Report> reports) {
  const auto is_raw = [](const Report& report) { return report.kind == ReportKind::raw; };
  std::vector<Report> chosen;
  chosen.reserve(reports.size());
  std::ranges::copy_if(reports, std::back_inserter(chosen), is_raw);
  if (chosen.empty()) chosen.assign(reports.begin(), reports.end());
  return chosen;
}

}  // namespace detent::scoring
