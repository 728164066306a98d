#pragma once

#include "api/message.hpp"
#include "service/devices/diagnosis.hpp"
#include "service/history/records.hpp"
#include "wear/verdict.hpp"

namespace detent::service {
struct RepairStatus;
}

// The JSON shapes that more than one route or command gives.
namespace detent::api {

Json view(input::UtcTime time);
Json view(input::LocalDay day);
Json view(wear::Part part);
Json view(wear::FaultKind kind);  // null if none is given
Json view(wear::Tally tally);     // with its rate, where it has uses
Json view(const input::Identity& identity);
Json view(const input::Role& role);
Json view(const wear::Verdict& verdict);
Json view(const wear::Health& health, const wear::Verdict& verdict);
Json view(const wear::Finding& found);
Json view(const wear::FaultSpec* fault);  // which may be null
Json view(const service::Problem& problem);
Json view(const service::RepairStatus& status);
Json view(const wear::Evidence& evidence);
Json view(const service::Exhibit& exhibit);
Json view(std::string_view text);
Json view(double number);
Json view(int number);
Json view(std::int64_t number);

// For the items of a long list. An object copies all that it holds whenever it has to grow.
Json object_with_room_for(std::size_t fields);

template <Named Enum, class Result = Json>
Result view(Enum value) {
  return name_of(value);
}

template <class Value, class Result = Json>
Result view(const std::optional<Value>& value) {
  return value ? view(*value) : Result{};
}

template <class Value, class Result = Json>
Result view(const std::vector<Value>& values) {
  Result list = Result::array();
  for (const Value& value : values) list.push_back(view(value));
  return list;
}

template <class Result = Json>
Result list_of(const auto& items, const auto& view_of) {
  Result list = Result::array();
  for (const auto& item : items) list.push_back(view_of(item));
  return list;
}

}  // namespace detent::api
