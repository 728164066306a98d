#include "api/export/format.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <sstream>

#include "api/export/entries.hpp"
#include "api/export/fields.hpp"
#include "scoring/types.hpp"
#include "wear/faults.hpp"
#include "wear/parts.hpp"

namespace detent::api {
namespace {

using service::Span;
using wear::Part;
using wear::State;

constexpr const char* format_name = "detent-history";
constexpr std::int64_t largest_count = 1'000'000'000'000;
constexpr std::int64_t largest_id = std::int64_t{1} << 53U;

enum class FileSpan : std::uint8_t { lifetime, day, hour, fault, key };
constexpr auto names_of(FileSpan /*tag*/) {
  return names("lifetime", "day", "hour", "fault", "key");
}

// Each field of the export, once. `Io` is a FieldWriter or a FieldReader, and the numbers after a
// value are the limits that reading holds it to.
template <class Io>
struct Format {
  static void tally(Io& io, wear::Tally& tally, const char* uses = "uses",
                    const char* faults = "faults") {
    io(uses, tally.uses, 0, largest_count);
    io(faults, tally.faults, 0, largest_count);
  }

  // What only Detent reads. Version 1 has none of it.
  static void saved_state(Io& io, const char* name, std::string& state) {
    std::optional<std::string> given = state.empty() ? std::nullopt : std::optional{state};
    io(name, given, 100'000);
    state = given.value_or("");
  }

  // A field that version 3 added.
  static void added(Io& io, const char* name, auto& value, auto... limits) {
    if (io.has(name)) io(name, value, limits...);
  }

  template <class Period>
  static void period(Io& io, const char* name, std::int64_t& since_1970) {
    using Unit = typename Period::duration;
    io.require(since_1970 >= 0 && since_1970 <= Unit{last_day}.count(),
               "Its time is out of range.");
    Period period{Unit{std::clamp<std::int64_t>(since_1970, 0, Unit{last_day}.count())}};
    io(name, period);
    since_1970 = period.time_since_epoch().count();
  }

  static void counts(Io& io, service::SlotCounts& row) {
    auto& [slot, counts] = row;
    // The faults of one key have a span of their own in the file.
    auto span = slot.cause.key != 0 ? FileSpan::key : static_cast<FileSpan>(slot.span);
    io("span", span);
    slot.span = span == FileSpan::key ? Span::fault : static_cast<Span>(span);
    io("part", slot.part);
    if (slot.span == Span::hour) period<input::UtcHour>(io, "hour", slot.period);
    if (slot.span == Span::day || slot.span == Span::fault)
      period<input::LocalDay>(io, "day", slot.period);
    if (slot.span == Span::fault) io("fault", slot.cause.kind);
    if (span == FileSpan::key) {
      if (!slot.cause.kind.is_given()) slot.cause.kind = wear::FaultKind::counts_twice;
      io("key", slot.cause.key, 1, input::key_codes - 1);
      added(io, "other_key", slot.cause.other_key, 0, input::key_codes - 1);
    }
    tally(io, counts.all);
    tally(io, counts.up, "uses_up", "faults_up");
    io.require(counts.up.uses <= counts.all.uses && counts.up.faults <= counts.all.faults,
               "The counts up exceed the whole.");
    io.require(span != FileSpan::key || (slot.part == Part::keys && counts.all.uses == 0),
               "A key has only faults.");
  }

  static void source(Io& io, service::SourceHistory& source) {
    io("id", source.id, 64);
    io.require(!source.id.empty(), "A source needs an id.");
    io.rows("counts", source.counts, counts);
  }

  static void crossing(Io& io, wear::Crossing& crossing) {
    io("evidence", crossing.evidence, 0, largest_count);
    tally(io, crossing.since_zero);
  }

  static void judge(Io& io, std::pair<Part, wear::JudgeMemory>& judge) {
    auto& [part, memory] = judge;
    io("part", part);
    io("state", memory.state);
    io.require(memory.state != State::not_applicable, "A judge's state cannot be not_applicable.");
    io("recent_uses", memory.recent_uses, memory.state == State::learning ? 0 : 1, largest_count);
    io("recent_faults", memory.recent_faults, 0, largest_count);
    io("doubtful_faults", memory.doubtful_faults, 0, largest_count);
    io("recoveries", memory.recoveries, 0, 1'000'000);
    std::vector<wear::Crossing> crossings{memory.crossings.begin(), memory.crossings.end()};
    io.list("crossings", crossings, memory.crossings.size(), crossing);
    std::ranges::copy(crossings, memory.crossings.begin());
    saved_state(io, "detector_state", memory.detector_state);
    std::string kinds = service::pack_kinds(memory);
    saved_state(io, "kinds", kinds);
    service::unpack_kinds(kinds, memory);
  }

  static void repair_rule(Io& io, service::RepairRule& rule) {
    io("fault", rule.fault);
    io("brought_by", rule.brought_by, 0, 255);
    io("gap_us", rule.gap_us, 0, 1'000'000);
    io("uses_left", rule.uses_left, 0, 1'000'000);
    io("is_sure", rule.is_sure);
  }

  static void repaired_part(Io& io, std::pair<Part, service::RepairedPart>& entry) {
    auto& [part, settings] = entry;
    io("part", part);
    io("click_hold_ms", settings.click_hold_ms, 0, 10'000);
    io("drag_hold_ms", settings.drag_hold_ms, 0, 10'000);
    io("dropped", settings.dropped, 0, largest_count);
    io("strength", settings.strength, 100);
    // The file has the owner's choices as a list of words.
    std::string choices =
        fmt::format("{}{}{}", settings.wish ? *settings.wish ? "always " : "never " : "",
                    settings.is_click_hold_by_hand ? "click_hold " : "",
                    settings.is_drag_hold_by_hand ? "drag_hold " : "");
    io("choices", choices, 200);
    std::istringstream words{choices};
    for (std::string word; words >> word;) {
      if (word == "always" || word == "never") settings.wish = word == "always";
      if (word == "click_hold") settings.is_click_hold_by_hand = true;
      if (word == "drag_hold") settings.is_drag_hold_by_hand = true;
    }
    added(io, "has_failed", settings.has_failed);
    added(io, "after_fix", settings.after_fix);
    added(io, "switched_off", settings.is_switched_off);
    added(io, "told_quiet", settings.was_told_quiet);
    added(io, "last_day", settings.last_day);
    added(io, "dropped_on_last_day", settings.dropped_on_last_day, 0, largest_count);
    if (io.has("rules")) io.list("rules", settings.rules, 100, repair_rule);
  }

  static void repair(Io& io, service::Repair& repair) {
    std::optional<input::UtcTime> since;
    if (!repair.parts.empty()) since = repair.since;
    io("repaired_since", since);
    repair.since = since.value_or(input::UtcTime{});
    if (io.has("repairs")) io.list("repairs", repair.parts, 1000, repaired_part);
  }

  static void decision(Io& io, service::Decision& decision) {
    io("subject", decision.first, 200);
    io("at", decision.second);
  }

  static void control(Io& io, wear::Control& control) {
    io("code", control.code, -1, 0xffff);
    io.name("name", control.name);
  }

  static void alert(Io& io, service::Alert& alert) {
    io("id", alert.id, 1, largest_id);
    io("part", alert.part);
    io("state", alert.state);
    io("status", alert.status);
    tally(io, alert.grounds);
    std::string keys = wear::names_in(alert.controls);
    io.name("keys", keys);
    if (io.has("controls")) {
      io.list("controls", alert.controls, input::key_codes, control);
    } else {
      alert.controls = {{0, keys}};
    }
    io("fault", alert.fault);
    added(io, "origin", alert.origin);
    added(io, "answer", alert.answer);
    io("answered_at", alert.answered_at);
    added(io, "answered_state", alert.answered_state);
    io.require(alert.answer != service::AlertStatus::closed, "An answer cannot close an alert.");
    io("raised_at", alert.raised_at);
    io("escalated_at", alert.escalated_at);
    io("snoozed_until", alert.snoozed_until);
    io("closed_at", alert.closed_at);
    io("closed_because", alert.closed_because);
    io.require(wear::is_faulty(alert.state), "An alert's state is noisy, worn or failing.");
    io.require((alert.status == service::AlertStatus::closed) == alert.closed_at.has_value(),
               "Only a closed alert has \"closed_at\", and each has.");
  }

  struct EventRow {
    double ms = 0;
    std::int32_t value = 0;
    bool is_fault = false;
  };

  static void event(Io& io, EventRow& event) {
    io("ms", event.ms, 0, 1e11);
    io("value", event.value, -input::largest_delta, input::largest_delta);
    io("fault", event.is_fault);
  }

  static void events(Io& io, wear::Evidence& evidence, input::EventType type) {
    std::vector<EventRow> rows;
    rows.reserve(evidence.events.size());
    for (const input::Event& one : evidence.events) {
      rows.push_back({input::to_ms(one.at - evidence.events.front().at), one.value,
                      rows.size() - evidence.first_false < evidence.false_count});
    }
    io.list("events", rows, 100, event);
    evidence = {};
    for (const EventRow& row : rows) {
      if (row.is_fault && evidence.false_count++ == 0)
        evidence.first_false = evidence.events.size();
      const input::Duration since_first{std::llround(1000 * row.ms)};
      evidence.events.push_back({input::MonotonicTime{since_first}, type, row.value});
    }
  }

  static void exhibit(Io& io, service::KeptExhibit& kept) {
    io("part", kept.part);
    io("alert_id", kept.alert, 1, largest_id);
    io("day", kept.day);
    io("at", kept.exhibit.at);
    io("fault", kept.exhibit.fault);
    io("severity", kept.severity, 0, 1e9);
    io.require(kept.alert || kept.day,
               "Evidence belongs to a day, or to one of its device's alerts.");
    io.require(wear::spec_of(kept.part).shape != wear::Shape::keys, "Keys have no evidence.");
    const auto type = from_name<input::EventType>(kept.part.name());
    events(io, kept.exhibit.evidence, type.value_or(input::EventType::wheel));
  }

  static void note(Io& io, service::Note& note) {
    io("part", note.part);
    io("kind", note.kind);
    io("text", note.text, 2000);
    io("at", note.at);
    tally(io, note.before, "uses_before", "faults_before");
    tally(io, note.after, "uses_after", "faults_after");
    saved_state(io, "judge_before", note.judge_before);
    io("fault", note.fault);
    added(io, "state", note.state);
  }

  static void battery_day(Io& io, service::BatteryDay& level) {
    io("day", level.day);
    io("percent", level.first_percent, 0, 100);
    io("last_percent", level.last.percent, 0, 100);
    io("rough", level.last.is_rough);
  }

  static void resting_place(Io& io, wear::RestingPlace& place) {
    io("part", place.part);
    io("day", place.day);
    io("x", place.x, -2, 2);
    io("y", place.y, -2, 2);
  }

  static void identity(Io& io, input::Identity& identity) {
    io.name("model", identity.model);
    io.name("serial", identity.serial);
    io.name("port", identity.port);
  }

  static void device(Io& io, service::DeviceHistory& history) {
    service::Device& device = history.device;
    io("id", device.id, 1, largest_id);
    io.name("product", device.description.name);
    io.name("maker", device.description.maker);
    io("kind", device.description.kind);
    io("has_wheel", device.description.has_wheel);
    io("virtual", device.description.is_virtual);
    io.name("nickname", device.nickname);
    io("first_seen", device.first_seen);
    io("last_seen", device.last_seen);
    io("muted", device.muted);
    io("ignored", device.ignored);
    io("retired", device.retired);
    io("purchased_on", device.purchased_on);
    io("warranty_months", device.warranty_months, 1, 240);
    io("rated_presses", device.rated_presses, 1, 1'000'000'000);
    io("polling_hz", device.polling_hz, 1, 1'000'000);
    io.list("identities", device.identities, 100, identity);
    io.require(!device.identities.empty(), "A device needs an identity.");
    io.list("judges", history.judges, 100, judge);
    repair(io, history.repair);
    if (io.has("decisions")) io.rows("decisions", history.decisions, decision);
    io.rows("alerts", history.alerts, alert);
    io.rows("notes", history.notes, note);
    io.rows("evidence", history.exhibits, exhibit);
    io.rows("sources", history.sources, source);
    if (io.has("battery")) io.rows("battery", history.battery, battery_day);
    if (io.has("resting_places")) io.rows("resting_places", history.resting_places, resting_place);
  }

  static void finding(Io& io, service::KeptFinding& kept) {
    wear::Finding& found = kept.finding;
    io("line", kept.line, 100);
    io("part", found.part);
    io("fault", found.fault);
    io("state", found.state);
    io("score", found.score, 0, 100);
    io.list("controls", found.controls, input::key_codes, control);
    io.name("detail", found.detail);
    io("dead_zone", found.dead_zone, 0, 200);
    io("offset", found.offset, 0, 200);
    io("origin", found.origin);
    tally(io, found.measured);
    tally(io, kept.use_since, "uses_since", "faults_since");
    io("uses_up_since", kept.uses_up_since, 0, largest_count);
    io("over", kept.is_over);
  }

  static void result(Io& io, service::WholeResult& entry) {
    auto& [result, stored_details, findings] = entry;
    io("device_id", result.device, 1, largest_id);
    io("kind", result.kind, 100);
    io.require(from_name<scoring::Kind>(result.kind).has_value(), R"("kind" is no kind of test.)");
    io.name("variant", result.variant);
    io("source", result.source);
    io("at", result.at);
    io("value", result.value, -1e15, 1e15);
    io("verified", result.is_verified);
    added(io, "about_device", result.is_about_device);
    added(io, "has_verdict", result.has_verdict);
    added(io, "lower_bound", result.is_lower_bound);
    io("typing_peak_hz", result.typing_peak_hz, 0, 1e15);
    io("typing_sustained_hz", result.typing_sustained_hz, 0, 1e15);
    added(io, "untested", result.untested, longest_name);
    if (io.has("findings")) io.list("findings", findings, 1000, finding);
    Json details = Json::parse(stored_details, nullptr, false);
    if (!details.is_object()) details = Json::object();
    io("readings", details["readings"]);
    io("plot", details["plot"]);
    io.require(details["readings"].is_object() && details["plot"].is_array(),
               R"(It needs "readings" and a "plot".)");
    stored_details = to_text(details);
  }

  static void archive(Io& io, service::Archive& archive) {
    std::string format{format_name};
    int version = archive_version;
    io("format", format, 100);
    io("version", version, 1, archive_version);
    io("exported_at", archive.exported_at, 100);
    io.rows("devices", archive.devices, device);
    io.rows("results", archive.results, result);
  }
};

using Reader = FieldReader<>;

template <class Entry>
Entry read(const std::shared_ptr<const Json>& json, void (*fields)(Reader&, Entry&)) {
  const Body body{json};
  Reader reader{body};
  Entry entry;
  fields(reader, entry);
  reader.finish();
  return entry;
}

void stage(service::Staging& staging, const std::string& list, Json& entry) {
  const auto add = [&](auto fields) {
    if (!staging.add(read(std::make_shared<const Json>(std::move(entry)), fields)))
      throw BadRequest{"This entry comes twice."};
  };
  if (list == "devices/sources/counts") return add(Format<Reader>::counts);
  if (list == "devices/sources") return add(Format<Reader>::source);
  if (list == "devices/evidence") return add(Format<Reader>::exhibit);
  if (list == "devices/alerts") return add(Format<Reader>::alert);
  if (list == "devices/notes") return add(Format<Reader>::note);
  if (list == "devices/decisions") return add(Format<Reader>::decision);
  if (list == "devices/battery") return add(Format<Reader>::battery_day);
  if (list == "devices/resting_places") return add(Format<Reader>::resting_place);
  if (list == "results") return add(Format<Reader>::result);
  const bool has_source = staging.device_has_source();
  add(Format<Reader>::device);
  if (!has_source) throw BadRequest{"A device needs a source."};
}

}  // namespace

void write_archive(service::Archive& archive, std::ostream& text) {
  FieldWriter<> writer{&text};
  Format<FieldWriter<>>::archive(writer, archive);
  writer.finish();
  text << '\n';
}

void read_archive(std::istream& text, service::Staging& staging) {
  constexpr const char* stranger =
      "This is not a history that `detent export` wrote. For a recording, use `detent analyze`.";
  if ((text >> std::ws).peek() != '{') throw BadRequest{stranger};
  const auto [json, error] =
      read_entries(text,
                   {"devices", "devices/alerts", "devices/notes", "devices/decisions",
                    "devices/evidence", "devices/sources", "devices/sources/counts",
                    "devices/battery", "devices/resting_places", "results"},
                   std::bind_front(stage, std::ref(staging)));
  // A wrong format or version explains any error in the entries, so it is reported first.
  if (!json->contains("format") || json->at("format") != format_name) throw BadRequest{stranger};
  if (json->contains("version") && json->at("version").is_number() &&
      json->at("version") > archive_version) {
    throw BadRequest{
        fmt::format("This history has version {}, and this Detent reads up to {}. Upgrade Detent.",
                    json->at("version").dump(), archive_version)};
  }
  read(json, Format<Reader>::archive);
  if (error) throw BadRequest{*error};
  if (const auto result = staging.finish(json->at("version") < 3))
    throw BadRequest{fmt::format("In results[{}]: Its device is not in this file.", *result)};
}

}  // namespace detent::api
