#include "service/analysis/known_verdicts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "input/text.hpp"
#include "recordings/fields.hpp"
#include "service/runtime/refusal.hpp"
#include "wear/parts.hpp"

namespace detent::service {
namespace {

class KnownLine {
 public:
  explicit KnownLine(std::string_view line) : line_{line} {
    recordings::split_row(line, '|', fields_);
  }

  [[nodiscard]] std::string text(std::string_view name) const {
    for (const std::string_view field : fields_) {
      if (input::lower_case(field.substr(0, field.find('='))) == name)
        return input::printable(field.substr(std::min(field.size(), name.size() + 1)));
    }
    return "";
  }

  template <class Number>
  [[nodiscard]] std::optional<Number> number(std::string_view name, double most) const {
    if (text(name).empty()) return std::nullopt;
    const auto value = recordings::parse_number(text(name));
    if (!value || *value < 0 || *value > most) refuse(name);
    return static_cast<Number>(*value);
  }

  template <class Enum>
  [[nodiscard]] Enum choice(std::string_view name) const {
    const auto value = from_name<Enum>(input::lower_case(text(name)));
    if (!value) refuse(name);
    return *value;
  }

  [[noreturn]] void refuse(std::string_view name) const {
    throw Unreadable{fmt::format("the {} is wrong or missing in the known verdict {}", name,
                                 recordings::quote_field(line_))};
  }

 private:
  std::string_view line_;
  std::vector<std::string_view> fields_;
};

std::string or_nothing(const auto& number) { return number ? fmt::format("{}", *number) : ""; }

auto find_part(auto& parts, wear::Part part) {
  return std::ranges::find(parts, part, [](const AnalysedPart& one) { return one.health.part; });
}

AnalysedPart& carried_part(AnalysedDevice& found, wear::Part part) {
  auto place = find_part(found.parts, part);
  if (place == found.parts.end()) place = found.parts.insert(place, {{.part = part}});
  place->is_carried = true;
  return *place;
}

}  // namespace

std::vector<std::string> known_lines(const wear::Health& known,
                                     const std::vector<AnalysedPart>& replayed) {
  const std::string_view part = known.part.name();
  const wear::State state = known.findings.empty() ? known.state : known.state_in_use;
  const auto again = find_part(replayed, known.part);
  std::vector<std::string> lines;
  if (again == replayed.end() || again->health.state != state ||
      again->health.question != known.question) {
    lines.push_back(
        fmt::format("part={} | state={} | score={} | rate={} | uses={} | faults={} | question={}",
                    part, name_of(state), or_nothing(known.score), or_nothing(known.rate),
                    known.lifetime.uses, known.lifetime.faults, name_of(known.question)));
  }
  for (const wear::Finding& found : known.findings) {
    lines.push_back(fmt::format(
        "part={} | fault={} | state={} | score={} | dead_zone={} | names={} | detail={}", part,
        name_of(found.fault), name_of(found.state), found.score, or_nothing(found.dead_zone),
        found.names, found.detail));
  }
  return lines;
}

void KnownVerdicts::add(std::string_view line) {
  constexpr double most_counted = 1e15;
  const KnownLine fields{line};
  const auto part = wear::Part::named(input::lower_case(fields.text("part")));
  if (!part) fields.refuse("part");
  const auto state = fields.choice<wear::State>("state");
  const auto score = fields.number<int>("score", 100);
  // A later release may know more parts.
  if (wear::usual_fault_of(*part) == nullptr) return;
  if (!fields.text("fault").empty()) {
    const auto fault = fields.choice<wear::FaultKind>("fault");
    findings_[{*part, fault}] = {.part = *part,
                                 .fault = fault,
                                 .state = state,
                                 .score = score.value_or(100),
                                 .names = fields.text("names"),
                                 .detail = fields.text("detail"),
                                 .dead_zone = fields.number<int>("dead_zone", 200)};
    return;
  }
  if (wear::spec_of(*part).judging == nullptr) return;
  in_use_[*part] = {.part = *part,
                    .state = state,
                    .score = score,
                    .rate = fields.number<double>("rate", most_counted),
                    .lifetime = {fields.number<std::int64_t>("uses", most_counted).value_or(0),
                                 fields.number<std::int64_t>("faults", most_counted).value_or(0)},
                    .question = fields.choice<wear::Question>("question")};
}

void KnownVerdicts::apply_to(AnalysedDevice& found) const {
  for (const auto& [part, known] : in_use_) {
    AnalysedPart& carried = carried_part(found, part);
    const wear::Health replayed = std::exchange(carried.health, known);
    carried.first_alert_at_use = carried.first_question_at_use = carried.recovered_at_use = {};
    const wear::PartSpec& spec = wear::spec_of(part);
    found.notes.push_back(fmt::format(
        "{}: this is the verdict that Detent had, which the report's events do not show.{}",
        spec.label,
        replayed.lifetime.uses == 0
            ? ""
            : fmt::format(" By themselves, its {} give: {}.",
                          wear::counted(replayed.lifetime.uses, spec.use),
                          wear::plain_name(replayed.state, replayed.question))));
  }
  for (auto one = findings_.begin(); one != findings_.end();) {
    const wear::Part part = one->first.first;
    std::vector<wear::Finding> all;
    for (; one != findings_.end() && one->first.first == part; ++one) all.push_back(one->second);
    wear::Health& health = carried_part(found, part).health;
    health = wear::with_findings(health, all);
  }
}

}  // namespace detent::service
