#pragma once

#include <vector>

#include "service/history/records.hpp"

namespace detent::service {

// What is known of one part besides its everyday use. Both lists are oldest first.
struct PartFacts {
  std::vector<KeptFinding> findings;
  std::vector<Note> log;  // without plain notes

  // These may be null.
  [[nodiscard]] const Note* latest(std::initializer_list<NoteKind> kinds) const;
  [[nodiscard]] const Note* latest_fix() const {
    return latest({NoteKind::cleaned, NoteKind::replaced});
  }

  // The latest finding for each kind of fault. A fault stands until
  //
  //   a later test looks for it and does not find it, and is sure enough to undo the first
  //   the part is replaced
  //   everyday use disproves it, where the table of faults says that it can
  //   its result is deleted or expires
  [[nodiscard]] std::vector<wear::Finding> standing() const;
};

// Whether everyday use since a finding has shown its fault to be gone.
bool is_disproved(const KeptFinding& kept);

// The one way from the facts to a part's state. It is pure. Of the owner's answers,
//
//   yes   stands until the part is replaced, or has been cleaned and has behaved since
//   no    stands for a year, unless faults that no hand can make begin to be counted
wear::Health health_from(wear::Health in_use, wear::Tally recent_use, const PartFacts& facts,
                         input::UtcTime now);

}  // namespace detent::service
