#include "api/body.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "input/text.hpp"
#include "wear/parts.hpp"

namespace detent::api {
namespace {

[[noreturn]] void refuse(std::string_view field, std::string_view expected) {
  throw BadRequest{fmt::format("\"{}\" must be {}.", field, expected)};
}

// This does not use the parser's callback, which takes quadratic time on a long list of objects.
void check_shape(std::string_view text) {
  std::vector<std::size_t> keys{0};  // of each open object or list
  bool in_string = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\\') {
      ++i;
    } else if (text[i] == '"') {
      in_string = !in_string;
    } else if (in_string) {
      continue;
    } else if (text[i] == ':') {
      check_keys(++keys.back());
    } else if (text[i] == '[' || text[i] == '{') {
      check_depth(keys.size());
      keys.push_back(0);
    } else if ((text[i] == ']' || text[i] == '}') && keys.size() > 1) {
      keys.pop_back();
    }
  }
}

Json parse_json(const std::string& text) {
  check_shape(text);
  return parsed_by([&text] { return Json::parse(text); });
}

}  // namespace

void check_depth(std::size_t depth) {
  if (depth > deepest_nesting)
    throw BadRequest{fmt::format("The body is nested deeper than {} levels.", deepest_nesting)};
}

void check_keys(std::size_t in_one_object) {
  constexpr std::size_t most_keys = 100;
  if (in_one_object > most_keys)
    throw BadRequest{fmt::format("The body has an object with more than {} fields.", most_keys)};
}

Json parsed_by(const std::function<Json()>& parse) try {
  return parse();
} catch (const Json::parse_error& error) {
  throw BadRequest{fmt::format("The body is not JSON: it goes wrong at byte {}.", error.byte)};
} catch (const Json::out_of_range&) {
  throw BadRequest{"The body has a number that is too large."};
}

std::size_t choose(std::string_view field, std::string_view text,
                   std::span<const std::string_view> choices) {
  const auto found = std::ranges::find(choices, text);
  if (found == choices.end()) refuse(field, fmt::format("one of {}", fmt::join(choices, ", ")));
  return static_cast<std::size_t>(found - choices.begin());
}

wear::Part choose_part(std::string_view name) {
  std::vector<std::string_view> known;
  for (const wear::PartSpec& spec : wear::all_parts()) known.push_back(spec.part.name());
  return wear::Part{known[choose("part", name, known)]};
}

Body::Body(const std::string& text, const std::vector<std::string_view>& fields)
    : Body{std::make_shared<const Json>(parse_json(text))} {
  allow_only(fields);
}

Body::Body(std::shared_ptr<const Json> json) : json_{std::move(json)} {
  if (!json_->is_object()) throw BadRequest{"A JSON object is expected."};
}

void Body::allow_only(const std::vector<std::string_view>& fields) const {
  for (const auto& item : json_->items()) {
    if (std::ranges::count(fields, item.key()) == 0) {
      throw BadRequest{fmt::format("\"{}\" is not a field here. The fields are {}.", item.key(),
                                   fmt::join(fields, ", "))};
    }
  }
}

bool Body::has(std::string_view field) const { return json_->contains(std::string{field}); }

bool Body::is_null(std::string_view field) const { return get(field).is_null(); }

const Json& Body::get(std::string_view field) const {
  if (!has(field)) throw BadRequest{fmt::format("\"{}\" is missing.", field)};
  return json_->at(std::string{field});
}

std::string Body::text(std::string_view field, std::size_t most_characters) const {
  const auto* text = get(field).get_ptr<const std::string*>();
  if (text == nullptr || input::count_characters(*text) > most_characters) {
    refuse(field, fmt::format("text of at most {} characters", most_characters));
  }
  return *text;
}

std::int64_t Body::integer(std::string_view field, std::int64_t least, std::int64_t most) const {
  const Json& value = get(field);
  if (!value.is_number_integer() || value.get<double>() < static_cast<double>(least) ||
      value.get<double>() > static_cast<double>(most)) {
    refuse(field, fmt::format("a whole number from {} to {}", least, most));
  }
  return value.get<std::int64_t>();
}

double Body::number(std::string_view field, double least, double most) const {
  const Json& value = get(field);
  if (!value.is_number() || value.get<double>() < least || value.get<double>() > most) {
    refuse(field, fmt::format("a number from {} to {}", least, most));
  }
  return value.get<double>();
}

void Body::for_each(std::string_view field, std::size_t most,
                    const std::function<void(const Body&)>& take) const {
  const Json& list = get(field);
  if (!list.is_array() || list.size() > most) {
    refuse(field, fmt::format("a list of at most {} entries", most));
  }
  for (std::size_t i = 0; i < list.size(); ++i) {
    try {
      take(Body{std::shared_ptr<const Json>{json_, &list[i]}});
    } catch (const BadRequest& error) {
      throw BadRequest{fmt::format("In {}[{}]: {}", field, i, error.what())};
    }
  }
}

bool Body::boolean(std::string_view field) const {
  if (!get(field).is_boolean()) refuse(field, "true or false");
  return get(field).get<bool>();
}

input::LocalDay Body::day(std::string_view field) const {
  const auto* text = get(field).get_ptr<const std::string*>();
  const auto day = text != nullptr ? input::parse_day(*text) : std::nullopt;
  if (!day) refuse(field, "a date such as 2026-03-01");
  return *day;
}

input::UtcTime Body::time(std::string_view field) const {
  const auto* text = get(field).get_ptr<const std::string*>();
  const auto time = text != nullptr ? input::parse_time(*text) : std::nullopt;
  if (!time) refuse(field, "a time such as 2026-03-01T09:30:00Z");
  return *time;
}

}  // namespace detent::api
