#pragma once

#include <map>
#include <memory>

#include "repair/live_filter.hpp"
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
  // A hold of 0 is tuned by Detent.
  std::optional<int> click_hold_ms;
  std::optional<int> drag_hold_ms;
};

// One device's repair: which parts and keys are filtered, how, and what has been dropped.
class RepairRecord {
 public:
  RepairRecord(input::UtcTime since, const repair::Plan& tuned);
  explicit RepairRecord(const Repair& stored);
  [[nodiscard]] Repair as_stored() const;

  void apply(const RepairWish& wish);
  // Whether Detent would repair it, where the owner has not said.
  void set_needed(repair::Sender sender, bool is_needed);

  // These return whether anything has changed.
  bool on_fault(repair::Sender sender, const wear::Fault& fault);
  bool on_press(repair::Sender sender);
  bool take_dropped(bool is_kept);

  // Its holds start afresh. A new part is also filtered only once it needs that.
  void on_fix(wear::Part part, bool is_replaced);

  [[nodiscard]] bool filters(input::DeviceKind role) const;
  [[nodiscard]] RepairStatus status() const;
  [[nodiscard]] const std::shared_ptr<repair::Shared>& shared() const { return shared_; }

  std::optional<input::MonotonicTime> confirm_by;
  bool has_worked = false;

 private:
  struct Setting {
    [[nodiscard]] repair::Tuning applied() const;

    repair::Tuning tuning;  // it is on if Detent would repair it
    std::optional<bool> wish;
    bool is_click_hold_by_hand = false;
    bool is_drag_hold_by_hand = false;
    repair::HoldTuner tuner;
    std::int64_t dropped = 0;
  };

  Setting& setting_of(repair::Sender sender);
  void apply(const RepairWish& wish, repair::Sender sender);
  bool tune(repair::Sender sender, const std::function<void(Setting&)>& change);
  void share();

  input::UtcTime since_;
  std::map<repair::Sender, Setting> settings_;  // of a mouse's parts, and of the repaired keys
  std::shared_ptr<repair::Shared> shared_ = std::make_shared<repair::Shared>();
};

}  // namespace detent::service
