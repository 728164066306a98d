#pragma once

#include <functional>
#include <iosfwd>
#include <optional>
#include <set>

#include "api/message.hpp"

namespace detent::api {

// Parses a JSON text of any length in little memory. Each object in one of the `lists`, which are
// named by their path such as "devices/notes", is given to `take` and then dropped, inner ones
// first. Returns what is left, and the first BadRequest that `take` threw, with its place. Throws a
// BadRequest if the text is not JSON.
struct Remainder {
  std::shared_ptr<const Json> json;
  std::optional<std::string> error;
};
Remainder read_entries(std::istream& text, const std::set<std::string>& lists,
                       const std::function<void(const std::string& list, Json& entry)>& take);

}  // namespace detent::api
