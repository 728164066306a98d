#pragma once

#include "input/wheel_axis.hpp"
#include "recordings/controller_header.hpp"
#include "recordings/format.hpp"
#include "recordings/scanner.hpp"

namespace detent::recordings {

// What the three formats that print the kernel's own events have in common: it gathers those into
// reports, one device after the other.
class EvdevParser : public Parser {
 public:
  explicit EvdevParser(Tracks& tracks) : tracks_{tracks} {}
  void finish() override;

 protected:
  static constexpr int ev_syn = 0;
  static constexpr int ev_key = 1;
  static constexpr int ev_rel = 2;
  static constexpr int ev_abs = 3;
  static constexpr int syn_dropped = 3;

  void begin_device(std::string_view key);
  // `text` is the name, perhaps in quotes.
  void set_name(std::string_view text);
  // For any line of a header, which may tell a touchpad, a pointing stick or a controller's axes.
  void read_capability(const Scanner& line);
  void add(input::Duration at, std::int64_t type, std::int64_t code, std::int64_t value);

 private:
  Track& track();
  void add_key(input::Duration at, std::int64_t code, std::int64_t value);
  void add_control(input::Duration at, std::int64_t type, std::int64_t code, std::int64_t value);
  void end_report();

  Tracks& tracks_;
  Track* track_ = nullptr;
  ControllerHeader header_;
  input::WheelAxis wheel_;
  input::WheelAxis hwheel_;
  input::Duration report_at_{};
  std::uint32_t axes_seen_ = 0;  // a bit for each, in this report
  std::int32_t right_ = 0;
  std::int32_t down_ = 0;
};

}  // namespace detent::recordings
