#pragma once

#include "service/desktop/overview.hpp"

namespace detent::service {

// How things stand in one sentence, and the one thing to do about it.
struct Answer {
  SummaryState state{};
  std::string sentence;
  std::string next_step;
  // The part that the sentence is about, if one is faulty or has a question.
  std::optional<DeviceId> device;
  std::optional<wear::Part> part;
  wear::Question question{};
  const wear::FaultSpec* fault = nullptr;
  bool is_calm = false;  // there is a fault, but it is repaired or its owner has put it aside
};

Answer answer_from(const Overview& overview);

}  // namespace detent::service
