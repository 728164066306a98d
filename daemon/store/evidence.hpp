#pragma once

#include "store/alerts.hpp"
#include "wear/detector.hpp"

namespace detent::store {

// The times of its events count from the first.
struct Exhibit {
  input::UtcTime at;
  wear::Evidence evidence;
  wear::FaultKind fault;
};

// Keeps a fault among the part's latest and, if it has a `day`, among that day's worst.
void add_evidence(Database& db, DeviceId device, wear::Part part, input::UtcTime at,
                  std::optional<input::LocalDay> day, const wear::Fault& fault);

// Gives an alert its own copy of the latest faults, which are the ones that raised it.
void attach_evidence(Database& db, const Alert& alert);

// Newest first.
std::vector<Exhibit> alert_evidence(Database& db, const Alert& alert);

// Worst first.
std::vector<Exhibit> worst_evidence(Database& db, DeviceId device, wear::Part part, int count);

// Doubtful ones too, newest first.
std::vector<Exhibit> latest_evidence(Database& db, DeviceId device, wear::Part part,
                                     wear::FaultKind fault, int count);

}  // namespace detent::store
