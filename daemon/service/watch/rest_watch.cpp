#include "service/watch/rest_watch.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "input/known_models.hpp"
#include "scoring/statistics.hpp"
#include "wear/parts.hpp"

namespace detent::service {
namespace {

constexpr std::chrono::seconds before_first_look{10};
constexpr std::chrono::minutes between_looks{5};
// A controller that nobody touches has nothing new to show.
constexpr std::chrono::minutes between_looks_at_still_pad{30};
constexpr int looks_until_still = 2;
constexpr std::chrono::hours between_battery_readings{1};
constexpr std::chrono::days between_trend_points{7};

bool has_moved(const std::vector<input::Axis>& before, const std::vector<input::Axis>& now) {
  return !std::ranges::equal(before, now, [](const input::Axis& a, const input::Axis& b) {
    const double step = static_cast<double>(a.value.value_or(0)) - b.value.value_or(0);
    return std::abs(step) <= 0.02 * (static_cast<double>(a.most) - a.least);
  });
}

struct AgreedRest {
  wear::Finding found;
  double percent = 0;
  std::optional<scoring::StickResult> stick;
};

AgreedRest agreed_rest_of(wear::Part part, const std::vector<scoring::Point>& places) {
  AgreedRest rest;
  if (wear::spec_of(part).shape == wear::Shape::stick) {
    const scoring::StickResult stick = scoring::stick_resting_at(part, places);
    rest = {scoring::findings_of(stick).front(), stick.offset.value_or(0), stick};
  } else {
    std::vector<double> percents(places.size());
    std::ranges::transform(places, percents.begin(), [](auto place) { return 100 * place.x; });
    rest.percent = std::round(scoring::median_of(percents));
    rest.found = rest.percent > scoring::highest_trigger_rest
                     ? scoring::resting_high(part, rest.percent)
                     : wear::Finding{part, wear::FaultKind::stuck};
  }
  if (wear::is_faulty(rest.found.state)) rest.found.detail += " when left alone";
  rest.found.origin = wear::Origin::resting;
  return rest;
}

// A look sees less than a test, so it never makes a test's verdict milder.
bool is_worth_storing(const AgreedRest& rest, const wear::Health& known, std::chrono::days age) {
  // An alert ends only well below where it begins, so that it does not come and go.
  constexpr double surely_centred = 6;
  const wear::State state = rest.found.state;
  const auto own = std::ranges::find(known.findings, wear::Origin::resting, &wear::Finding::origin);
  const bool is_due = std::chrono::abs(age) >= between_trend_points;
  if (own != known.findings.end())
    return wear::is_faulty(state) ? state > own->state || is_due : rest.percent <= surely_centred;
  if (wear::is_faulty(state) || wear::is_faulty(known.state)) return state > known.state;
  return !known.doubts.empty() || (rest.stick && is_due);
}

// A drift that is known may grow, but not in a leap.
bool is_near_known(const AgreedRest& rest, const wear::Health& known) {
  constexpr double most_growth = 8;
  return std::ranges::any_of(known.findings, [&rest](const wear::Finding& found) {
    return found.offset && rest.percent <= *found.offset + most_growth;
  });
}

// For a rest that may be the part's own, or that of a controller which lies on it.
wear::Finding in_doubt(const wear::Finding& found, std::int64_t days) {
  wear::Finding doubt = scoring::unsure(found.part, found.fault, found.detail);
  doubt.origin = wear::Origin::resting;
  doubt.measured = {days, days};
  return doubt;
}

// It is stored once, and again only long after a test has answered it.
bool is_worth_asking(const wear::Finding& doubt, const PartFacts& facts, input::UtcTime now) {
  constexpr std::chrono::days trust_in_test{90};
  const auto latest = std::ranges::find_if(
      facts.findings.rbegin(), facts.findings.rend(),
      [&doubt](const KeptFinding& kept) { return kept.finding.fault == doubt.fault; });
  if (latest == facts.findings.rend()) return true;
  const wear::Finding& found = latest->finding;
  if (found.origin == wear::Origin::resting) return !scoring::is_unsure(found);
  return now - found.at > trust_in_test || found.state < wear::State::healthy;
}

}  // namespace

RestWatch::RestWatch(History& history, EventLoop& loop, Journal& journal, const Registry& registry,
                     Facts& facts, Batteries& batteries, LiveFeed& feed,
                     const Environment& environment, Describe describe)
    : history_{history},
      loop_{loop},
      journal_{journal},
      registry_{registry},
      facts_{facts},
      batteries_{batteries},
      environment_{environment},
      describe_{std::move(describe)},
      timer_{loop.make_timer([this] { look_at_all(); })} {
  history.after_merge.listen([this](input::UtcTime /*now*/) { rests_.clear(); });
  feed.on_change_of({Subject::devices, Subject::settings}, [this] { on_devices_changed(); });
}

void RestWatch::on_devices_changed() {
  std::map<input::Handle, Pad> before = std::exchange(pads_, {});
  for (const input::AttachedDevice& controller : controllers()) {
    if (!before.contains(controller.handle)) timer_->cancel();
    pads_[controller.handle] = std::move(before[controller.handle]);
  }
  pads_.empty() ? timer_->cancel() : timer_->start(before_first_look);
}

std::vector<input::AttachedDevice> RestWatch::controllers() const {
  if (!environment_.look_at_controls) return {};
  std::vector<input::AttachedDevice> devices = registry_.wanted();
  std::erase_if(devices, [](const input::AttachedDevice& device) {
    const bool can_be_read =
        device.access == input::Access::readable || device.access == input::Access::not_wanted;
    return device.description.kind != input::DeviceKind::controller || !can_be_read ||
           device.description.is_virtual || input::changes_mode_when_opened(device.identity.model);
  });
  return devices;
}

void RestWatch::look_at_all() {
  bool is_all_still = true;
  for (const input::AttachedDevice& controller : controllers()) {
    const DeviceId device = *registry_.id_of(controller.handle);
    batteries_.on_awake(device, between_battery_readings);
    input::Controls controls =
        environment_.look_at_controls(controller).value_or(input::Controls{});
    Pad& pad = pads_[controller.handle];
    pad.still_looks = has_moved(pad.axes, controls.axes) ? 0 : pad.still_looks + 1;
    pad.axes = controls.axes;
    is_all_still = is_all_still && pad.still_looks >= looks_until_still;
    controls.name = controller.description.name;
    on_look(device, controls);
  }
  timer_->cancel();
  if (!pads_.empty()) timer_->start(is_all_still ? between_looks_at_still_pad : between_looks);
}

void RestWatch::on_look(DeviceId device, const input::Controls& controls) {
  if (!rests_.contains(device)) rests_.emplace(device, history_.resting_places(device));
  scoring::ControllerRests& rests = rests_.at(device);
  const input::LocalDay today = loop_.today();
  if (!rests.on_look(today, controls)) return;

  scoring::ControllerResult reading;
  scoring::Findings findings;
  for (auto& [part, tracker] : rests.parts()) {
    const std::vector<scoring::Point> places = tracker.agreed_rests(today);
    if (places.empty()) continue;
    const AgreedRest rest = agreed_rest_of(part, places);
    input::LocalDay reported_on;
    for (const KeptFinding& kept : facts_.of(device, part).findings) {
      if (kept.finding.origin == wear::Origin::resting) reported_on = loop_.day_of(kept.finding.at);
    }
    const wear::Health known = facts_.health_of(device, part);
    if (wear::is_faulty(rest.found.state) && !tracker.rests_by_itself() &&
        !is_near_known(rest, known)) {
      const wear::Finding doubt = in_doubt(rest.found, std::ssize(places));
      if (!wear::is_faulty(known.state) &&
          is_worth_asking(doubt, facts_.of(device, part), loop_.utc_now()))
        findings.push_back(doubt);
      continue;
    }
    if (!is_worth_storing(rest, known, today - reported_on)) continue;
    findings.push_back(rest.found);
    if (rest.stick) reading.sticks.push_back(*rest.stick);
  }
  journal_.note_resting_places(device, rests.places());
  if (!findings.empty()) keep(device, reading, findings);
}

void RestWatch::keep(DeviceId device, const scoring::ControllerResult& reading,
                     const scoring::Findings& findings) {
  WholeResult whole{{.device = device,
                     .kind = "controller",
                     .variant = "rest",
                     .source = Source::device,
                     .at = loop_.utc_now(),
                     .value = std::ranges::min(findings, {}, &wear::Finding::score).score,
                     .is_about_device = true},
                    describe_(reading, findings)};
  for (const wear::Finding& found : findings) whole.findings.push_back({found});
  facts_.take_in(whole);
  facts_.store(whole);
}

}  // namespace detent::service
