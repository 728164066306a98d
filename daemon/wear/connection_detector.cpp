#include "wear/connection_detector.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "wear/parts.hpp"

namespace detent::wear {
namespace {

Boundary first_boundary_of_connection() {
  const Judging* judging = spec_of(Part::connection).judging;
  return judging != nullptr ? judging->boundaries.front() : Boundary{};
}

}  // namespace

void ConnectionDetector::on_told_of_use(input::MonotonicTime at, DetectorSink& sink) {
  sink.on_use(at, 1, false);
  excess_ = std::max(0.0, excess_ - first_boundary_of_connection().worsens_above / 1000);
  if (excess_ == 0 && std::exchange(has_doubt_, false)) sink.on_question();
}

void ConnectionDetector::on_told_of_fault(const Fault& fault, DetectorSink& sink) {
  sink.on_fault(fault);
  if (fault.certain) return;
  const double enough = first_boundary_of_connection().evidence_to_worsen;
  excess_ = std::min(enough, excess_ + 1);
  if (excess_ == enough && !std::exchange(has_doubt_, true)) sink.on_question();
}

std::vector<Cause> ConnectionDetector::doubts() const {
  return has_doubt_ ? std::vector<Cause>{{FaultKind::drops_out}} : std::vector<Cause>{};
}

DetectorState ConnectionDetector::state() const {
  return excess_ > 0 ? state_from(std::array{excess_, has_doubt_ ? 1.0 : 0.0}) : DetectorState{};
}

void ConnectionDetector::restore(const DetectorState& state) {
  StateReader numbers{state};
  excess_ = numbers.take(100);
  has_doubt_ = numbers.take_whole(1) == 1;
}

}  // namespace detent::wear
