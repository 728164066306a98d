#include "scoring/stick_rest.hpp"

#include <algorithm>
#include <array>

namespace detent::scoring {
namespace {

using Places = std::span<const Point>;

// These are numbers of samples.
constexpr std::size_t shortest_stay = 18;
constexpr std::size_t longest_fall = 4;
constexpr std::size_t spring_swinging = 7;
constexpr std::size_t smoothed_each_side = 4;
constexpr std::size_t longest_wandering = 75;

// These are shares of the travel.
constexpr double still_within = 0.03;
constexpr double wanders_within = 0.35;
constexpr double shortest_fall = 0.2;
constexpr double surely_centred = 0.05;

// A running median takes noise out, and leaves a thumb's smooth move as it is.
std::vector<Point> smoothed(Places samples) {
  std::vector<Point> smooth;
  smooth.reserve(samples.size());
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const std::size_t side = std::min({smoothed_each_side, i, samples.size() - 1 - i});
    const Places near = samples.subspan(i - side, 2 * side + 1);
    const bool is_still = std::ranges::all_of(
        near, [here = samples[i]](Point one) { return one.x == here.x && one.y == here.y; });
    smooth.push_back(is_still ? samples[i] : middle_of(near));
  }
  return smooth;
}

// A stick with more noise is given more room to stay in.
double room_to_stay(Places samples, Places smooth) {
  std::vector<double> noise(samples.size());
  std::ranges::transform(samples, smooth, noise.begin(),
                         [](Point a, Point b) { return distance(a, b); });
  return still_within + 2.5 * quantile_of(noise, 0.5);
}

Rest rest_over(Places samples) {
  Rest rest{middle_of(samples)};
  rest.jitter = quantile_over(samples, 0.9, [&](Point one) { return distance(one, rest.place); });
  rest.furthest = quantile_over(samples, 0.9, [](Point one) { return distance(one); });
  return rest;
}

// Follows one axis, and tells when it has gone back by more than `room` from its furthest value.
struct TurnFinder {
  bool turns_at(double value, double room) {
    const double gain = value - furthest;
    if (way * gain > 0) furthest = value;
    if (std::abs(gain) <= room || way * gain > 0) return false;
    const bool was_moving = way != 0;
    way = gain > 0 ? 1 : -1;
    furthest = value;
    return was_moving;
  }

  double furthest = 0;
  int way = 0;
};

// The samples from the fall up to the last turn, if the stick went to and fro round one place.
std::optional<Rest> wandering_in(Places samples, Places smooth, double room) {
  constexpr int fewest_turns = 3;
  const Point start = smooth[spring_swinging];
  TurnFinder across{start.x};
  TurnFinder down{start.y};
  int turns = 0;
  std::size_t end = 0;
  for (std::size_t i = spring_swinging; i < std::min(smooth.size(), longest_wandering); ++i) {
    if (distance(smooth[i], start) > 2 * wanders_within) break;
    const bool turns_across = across.turns_at(smooth[i].x, room);
    if (!down.turns_at(smooth[i].y, room) && !turns_across) continue;
    ++turns;
    end = i;
  }
  if (turns < fewest_turns || end < shortest_stay) return std::nullopt;
  Rest rest = rest_over(samples.subspan(spring_swinging, end - spring_swinging));
  rest.is_wandering = true;
  return rest.jitter <= wanders_within ? std::optional{rest} : std::nullopt;
}

// A stick that was held is let go at the end of its stay. `after` are the samples from then on.
bool falls_further(Places after, Point place) {
  const auto is_nearer = [place](Point one) { return distance(one) < distance(place) / 2; };
  return after.size() > spring_swinging - 1 && distance(place) > surely_centred &&
         std::ranges::all_of(after.subspan(2, spring_swinging - 3), is_nearer);
}

bool is_alike(const Rest& a, const Rest& b) {
  if (a.is_wandering || b.is_wandering) return a.is_wandering == b.is_wandering;
  return distance(a.place, b.place) <= std::clamp(0.25 * distance(a.place), 0.04, 0.08);
}

}  // namespace

// A thumb only takes a stick further from where it rests, and a pause on the way back lies between
// the rest and the rim.
Rest likelier_rest(const Rest& earlier, const Rest& later, Point pushed_to) {
  if (distance(later.place) + still_within >= distance(earlier.place)) return earlier;
  const Point back = earlier.place - later.place;
  return !earlier.is_sprung || along(back, pushed_to) > 0.8 * distance(back) ? later : earlier;
}

std::optional<Rest> rest_in(Places samples, Point pushed_to, bool has_fallen) {
  if (samples.size() < shortest_stay) return std::nullopt;
  const std::vector<Point> smooth = smoothed(samples);
  const double room = room_to_stay(samples, smooth);
  std::optional<Rest> found;
  bool has_long_stay = false;
  for (std::size_t begin = 0, end = 0; begin < smooth.size(); begin = std::max(end, begin + 1)) {
    // The smoothing leaves the first and the last samples as they are.
    const Point anchor = smooth[std::min(begin + longest_fall, smooth.size() - 1)];
    end = begin + longest_fall;
    while (end < smooth.size() && distance(smooth[end], anchor) <= room) ++end;
    if (end - begin < shortest_stay) {
      end = begin + 1;
      continue;
    }
    // Its first samples may still be the way there, and its last the start of a push.
    const std::size_t first = std::max(begin + longest_fall, spring_swinging);
    Rest stay = rest_over(samples.subspan(first, 3 * (end - first) / 4));
    stay.is_sprung = has_fallen && begin <= 1 && distance(stay.place, pushed_to) >= shortest_fall &&
                     !falls_further(samples.subspan(end), stay.place);
    has_long_stay = has_long_stay || (end - begin >= 2 * shortest_stay && begin < shortest_stay);
    found = found ? likelier_rest(*found, stay, pushed_to) : stay;
  }
  const auto wandering = has_long_stay ? std::nullopt : wandering_in(samples, smooth, room);
  return wandering ? wandering : found;
}

std::vector<Rest> without_pauses(const std::vector<Rest>& rests) {
  constexpr std::ptrdiff_t fewest_alike = 3;
  const auto offset_of = [](const Rest& rest) { return distance(rest.place); };
  const auto is_centred = [&](const Rest& rest) { return offset_of(rest) <= surely_centred; };
  std::vector<Rest> sprung;
  std::ranges::copy_if(rests, std::back_inserter(sprung), &Rest::is_sprung);
  const bool is_never_centred =
      std::ssize(rests) >= fewest_alike && std::ranges::none_of(rests, is_centred);
  if (sprung.empty() && is_never_centred) return rests;

  const double usual = sprung.empty() ? surely_centred : quantile_over(sprung, 0.5, offset_of);
  std::vector<Rest> kept;
  std::ranges::copy_if(rests, std::back_inserter(kept), [&](const Rest& rest) {
    if (rest.is_sprung || (!rest.is_wandering && offset_of(rest) <= usual + still_within))
      return true;
    const auto alike =
        std::ranges::count_if(rests, [&rest](const Rest& other) { return is_alike(rest, other); });
    return alike >= fewest_alike && 3 * alike >= std::ssize(rests);
  });
  return kept;
}

}  // namespace detent::scoring
