#include "scoring/ruler.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>
#include <vector>

namespace detent::scoring {
namespace {

// On the page's clock.
struct Slide {
  double millimetres = 0;
  double pressed_ms = 0;
  std::optional<double> released_ms;
};

std::vector<Slide> slides_in(std::span<const Sample> samples) {
  // A worn switch lets go for a moment in the middle of a slide.
  constexpr double longest_break_ms = 160;
  std::vector<Slide> slides;
  double millimetres = 0;
  for (const Sample& sample : samples) {
    if (sample.type == SampleType::distance) millimetres = sample.value;
    const bool is_held = !slides.empty() && !slides.back().released_ms;
    if (sample.type == SampleType::release && is_held) slides.back().released_ms = sample.ms;
    if (sample.type != SampleType::press || is_held || millimetres < 1) continue;
    if (!slides.empty() && sample.ms - *slides.back().released_ms <= longest_break_ms) {
      slides.back().released_ms.reset();
    } else {
      slides.push_back({millimetres, sample.ms});
    }
  }
  return slides;
}

// In a straight line from start to end, so that neither a slanted mouse nor a wobble changes it.
// None if reports were lost.
std::optional<double> counts_between(std::span<const input::Report> reports, double from_ms,
                                     double to_ms) {
  const auto time_of = [](const input::Report& one) {
    return input::to_ms(one.at.time_since_epoch());
  };
  Point way;
  double undirected = 0;
  for (auto one = std::ranges::lower_bound(reports, from_ms, {}, time_of);
       one != reports.end() && time_of(*one) <= to_ms; ++one) {
    if (one->kind == input::ReportKind::lost) return std::nullopt;
    way = way + Point{1.0 * one->x, 1.0 * one->y};
    if (one->x == 0 && one->y == 0) undirected += one->travel;
  }
  return distance(way) + undirected;
}

std::vector<CpiResult> measure_slides(std::span<const Slide> slides,
                                      std::span<const input::Report> reports, double offset_ms) {
  // A click moves the mouse a little too.
  constexpr double lowest_cpi = 50;
  std::vector<CpiResult> measured;
  for (const auto& [millimetres, pressed_ms, released_ms] : slides) {
    if (!released_ms) continue;
    const double counts = std::round(
        counts_between(reports, pressed_ms + offset_ms, *released_ms + offset_ms).value_or(0));
    if (const double cpi = std::round(counts * 25.4 / millimetres); cpi >= lowest_cpi)
      measured.push_back({static_cast<std::int64_t>(counts), millimetres, cpi});
  }
  return measured;
}

// The middle one, so that one slide that went wrong changes nothing.
CpiResult middle_slide(std::vector<CpiResult> measured, std::span<const Sample> samples) {
  std::vector<double> all(measured.size());
  std::ranges::transform(measured, all.begin(), &CpiResult::cpi);
  std::ranges::sort(measured, {}, &CpiResult::cpi);
  CpiResult result = measured[measured.size() / 2];
  result.slides = std::move(all);
  for (const Sample& sample : samples) {
    if (sample.type == SampleType::declare)
      result.set_cpi = sample.value >= 1 ? std::optional{sample.value} : std::nullopt;
  }
  return result;
}

}  // namespace

Outcome score_ruler(const TestType& /*type*/, const Gathered& gathered, bool /*is_final*/) {
  const std::vector<Slide> slides = slides_in(gathered.samples);
  Outcome outcome;
  std::int64_t most = 0;
  for (const auto& [handle, reports] : gathered.reports) {
    const auto measured = measure_slides(slides, reports, gathered.page_to_device_ms);
    std::int64_t counts = 0;
    for (const CpiResult& one : measured) counts += one.counts;
    if (counts <= most) continue;
    most = counts;
    outcome.picked = handle;
    outcome.device = middle_slide(measured, gathered.samples);
  }
  return outcome;
}

}  // namespace detent::scoring
