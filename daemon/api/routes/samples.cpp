#include "api/routes/samples.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace detent::api {
namespace {

using scoring::SampleType;

constexpr std::size_t most_samples_a_request = 20'000;
constexpr double largest_delta = 1e6;

scoring::Sample read_sample(const Body& fields, const scoring::TestType& type) {
  const auto or_zero = [&fields](std::string_view field) {
    return fields.has(field) ? fields.number(field, -largest_delta, largest_delta) : 0;
  };
  scoring::Sample sample{.type = fields.choice<SampleType>("type"),
                         .ms = fields.number("ms", 0, latest_page_ms),
                         .value = or_zero("value"),
                         .x = or_zero("x")};
  if (fields.has("mode")) sample.mode = fields.choice<scoring::DeltaMode>("mode");
  if (std::ranges::count(type.samples, sample.type) == 0) {
    throw BadRequest{fmt::format("This test takes no \"{}\" samples.", name_of(sample.type))};
  }
  if (sample.type == SampleType::stage) {
    sample.value = static_cast<double>(fields.integer("value", 0, scoring::guided_stages - 1));
  }
  return sample;
}

}  // namespace

std::vector<scoring::Sample> read_samples(const Body& body, const scoring::TestType& type) {
  std::vector<scoring::Sample> samples;
  body.for_each("samples", most_samples_a_request, [&](const Body& fields) {
    fields.allow_only({"type", "ms", "value", "x", "mode"});
    samples.push_back(read_sample(fields, type));
  });
  return samples;
}

}  // namespace detent::api
