#include "store/evidence.hpp"

#include <cstdlib>

#include "store/packing.hpp"

namespace detent::store {
namespace {

constexpr int latest_kept = 6;
constexpr int worst_kept_a_day = 3;

// Ranks faults, mostly by how far the page jumped. One with more true events around it is a clearer
// example.
double severity_of(const wear::Fault& fault) {
  const wear::Evidence& evidence = fault.evidence;
  double travel = 0;
  for (std::size_t i = 0; i < evidence.false_count; ++i) {
    travel += std::abs(evidence.events.at(evidence.first_false + i).value);
  }
  return fault.weight * std::max(1.0, travel / input::notch) +
         static_cast<double>(evidence.events.size()) / 100;
}

std::vector<Exhibit> read_exhibits(Rows rows) {
  std::vector<Exhibit> exhibits;
  while (rows.next()) {
    Exhibit& exhibit = exhibits.emplace_back();
    rows.read(exhibit.at, exhibit.fault, exhibit.evidence.first_false,
              exhibit.evidence.false_count);
    exhibit.evidence.events = unpack(rows.take<Blob>(), {});
  }
  return exhibits;
}

}  // namespace

void add_evidence(Database& db, DeviceId device, wear::Part part, input::UtcTime at,
                  std::optional<input::LocalDay> day, const wear::Fault& fault) {
  const Blob packed = pack(fault.evidence.events);
  const auto add_and_trim = [&](std::optional<input::LocalDay> owner, int kept) {
    db.run(
        insert_into("evidence",
                    "device_id, part, day, at, severity, packed, first_false, false_count, fault"),
        device, part, owner, at, severity_of(fault), packed, fault.evidence.first_false,
        fault.evidence.false_count, fault.kind);
    db.run(R"(
      DELETE FROM evidence WHERE id IN (
        SELECT id FROM evidence WHERE device_id = ? AND part = ? AND alert_id IS NULL AND day IS ?
        ORDER BY iif(day IS NULL, id, severity) DESC LIMIT -1 OFFSET ?))",
           device, part, owner, kept);
  };
  add_and_trim(std::nullopt, latest_kept);
  if (day) add_and_trim(day, worst_kept_a_day);
}

void attach_evidence(Database& db, const Alert& alert) {
  db.run(R"(
    INSERT INTO evidence (device_id, part, alert_id, at, severity, packed, first_false, false_count, fault)
    SELECT device_id, part, ?3, at, severity, packed, first_false, false_count, fault
    FROM (SELECT * FROM evidence
          WHERE device_id = ?1 AND part = ?2 AND alert_id IS NULL AND day IS NULL
          ORDER BY id DESC LIMIT ?4)
    WHERE at NOT IN (SELECT at FROM evidence WHERE device_id = ?1 AND part = ?2 AND alert_id = ?3))",
         alert.device, alert.part, alert.id, alert.grounds.faults);
}

std::vector<Exhibit> alert_evidence(Database& db, const Alert& alert) {
  return read_exhibits(db.query(R"(
    SELECT at, fault, first_false, false_count, packed FROM evidence
    WHERE device_id = ? AND part = ? AND alert_id = ? ORDER BY at DESC)",
                                alert.device, alert.part, alert.id));
}

// A fault has a copy for its day and for each alert that it led to. Copies are taken out of a short
// list only, because taking them out of years of rows would sort those in a temporary file.
std::vector<Exhibit> worst_evidence(Database& db, DeviceId device, wear::Part part, int count) {
  constexpr int most_copies = 8;
  return read_exhibits(db.query(R"(
    SELECT at, fault, first_false, false_count, packed FROM evidence WHERE id IN (
      SELECT id FROM evidence
      WHERE device_id = ? AND part = ? AND (alert_id IS NOT NULL OR day IS NOT NULL)
      ORDER BY severity DESC, day DESC LIMIT ?)
    GROUP BY at ORDER BY severity DESC, at DESC LIMIT ?)",
                                device, part, most_copies * count, count));
}

std::vector<Exhibit> latest_evidence(Database& db, DeviceId device, wear::Part part,
                                     wear::FaultKind fault, int count) {
  return read_exhibits(db.query(R"(
    SELECT at, fault, first_false, false_count, packed FROM evidence
    WHERE device_id = ? AND part = ? AND alert_id IS NULL AND day IS NULL AND fault = ?
    ORDER BY at DESC LIMIT ?)",
                                device, part, fault, count));
}

}  // namespace detent::store
