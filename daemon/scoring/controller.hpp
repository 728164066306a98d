#pragma once

#include <bitset>
#include <map>
#include <set>

#include "input/controls.hpp"
#include "scoring/buttons.hpp"
#include "scoring/stick.hpp"

namespace detent::scoring {

// The controller test's stages. In each, the user can say that something does not answer.
enum class ControllerStage : std::uint8_t { releases, rim, triggers, buttons };

// In percent. Games begin to see a trigger at about a tenth of its travel.
inline constexpr double highest_trigger_rest = 10;
inline constexpr double full_pull = 90;

// Some triggers rest at the top of their range by design, and a driver may give the middle until
// the first pull. Only a test, which asks for a pull, can tell those from a fault.
constexpr bool can_be_rest(double percent) {
  return percent < 48 || (percent > 52 && percent < 85);
}

// "Start"
std::string name_of_button(int code);

// A trigger, or another axis that does not centre. Values are in percent of its range.
struct AxisResult {
  std::string name;
  double now = 0;
  double rest = 0;
  double furthest = 0;
  int steps = 0;  // the different values that it sent, up to 256
  bool is_pulled_fully = false;
  std::optional<bool> is_sound;  // none where that was not tested
  bool is_tested = false;        // it was pulled fully, or the user says that it goes no further
  std::int64_t jumps = 0;        // away and back again, faster than a finger can
  bool was_at_start = false;     // of its travel, for a moment
  bool comes_back = false;       // it was there after a pull too, if it was pulled
};

struct ControllerResult {
  std::vector<StickResult> sticks;  // none on a wheel or a flight stick
  std::vector<AxisResult> triggers;
  std::vector<AxisResult> other_axes;
  std::vector<ButtonResult> buttons;
  bool is_guided = false;     // the user was asked to try everything, which a recording cannot tell
  std::int64_t activity = 0;  // none for a controller that lies on the desk, even if it drifts
};

// Takes a controller's changes one at a time, in constant memory. Drivers number the axes
// differently, so which pair is the right stick is decided at the end, by where each axis rests.
class ControllerScorer {
 public:
  // In a test, `is_guided`, the user is asked to try everything.
  ControllerScorer(input::Controls declared, input::MonotonicTime start, bool is_guided = false);

  void on_change(const input::ControlChange& change);

  struct Said {
    std::set<ControllerStage> gave_up;
    std::set<int> absent;  // buttons
  };

  // Call it once.
  [[nodiscard]] ControllerResult finish(input::MonotonicTime end, const Said& said);

 private:
  struct FollowedAxis {
    // What it did at the bottom of its range, or at the top.
    struct End {
      std::optional<input::MonotonicTime> there_since;
      bool was_reached = false;
      bool has_stayed = false;
      bool has_come_back = false;  // it stayed there after it had been at the other end
    };

    void on_change(input::MonotonicTime at, std::int32_t raw);
    void finish(input::MonotonicTime end);
    void move_to(const Move& move);
    void wait_until(input::MonotonicTime at);
    [[nodiscard]] double rest() const;

    input::Axis declared;
    std::optional<double> reported;  // from 0 to 1
    JumpFilter jumps;
    // The rest is without the jumps.
    std::optional<double> value;
    input::MonotonicTime since;
    std::array<double, 101> ms_at_percent{};
    std::bitset<256> seen;
    double least = 1;
    double most = 0;
    std::array<End, 2> ends;
  };
  using Pair = std::pair<input::ControlCode, input::ControlCode>;

  void move_sticks();
  void on_hat(const input::ControlChange& change);
  [[nodiscard]] bool has(Pair pair) const;
  [[nodiscard]] bool rests_at_end(input::ControlCode code) const;
  [[nodiscard]] std::optional<Pair> right_stick() const;
  [[nodiscard]] std::vector<StickResult> finish_sticks(input::MonotonicTime end, const Said& said);
  [[nodiscard]] bool is_gamepad() const;
  [[nodiscard]] AxisResult result_for(input::ControlCode code, std::string name) const;
  [[nodiscard]] std::vector<ButtonResult> finish_buttons(const Said& said, bool has_triggers);

  input::Controls declared_;
  bool is_guided_;
  std::map<input::ControlCode, FollowedAxis> axes_;
  std::map<Pair, StickTracker> sticks_;
  std::optional<input::MonotonicTime> moved_at_;  // of the report that the sticks have yet to get
  PressCounter buttons_;
};

}  // namespace detent::scoring
