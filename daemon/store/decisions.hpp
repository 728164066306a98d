#pragma once

#include "store/alerts.hpp"
#include "store/devices.hpp"
#include "store/notes.hpp"
#include "store/results.hpp"

// When the owner last decided each thing about a device. Where two histories disagree, the later
// decision stands. The subject of a decision is
//
//   one of the device's fields, by its name in the API
//   "repair", which was turned on or off
//   an entry of the log or a result, which was deleted
namespace detent::store {

using Decision = std::pair<std::string, input::UtcTime>;
using Decisions = std::map<std::string, input::UtcTime>;

inline constexpr const char* retirement_subject = "retired";
inline constexpr const char* repair_subject = "repair";
std::string subject_of(const Note& note);
std::string subject_of(const TestResult& result);

// Calls `visit` with the subject and the member of each field that the owner sets.
void for_each_owned_field(const auto& visit) {
  visit("name", &Device::nickname);
  visit("muted", &Device::muted);
  visit("ignored", &Device::ignored);
  visit(retirement_subject, &Device::retired);
  visit("purchased_on", &Device::purchased_on);
  visit("warranty_months", &Device::warranty_months);
  visit("rated_presses", &Device::rated_presses);
}

// The subjects of those that differ.
std::vector<std::string> changed_fields(const Device& before, const Device& after);

// None, which is before any time, if it was never decided.
std::optional<input::UtcTime> time_of(const Decisions& decisions, const std::string& subject);

Decisions load_decisions(Database& db, DeviceId device);

// One that was made here. It counts as later than any that is known, even if a clock was wrong.
void add_decision(Database& db, DeviceId device, const Decision& decision);

// A result with no device has no decisions, so its deletion is kept apart.
void note_deleted(Database& db, const TestResult& result, input::UtcTime now);
bool was_deleted(Database& db, const TestResult& result);

// One that was made elsewhere. Of two, the later is kept.
void merge_decision(Database& db, DeviceId device, const Decision& decision);

}  // namespace detent::store
