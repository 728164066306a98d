#pragma once

#include <vector>

#include "service/history/records.hpp"

namespace detent::service {

// What tests have found in one part of one device, and how it has been fixed. A fault stands until
//
//   a later test looks for it and does not find it; a browser cannot undo what the device showed
//   the part is replaced
//   everyday use disproves it, where the table of faults says that it can
//   its result is deleted
class PartRecord {
 public:
  void add(const wear::Finding& found);
  // Returns whether that result had a finding here.
  bool delete_result(std::int64_t result);

  void add_fix(const Note& fix);

  // These return whether that everyday use changes the verdict or the next step. It does not count
  // for a fault that was found after it `began`.
  bool add_use_since_faults(const wear::Counts& counts,
                            input::UtcTime began = input::UtcTime::max());
  bool add_use_since_fix(wear::Tally tally);

  // The part was sound at that time, so no fault from before it stands again.
  void end_faults_before(input::UtcTime time);

  [[nodiscard]] std::vector<wear::Finding> standing() const;
  [[nodiscard]] const Note* latest_fix() const { return fixes_.empty() ? nullptr : &fixes_.back(); }

 private:
  struct Followed {
    wear::Finding finding;
    wear::Counts use_since;
    bool is_over = false;
  };

  // Both are oldest first.
  std::vector<Followed> found_;
  std::vector<Note> fixes_;
};

}  // namespace detent::service
