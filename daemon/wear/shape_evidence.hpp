#pragma once

#include <bitset>
#include <cstdint>
#include <vector>

#include "wear/detector.hpp"
#include "wear/shape_rules.hpp"

namespace detent::wear {

// How much oftener one part makes each shape than a hand would. It is a CUSUM for each rule, and
// for each key where the rule says so: a shape adds one, and a chance to make it or a near miss
// takes away what the rule allows. Nothing is kept while that sum is zero.
//
//   below the rule's excess    each shape is dismissed
//   at it                      there is a doubt, which only the owner can settle
//   at twice as much           the shapes are faults, if no hand or habit could make them
class ShapeEvidence {
 public:
  void on_use(std::int32_t count) { uses_ += count; }
  // Call it for a shape or a near miss too, and before `on_shape`.
  void on_chance(Reason shape, DetectorSink& sink, input::KeyCode key = 0) {
    if (suspected_shapes_[static_cast<std::size_t>(shape)] || suspected_keys_[key])
      drain(shape, key, sink);
  }
  // `fault.reason` is the shape. Its `count` is 0 where another rule counts it.
  void on_shape(Fault fault, Likeness likeness, DetectorSink& sink);

  [[nodiscard]] std::vector<Cause> doubts() const;

  // Returns `state` with this evidence added, and takes the same apart again. A lesser excess is
  // left out, unless it is a doubt or a fault.
  [[nodiscard]] DetectorState added_to(const DetectorState& state, double least_excess = 0) const;
  void restore(const DetectorState& state);

 private:
  struct Suspicion {
    const ShapeRule* rule;
    input::KeyCode key = 0;  // whose presses are the chances
    input::KeyCode other_key = 0;
    double excess = 0;
    double shapes = 0;  // these two fade together
    double near_misses = 0;
    int chances_left = 0;  // for which it stands; 0 until its excess has been enough
    bool is_proven = false;
    int unreported = 0;
    std::int64_t first_use = 0;

    void add_shape(int count);
    void add_near_miss();
    [[nodiscard]] bool is_doubt() const { return chances_left > 0 && !is_proven; }
    [[nodiscard]] bool is_about(input::KeyCode one, input::KeyCode other) const {
      return (key == one && other_key == other) || (key == other && other_key == one);
    }
  };

  void update_index();
  void forget(const Suspicion& ended);
  void drain(Reason shape, input::KeyCode key, DetectorSink& sink);
  void add(const ShapeRule& rule, input::KeyCode key, input::KeyCode other_key, bool is_shape,
           int count);
  void report(Fault fault, Likeness likeness, bool is_first_doubt, DetectorSink& sink);

  std::vector<Suspicion> suspicions_;
  // What those are about, so that most chances cost next to nothing.
  std::bitset<256> suspected_shapes_;  // of the whole part
  std::bitset<input::key_codes> suspected_keys_;
  std::int64_t uses_ = 0;
};

}  // namespace detent::wear
