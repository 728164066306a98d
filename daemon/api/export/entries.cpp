#include "api/export/entries.hpp"

#include <fmt/format.h>

#include <array>
#include <nlohmann/json.hpp>

#include "api/body.hpp"

namespace detent::api {
namespace {

using Event = Json::parse_event_t;

// What is held at once is limited, since the parser's time grows with the square of a list's
// objects.
constexpr int object_cost = 100;
constexpr int most_held = 1'000'000;

// docs/reference/api.md gives this limit.
constexpr std::size_t longest_entry = std::size_t{4} << 20U;

// Ends the reading when one entry is too long, before the parser has gathered all of it.
class LimitedText final : public std::streambuf {
 public:
  explicit LimitedText(std::istream& text) : text_{text} {}

  std::size_t since_last_entry = 0;
  bool has_ended = false;

 private:
  int_type underflow() override {
    const std::streamsize size = text_.rdbuf()->sgetn(piece_.data(), std::ssize(piece_));
    since_last_entry += static_cast<std::size_t>(size);
    if (since_last_entry > longest_entry)
      throw BadRequest{"One of its entries is far too large: the limit is 4 MB."};
    setg(piece_.data(), piece_.data(), piece_.data() + size);
    has_ended = size == 0;
    return has_ended ? traits_type::eof() : traits_type::to_int_type(piece_[0]);
  }

  std::istream& text_;
  std::array<char, 4096> piece_{};
};

class EntryReader {
 public:
  EntryReader(const std::set<std::string>& lists,
              const std::function<void(const std::string&, Json&)>& take)
      : lists_{lists}, take_{take} {}

  // Returns whether the parser keeps the value.
  bool on_event(std::size_t depth, Event event, Json& value) {
    Level& level = levels_.at(depth);
    if (event == Event::key) {
      level.key = value.get<std::string>();
      held_ += static_cast<int>(level.key.size() / 8);
      check_keys(++level.count);
    } else if (event == Event::object_start || event == Event::array_start) {
      check_depth(depth + 1);
      if (event == Event::object_start && levels_.at(depth).key.empty()) ++level.count;
      levels_.at(depth + 1) = {.held_before = held_};
      held_ += event == Event::object_start ? object_cost : 1;
    } else if (event == Event::value) {
      held_ +=
          1 + (value.is_string() ? static_cast<int>(value.get_ref<std::string&>().size() / 8) : 0);
    } else if (event == Event::object_end && hand_over(depth, value)) {
      held_ = levels_.at(depth + 1).held_before;
      return false;
    }
    if (held_ > most_held) throw BadRequest{"One of its entries is far too large."};
    return true;
  }

  std::optional<std::string> error;

 private:
  // An object or a list that is being read.
  struct Level {
    int held_before = 0;
    std::string key;        // an object's latest
    std::size_t count = 0;  // of an object's keys, or of a list's objects
  };

  bool hand_over(std::size_t depth, Json& entry) {
    std::string list;
    for (std::size_t i = 1; i < depth; i += 2)
      list.append(i > 1 ? "/" : "").append(levels_.at(i).key);
    if (depth % 2 != 0 || !lists_.contains(list)) return false;
    try {
      if (!error) take_(list, entry);
    } catch (const BadRequest& cause) {
      error.emplace();
      for (std::size_t i = 1; i < depth; i += 2)
        *error += fmt::format("In {}[{}]: ", levels_.at(i).key, levels_.at(i + 1).count - 1);
      *error += cause.what();
    }
    return true;
  }

  const std::set<std::string>& lists_;
  const std::function<void(const std::string&, Json&)>& take_;
  std::array<Level, deepest_nesting + 1> levels_;
  int held_ = 0;
};

}  // namespace

Remainder read_entries(std::istream& text, const std::set<std::string>& lists,
                       const std::function<void(const std::string&, Json&)>& take) {
  EntryReader reader{lists, take};
  LimitedText limited{text};
  std::istream limited_text{&limited};
  auto rest = std::make_shared<const Json>(parsed_by([&] {
    try {
      return Json::parse(limited_text, [&](int depth, Event event, Json& value) {
        const bool is_kept = reader.on_event(static_cast<std::size_t>(depth), event, value);
        if (!is_kept) limited.since_last_entry = 0;
        return is_kept;
      });
    } catch (const Json::parse_error& /*error*/) {
      if (!limited.has_ended) throw;
      throw BadRequest{"This file is cut off before its end. Copy it or export it again."};
    }
  }));
  return {std::move(rest), reader.error};
}

}  // namespace detent::api
