#pragma once

#include "service/analysis/analysis.hpp"

// A bug report has only a mouse's latest events. Where those do not lead to Detent's verdict,
// because it rests on older use, on keys, on a test or on the owner's word, a line carries it:
//
//   part=wheel | state=worn | score=62 | rate=41.2 | uses=12000 | faults=300 | question=none
//   part=left | fault=dead | state=failing | score=0 | names= | detail=it never answered
namespace detent::service {

// The lines that turn `replayed`, what the events alone give, into `known`.
std::vector<std::string> known_lines(const wear::Health& known,
                                     const std::vector<AnalysedPart>& replayed);

class KnownVerdicts {
 public:
  // Throws Unreadable.
  void add(std::string_view line);
  void apply_to(AnalysedDevice& found) const;

 private:
  std::map<wear::Part, wear::Health> in_use_;
  std::map<std::pair<wear::Part, wear::FaultKind>, wear::Finding> findings_;
};

}  // namespace detent::service
