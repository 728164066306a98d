#pragma once

#include <fstream>
#include <vector>

#include "recordings/recording.hpp"

namespace detent::test {

// A whole recording in memory, with all of its devices' events together.
struct Recording final : recordings::RecordingSink, recordings::DeviceSink {
  explicit Recording(std::istream&& stream) { reading = recordings::read_recording(stream, *this); }

  DeviceSink& add_device(const input::Description& device) override {
    name = device.name;
    return *this;
  }
  void on_event(const input::Event& event) override { events.push_back(event); }
  void on_motion(const input::Report& report) override {
    events.push_back({report.at, input::EventType::motion});
  }

  std::string name;
  std::vector<input::Event> events;
  recordings::Reading reading;
};

}  // namespace detent::test
