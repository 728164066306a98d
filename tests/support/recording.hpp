#pragma once

#include <fstream>
#include <vector>

#include "recordings/detent_csv.hpp"

namespace detent::test {

// A whole recording in memory.
struct Recording final : recordings::RecordingSink {
  explicit Recording(std::istream&& stream) { recordings::read_detent_csv(stream, *this); }

  void on_name(std::string_view text) override { name = text; }
  void on_event(const input::Event& event) override { events.push_back(event); }

  std::string name;
  std::vector<input::Event> events;
};

}  // namespace detent::test
