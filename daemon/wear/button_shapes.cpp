#include "wear/button_shapes.hpp"

#include <algorithm>
#include <utility>

#include "wear/contact.hpp"

namespace detent::wear {
namespace {

using namespace std::chrono_literals;

// A hand that lets go and grips again on purpose often takes up to this long.
constexpr input::Duration longest_new_grip = 500ms;
constexpr input::Duration pause_before_click = 200ms;
constexpr input::Duration quickest_polled_bounce = 3ms;
constexpr input::Duration quiet_around_lone_click = 5s;
constexpr int bounces_like_a_burst = 4;

}  // namespace

void ButtonShapes::on_gap() {
  earlier_.reset();
  last_.reset();
  bounces_.reset();
}

void ButtonShapes::on_change(const input::Event& event, DetectorSink& sink) {
  button_ = event.type;
  if (event.value != 0) {
    if (last_ && !last_->up) on_gap();
    if (last_ && is_blip(last_->length())) look_for_lone_click(event.at, sink);
    pause_before_earlier_ = earlier_ ? last_->down - *earlier_->up : settling_time;
    earlier_ = std::exchange(last_, Press{event.at});
    evidence.on_use(1);
    return;
  }
  if (!last_ || last_->up) return;
  last_->up = event.at;
  const PressPair pair = earlier_ ? pair_of(*earlier_, *last_) : PressPair{1h, 1h, last_->length()};
  if (pair.second >= shortest_rest_of_hold) look_for_break(pair, sink);
  evidence.on_chance(Reason::hidden_bounce, sink);
  evidence.on_chance(Reason::lone_click, sink);
  if (is_blip(pair.first) || is_blip(pair.second)) look_for_bounce(pair, sink);
  if (!is_blip(pair.second)) bounces_ = 0;
}

// A chance is a press. A touchpad that passes for a mouse makes a blip of every tap.
void ButtonShapes::look_for_lone_click(input::MonotonicTime next_press, DetectorSink& sink) {
  if (last_->length() == 0ms) return;
  input::Duration quiet = next_press - *last_->up;
  if (earlier_) quiet = std::min(quiet, last_->down - *earlier_->up);
  if (quiet < quiet_around_blip) {
    evidence.on_shape({.reason = Reason::lone_click}, Likeness::near_miss, sink);
  } else if (quiet >= quiet_around_lone_click) {
    evidence.on_shape({.at = last_->down,
                       .reason = Reason::lone_click,
                       .evidence = {{{last_->down, button_, 1}, {*last_->up, button_, 0}}, 0, 2},
                       .window = last_->length()},
                      Likeness::plain, sink);
  }
}

// A chance is a hold.
void ButtonShapes::look_for_break(const PressPair& pair, DetectorSink& sink) {
  if (pair.second >= shortest_hold) evidence.on_chance(Reason::long_break, sink);
  if (is_long_break(pair)) {
    if (!is_broken_hold(pair))
      evidence.on_shape(false_gap(Reason::long_break), Likeness::plain, sink);
  } else if (pair.gap <= longest_new_grip && is_long_break({pair.first, 0ms, pair.second})) {
    evidence.on_shape({.reason = Reason::long_break}, Likeness::near_miss, sink);
  }
}

// A chance is a press. A late link, like drag clicking, also makes blips that no whole press joins.
void ButtonShapes::look_for_bounce(const PressPair& pair, DetectorSink& sink) {
  if (!is_blip(pair.second) || pair.gap > longest_echo_gap) bounces_.reset();
  if (bounces_ && ++*bounces_ == bounces_like_a_burst)
    evidence.on_shape(false_gap(Reason::hidden_bounce), Likeness::plain, sink);

  if (!is_blip(pair.first) || pause_before_earlier_ < pause_before_click) return;
  const bool bounced_closing = pair.first >= quickest_polled_bounce &&
                               pair.gap <= slowest_interval + link_jitter && !is_blip(pair.second);
  evidence.on_shape(false_gap(Reason::hidden_bounce),
                    bounced_closing ? Likeness::plain : Likeness::near_miss, sink);
}

Fault ButtonShapes::false_gap(Reason shape) const {
  return {.at = last_->down,
          .reason = shape,
          .evidence = {{{earlier_->down, button_, 1},
                        {*earlier_->up, button_, 0},
                        {last_->down, button_, 1},
                        {*last_->up, button_, 0}},
                       1,
                       2},
          .window = last_->down - *earlier_->up};
}

}  // namespace detent::wear
