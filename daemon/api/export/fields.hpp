#pragma once

#include <algorithm>
#include <ostream>
#include <utility>
#include <vector>

#include "api/body.hpp"
#include "input/text.hpp"
#include "service/history/records.hpp"

// The two directions of the export. Both offer the same calls, so one list of fields serves both.
// They take the JSON type as a parameter to keep its slow header out of this one.
namespace detent::api {

inline constexpr int longest_name = 1000;
inline constexpr std::chrono::days last_day{2'932'896};  // of the year 9999

// A damaged database can hold what reading would refuse. So a value is brought within its limits,
// and an entry that breaks a rule is left out.
template <class Object = Json>
class FieldWriter {
 public:
  // `separator` is written before the entry, if that is written at all.
  explicit FieldWriter(std::ostream* text = nullptr, const char* separator = "")
      : text_{text}, separator_{separator} {}

  void operator()(const char* name, const auto& value, auto... limits) {
    json_[name] = encode(value, limits...);
  }
  void name(const char* name, const auto& text) { (*this)(name, text, longest_name); }
  // For a field that an earlier version lacks.
  [[nodiscard]] bool has(const char* /*name*/) const { return true; }
  void require(bool holds, const char* /*otherwise*/) { is_valid_ = is_valid_ && holds; }

  // A short list, which is held in memory.
  template <class Item>
  void list(const char* name, auto& items, std::size_t most, void (*fields)(FieldWriter&, Item&)) {
    Object& list = json_[name] = Object::array();
    for (auto& stored : items) {
      Item item = std::move(stored);
      FieldWriter one;
      fields(one, item);
      if (one.is_valid_ && list.size() < most) list.push_back(std::move(one.json_));
    }
  }

  // A list of any length. These come after an entry's other fields.
  template <class Item>
  void rows(const char* name, const service::Each<Item>& each,
            void (*fields)(FieldWriter&, Item&)) {
    if (!begin()) return;
    *text_ << ",\"" << name << "\":[";
    const char* separator = "";
    each([&](Item& item) {
      FieldWriter one{text_, separator};
      fields(one, item);
      if (one.finish()) separator = ",";
    });
    *text_ << ']';
  }

  // Returns whether the entry was written.
  bool finish() {
    if (begin()) *text_ << '}';
    return is_begun_;
  }

 private:
  bool begin() {
    if (is_valid_ && !std::exchange(is_begun_, true)) {
      const std::string fields = to_text(json_);
      *text_ << separator_ << std::string_view{fields}.substr(0, fields.size() - 1);
    }
    return is_begun_;
  }

  template <class Time>
  static Time in_range(Time time) {
    return std::clamp(time, Time{}, Time{last_day});
  }

  // To the microsecond, which is how an import knows an alert, a note or a result again.
  static Object encode(input::UtcTime time) { return input::format_exact_time(in_range(time)); }
  static Object encode(input::UtcHour hour) { return input::format_time(in_range(hour)); }
  static Object encode(input::LocalDay day) { return input::format_day(in_range(day)); }
  static Object encode(wear::Part part) { return part.name(); }
  static Object encode(wear::FaultKind kind) {
    return kind.is_given() ? Object(kind.name()) : Object{};
  }
  static Object encode(const std::string& text, int longest) {
    const auto most = static_cast<std::size_t>(longest);
    return text.size() > most && input::count_characters(text) > most ? text.substr(0, most) : text;
  }
  template <class Number>
    requires std::is_arithmetic_v<Number>
  static Object encode(Number value, auto least, auto most) {
    return std::clamp(value, static_cast<Number>(least), static_cast<Number>(most));
  }
  template <class Value>
  static Object encode(const std::optional<Value>& value, auto... limits) {
    return value ? encode(*value, limits...) : Object{};
  }
  template <class Value>
  static Object encode(const Value& value) {
    if constexpr (Named<Value>) {
      return name_of(value);
    } else {
      return value;
    }
  }

  std::ostream* text_;
  const char* separator_;
  Object json_;
  bool is_valid_ = true;
  bool is_begun_ = false;
};

// Whatever is wrong throws a BadRequest that names the field.
template <class Object = Json>
class FieldReader {
 public:
  explicit FieldReader(const Body& body) : body_{body} {}

  void operator()(const char* name, auto& value, auto... limits) {
    asked_.emplace_back(name);
    read(name, value, limits...);
  }
  // A device's or a user's text, which is made printable.
  void name(const char* name, auto& text) {
    (*this)(name, text, longest_name);
    clean(text);
  }
  [[nodiscard]] bool has(const char* name) const { return body_.has(name); }
  void require(bool holds, const char* otherwise) {
    if (!holds) throw BadRequest{otherwise};
  }

  template <class Item>
  void list(const char* name, auto& items, std::size_t most, void (*fields)(FieldReader&, Item&)) {
    asked_.emplace_back(name);
    items.clear();
    body_.for_each(name, most, [&](const Body& entry) {
      Item item;
      FieldReader one{entry};
      fields(one, item);
      one.finish();
      const std::size_t before = items.size();
      items.insert(items.end(), std::move(item));
      require(items.size() > before, "This entry comes twice.");
    });
  }

  // Their entries were taken out as they were read, so anything that is left is not an object.
  void rows(const char* name, const auto& /*each*/, auto /*fields*/) {
    asked_.emplace_back(name);
    if (!body_.get(name).is_array() || !body_.get(name).empty())
      throw BadRequest{std::string{"\""} + name + "\" must be a list of objects."};
  }

  void finish() const { body_.allow_only(asked_); }

 private:
  static void clean(std::string& text) { text = input::printable(text); }
  static void clean(std::optional<std::string>& text) {
    if (text) clean(*text);
  }

  void read(const char* name, bool& value) { value = body_.boolean(name); }
  void read(const char* name, std::string& text, int longest) { text = body_.text(name, longest); }
  void read(const char* name, input::UtcTime& time) { time = body_.time(name); }
  void read(const char* name, input::UtcHour& hour) {
    hour = floor<std::chrono::hours>(body_.time(name));
  }
  void read(const char* name, input::LocalDay& day) { day = body_.day(name); }
  void read(const char* name, Object& json) { json = body_.get(name); }
  void read(const char* name, double& value, double least, double most) {
    value = body_.number(name, least, most);
  }
  template <std::integral Integer>
  void read(const char* name, Integer& value, std::int64_t least, std::int64_t most) {
    value = static_cast<Integer>(body_.integer(name, least, most));
  }
  template <Named Enum>
  void read(const char* name, Enum& value) {
    value = body_.choice<Enum>(name);
  }
  void read(const char* name, wear::Part& part) {
    const auto named = wear::Part::named(body_.text(name, 100));
    require(named.has_value(), R"("part" must be a short word in lower case, such as "wheel".)");
    part = *named;
  }
  void read(const char* name, wear::FaultKind& kind) {
    if (!body_.has(name) || body_.is_null(name)) return;
    const auto named = wear::FaultKind::named(body_.text(name, 100));
    require(named.has_value(), R"("fault" must be a short word in lower case, such as "jumps".)");
    kind = *named;
  }
  template <class Value>
  void read(const char* name, std::optional<Value>& value, auto... limits) {
    if (body_.has(name) && !body_.is_null(name)) read(name, value.emplace(), limits...);
  }

  const Body& body_;
  std::vector<std::string_view> asked_;
};

}  // namespace detent::api
