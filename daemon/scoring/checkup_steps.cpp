#include "scoring/checkup_steps.hpp"

#include <algorithm>
#include <cmath>

namespace detent::scoring {
namespace {

using input::EventType;

input::MonotonicTime on_device_clock(const Sample& sample, const Gathered& gathered) {
  return input::MonotonicTime{
      input::Duration{std::llround(1000 * (sample.ms + gathered.page_to_device_ms))}};
}

std::set<int> values_of(const Gathered& gathered, SampleType type, int end) {
  std::set<int> values;
  for (const Sample& sample : gathered.samples) {
    if (sample.type == type && sample.value >= 0 && sample.value < end)
      values.insert(static_cast<int>(sample.value));
  }
  return values;
}

Ending ending_of(const Gathered& gathered, bool is_final) {
  const auto has = [&gathered](SampleType type) {
    return std::ranges::count(gathered.samples, type, &Sample::type) > 0;
  };
  if (!is_final) return Ending::not_yet;
  if (has(SampleType::end)) return Ending::out_of_time;
  return has(SampleType::give_up) ? Ending::all_are_there : Ending::finished;
}

bool is_press_or_release(const Sample& sample) {
  return sample.type == SampleType::press || sample.type == SampleType::release;
}

PressCounter presses_on_page(const Gathered& gathered, bool is_keys) {
  PressCounter counter{is_keys};
  for (const Sample& sample : gathered.samples) {
    if (!is_press_or_release(sample)) continue;
    counter.on_change(on_device_clock(sample, gathered), static_cast<int>(sample.value),
                      sample.type == SampleType::press);
  }
  counter.finish(gathered.now);
  return counter;
}

void feed_key(PressCounter& counter, const input::Keystroke& key) {
  counter.on_change(key.at, key.key, key.is_down);
}

// The device is the one with the most buttons pressed. Another mouse may be working the page.
Outcome score_presses(const Gathered& gathered, const auto& streams, bool is_keys, const auto& feed,
                      const auto& score) {
  Outcome outcome;
  if (const PressCounter seen = presses_on_page(gathered, is_keys); seen.presses() > 0)
    outcome.browser = score(seen, false);
  std::int64_t most = 0;
  for (const auto& [handle, items] : streams) {
    PressCounter counter{is_keys};
    for (const auto& item : items) feed(counter, item);
    counter.finish(gathered.now);
    if (counter.buttons_pressed() <= most) continue;
    most = counter.buttons_pressed();
    outcome.picked = handle;
    outcome.device = score(counter, true);
  }
  return outcome;
}

// A page gives a stick's axis from -1 to 1, and a trigger's from 0 to 1.
input::ControlStream controls_on_page(const Gathered& gathered) {
  constexpr std::int32_t scale = 32767;
  input::ControlStream stream{{.name = gathered.name_in_browser}};
  for (const Sample& sample : gathered.samples) {
    if (sample.value < 0 || sample.value >= static_cast<double>(input::control::end)) continue;
    const auto code = static_cast<input::ControlCode>(sample.value);
    const auto position = static_cast<std::int32_t>(std::clamp(sample.x, -1.0, 1.0) * scale);
    const input::MonotonicTime at = on_device_clock(sample, gathered);
    if (sample.type == SampleType::declare && input::is_axis(code)) {
      stream.declared.axes.push_back({code, position, scale});
    } else if (sample.type == SampleType::declare) {
      stream.declared.buttons.push_back(code);
    } else if (sample.type == SampleType::axis) {
      stream.changes.push_back({at, code, position});
    } else if (is_press_or_release(sample)) {
      stream.changes.push_back({at, code, sample.type == SampleType::press ? 1 : 0});
    }
  }
  return stream;
}

}  // namespace

Outcome score_button_step(const TestType& type, const Gathered& gathered, bool is_final) {
  const bool is_tilt = type.variant == "tilt";
  const std::set<int> expected =
      is_tilt ? std::set{tilt_left, tilt_right} : std::set{0, 1, 2, 3, 4};
  const std::set<int> absent = values_of(gathered, SampleType::absent, tilt_right + 1);
  const auto feed = [is_tilt](PressCounter& counter, const input::Event& event) {
    if (is_tilt && event.type == EventType::hwheel) {
      for (const bool is_down : {true, false})
        counter.on_change(event.at, event.value > 0 ? tilt_right : tilt_left, is_down);
    } else if (!is_tilt && input::is_button(event.type)) {
      counter.on_change(event.at, static_cast<int>(event.type) - static_cast<int>(EventType::left),
                        event.value != 0);
    }
  };
  return score_presses(
      gathered, gathered.events, false, feed, [&](const PressCounter& counter, bool /*is_device*/) {
        return score_mouse_buttons(counter, expected, absent, ending_of(gathered, is_final));
      });
}

Outcome score_key_step(const TestType& /*type*/, const Gathered& gathered, bool is_final) {
  const auto score = [&](const PressCounter& counter, bool is_device) {
    std::set<int> absent = values_of(gathered, SampleType::absent, input::key_codes);
    // Desktops keep Print Screen and the two Meta keys from the browser.
    if (!is_device) absent.insert({99, 125, 126});
    return score_keys(counter, values_of(gathered, SampleType::declare, input::key_codes), absent,
                      ending_of(gathered, is_final));
  };
  return score_presses(gathered, gathered.keystrokes, true, feed_key, score);
}

Outcome score_rollover(const TestType& /*type*/, const Gathered& gathered, bool /*is_final*/) {
  return score_presses(gathered, gathered.keystrokes, true, feed_key,
                       [](const PressCounter& counter, bool /*is_device*/) {
                         return RolloverResult{counter.held(), counter.most_held()};
                       });
}

Outcome score_controller_test(const TestType& /*type*/, const Gathered& gathered,
                              bool /*is_final*/) {
  ControllerScorer::Said said{.absent =
                                  values_of(gathered, SampleType::absent, input::control::end)};
  for (const int stage : values_of(gathered, SampleType::give_up, 4))
    said.gave_up.insert(static_cast<ControllerStage>(stage));
  const auto score = [&](const input::ControlStream& stream) {
    ControllerScorer scorer{stream.declared, gathered.started_at, true};
    for (const input::ControlChange& change : stream.changes) scorer.on_change(change);
    return scorer.finish(gathered.now, said);
  };
  Outcome outcome;
  if (const input::ControlStream seen = controls_on_page(gathered); !seen.declared.axes.empty())
    outcome.browser = score(seen);
  std::int64_t most = 0;
  for (const auto& [handle, stream] : gathered.controls) {
    const ControllerResult result = score(stream);
    if (result.activity <= most) continue;
    most = result.activity;
    outcome.picked = handle;
    outcome.device = result;
  }
  return outcome;
}

}  // namespace detent::scoring
