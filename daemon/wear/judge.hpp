#pragma once

#include <array>
#include <map>

#include "wear/detector.hpp"
#include "wear/health.hpp"

namespace detent::wear {

// The line between one state and the next worse one. Rates are faults per 1,000 uses, and evidence
// is counted in faults. The distance between the two rates is the hysteresis.
struct Boundary {
  double worsens_above = 0;
  double evidence_to_worsen = 0;
  double recovers_below = 0;
  double evidence_to_recover = 0;
};

// The boundaries into noisy, worn and failing.
using Boundaries = std::array<Boundary, 3>;

// How much evidence a first alert takes. It changes no count and no score.
enum class Sensitivity : std::uint8_t { normal, low, high };
constexpr auto names_of(Sensitivity /*tag*/) { return names("normal", "low", "high"); }

// A CUSUM at one boundary, testing for a crossing from whichever side the part is on.
struct Crossing {
  double evidence = 0;
  Tally since_zero;

  bool operator==(const Crossing&) const = default;
};

// All that a judge knows, so that it can carry on after a restart.
struct JudgeMemory {
  State state = State::learning;
  Tally lifetime;
  double recent_uses = 0;  // both fade with use, not with time
  double recent_faults = 0;
  std::int64_t doubtful_faults = 0;  // counted only if they lead to an alert
  int recoveries = 0;
  std::array<Crossing, 3> crossings{};
  // What its latest faults were, where each new one weighs 1 and makes the earlier ones lighter.
  std::map<Cause, double> blame;
  // DeviceWear::memory fills these in, from the part's own detector and from those of single kinds.
  DetectorState detector_state;
  std::map<FaultKind, DetectorState> kind_states;

  bool operator==(const JudgeMemory&) const = default;
};

// Turns one part's everyday use into its state. The state moves only on accumulated evidence.
class Judge {
 public:
  explicit Judge(const Boundaries& boundaries, JudgeMemory memory = {})
      : boundaries_{boundaries}, memory_{std::move(memory)} {}

  void set_sensitivity(Sensitivity sensitivity) { sensitivity_ = sensitivity; }
  void on_use(std::int32_t count);

  // Returns how many faults this adds to the totals. A doubtful fault on a healthy part adds none.
  // The fault that raises an alert also adds the doubtful ones that led up to it.
  [[nodiscard]] std::int64_t on_fault(const Fault& fault);

  // The part was swapped for a new one: only the lifetime totals still apply.
  void start_over() { memory_ = {.lifetime = memory_.lifetime}; }

  [[nodiscard]] const JudgeMemory& memory() const { return memory_; }

  // The uses and faults that brought about the latest change of state since construction.
  [[nodiscard]] Tally grounds() const { return grounds_; }

  // The tally that the score is based on: about the last 2,000 uses.
  [[nodiscard]] Tally recent() const;
  [[nodiscard]] std::optional<double> recent_rate() const;

 private:
  [[nodiscard]] bool is_beyond(std::size_t boundary) const;
  [[nodiscard]] double evidence_to_worsen(std::size_t boundary) const;
  [[nodiscard]] bool proves_failing(Tally tally) const;
  void blame(const Fault& fault);
  void move_to(State state, Tally grounds);

  Boundaries boundaries_;
  JudgeMemory memory_;
  Tally grounds_;
  Sensitivity sensitivity_ = Sensitivity::normal;
};

}  // namespace detent::wear
