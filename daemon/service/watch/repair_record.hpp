#pragma once

#include <map>
#include <memory>
#include <set>

#include "repair/live_filter.hpp"
#include "repair/shown_faults.hpp"
#include "service/history/records.hpp"
#include "service/watch/repair_status.hpp"

namespace detent::service {

// What the owner asks of a device's repair. What is left out stays as it is.
struct RepairWish {
  std::optional<repair::Strength> strength;
  // The desktop may not take the relayed device. If repair was off, it then ends again unless the
  // owner keeps it in time, and nothing is stored until then.
  bool needs_confirming = false;
  // These are repaired whatever their state, or with `is_filtered` false never. The strength and
  // the holds are for them.
  std::vector<repair::Sender> parts;
  bool is_filtered = true;
  // With this, those parts are only switched off, or on again.
  std::optional<bool> is_switched_off;
  // A hold of 0 is tuned by Detent.
  std::optional<int> click_hold_ms;
  std::optional<int> drag_hold_ms;
};

// One device's repair: which parts and keys are filtered, how, and what has been dropped.
class RepairRecord {
 public:
  using RuleSet = std::map<repair::RuleId, repair::ShownFaults::Rule>;

  RepairRecord(input::UtcTime since, const repair::Plan& tuned);
  explicit RepairRecord(const Repair& stored);

  // Takes the settings in place of its own. A relay that is running goes on with them.
  void restore(const Repair& stored);
  [[nodiscard]] Repair as_stored() const;

  void apply(const RepairWish& wish, input::LocalDay today);
  // What is known of the part that a sender belongs to.
  struct Need {
    bool is_faulty = false;
    input::UtcTime fixed_at;     // holds from before this start afresh
    input::UtcTime replaced_at;  // and so does everything else from before this
  };
  // `faulty_keys` are repaired unless the owner has said otherwise.
  void follow(const std::map<wear::Part, Need>& needs,
              const std::vector<input::KeyCode>& faulty_keys);
  // For a new record, whose holds were tuned on the use since the latest fixes.
  void start_after_fixes();
  void add_failed_key(input::KeyCode key);

  // These return whether anything has changed.
  bool on_fault(repair::Sender sender, const wear::Fault& fault);
  bool on_press(repair::Sender sender);
  bool take_dropped(input::LocalDay today);
  // Rules for keys are left out unless repair is for keys, or `adds_keys`.
  bool set_rules(const RuleSet& rules, bool adds_keys = false);

  // Those that are switched off and have been quiet for a week, each only once.
  [[nodiscard]] std::vector<repair::Sender> take_newly_quiet(input::LocalDay today);
  [[nodiscard]] bool is_switched_off(repair::Sender sender) const;
  [[nodiscard]] const RuleSet& rules() const { return rules_; }

  [[nodiscard]] bool filters(input::DeviceKind role) const;
  // Whether it has ever been for keys, even if none needs it now.
  [[nodiscard]] bool covers_keys() const;
  [[nodiscard]] RepairStatus status(input::LocalDay today) const;
  [[nodiscard]] const std::shared_ptr<repair::Shared>& shared() const { return shared_; }

  std::optional<input::MonotonicTime> confirm_by;
  bool has_worked = false;

 private:
  struct Setting {
    repair::Tuning tuning;  // it is on for a key that has shown its fault
    std::optional<bool> wish;
    bool is_click_hold_by_hand = false;
    bool is_drag_hold_by_hand = false;
    repair::HoldTuner tuner;
    std::int64_t dropped = 0;
    input::UtcTime after_fix;  // the latest fix of its part when it was last changed
    bool was_told_quiet = false;
    input::LocalDay last_day;  // on which anything was dropped, or it was switched off
    std::int64_t dropped_on_last_day = 0;
  };

  [[nodiscard]] Need need_of(repair::Sender sender) const;
  // A fix does not change what is stored, so that deleting it from the log undoes it.
  [[nodiscard]] Setting in_force(repair::Sender sender) const;
  [[nodiscard]] repair::Tuning applied(repair::Sender sender) const;
  [[nodiscard]] bool is_on(repair::Sender sender) const;
  [[nodiscard]] std::vector<repair::RuleId> rules_used_for(repair::Sender sender) const;
  Setting& setting_of(repair::Sender sender);  // to change it
  void apply(const RepairWish& wish, repair::Sender sender);
  bool tune(repair::Sender sender, const std::function<void(Setting&)>& change);
  void share();

  input::UtcTime since_;
  std::map<repair::Sender, Setting> settings_;  // of a mouse's parts, and of the repaired keys
  std::map<wear::Part, Need> needs_;
  std::set<repair::Sender> faulty_keys_;
  RuleSet rules_;
  std::shared_ptr<repair::Shared> shared_ = std::make_shared<repair::Shared>();
};

}  // namespace detent::service
