#pragma once

#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "platform/tray.hpp"
#include "service/desktop/preferences.hpp"
#include "service/watch/repairs.hpp"
#include "service/watch/verdicts.hpp"

namespace detent::service {

using platform::SummaryState;

struct DeviceSummary {
  DeviceId id = 0;
  SummaryState state{};
  std::string text;  // "MX Master 3S: the wheel is worn"
  std::optional<int> score;
  bool has_question = false;  // then the text is about that
};

// Health at a glance, for the tray and for status bars. It covers what is plugged in and watched.
struct Summary {
  SummaryState state{};  // the worst device's
  std::string text;
  std::optional<int> score;  // the lowest
  std::vector<DeviceSummary> devices;
};

struct DeviceStatus {
  Device device;  // one that is plugged in was last seen now
  CaptureStatus heard;
  std::vector<input::Role> roles;
  std::vector<wear::Health> health;  // as it is known; see `as_shown`
  bool is_unused = false;
  std::int64_t overflows = 0;
  RepairStatus repair;
  input::ConnectedBy connected_by{};
  std::optional<input::BatteryLevel> battery;
};

// Of two parts, the one with the greater value is spoken of first. After the faults comes a
// question that is still open, and then one that was answered.
std::tuple<wear::State, bool, int> urgency_of(const wear::Health& health);

// A part that cannot be heard is never shown as healthy, nor a silent wheel as learning.
wear::Health as_shown(const wear::Health& known, const CaptureStatus& status);

// How things stand now, gathered from the services that know. It changes nothing.
class Overview {
 public:
  Overview(const EventLoop& loop, const Journal& journal, const Registry& registry,
           Monitoring& monitoring, const Verdicts& verdicts, const Repairs& repairs,
           const Batteries& batteries, const Preferences& preferences,
           const Environment& environment)
      : loop_{loop},
        journal_{journal},
        registry_{registry},
        monitoring_{monitoring},
        verdicts_{verdicts},
        repairs_{repairs},
        batteries_{batteries},
        preferences_{preferences},
        environment_{environment} {}

  [[nodiscard]] Summary summary() const;
  [[nodiscard]] DeviceStatus device(DeviceId id) const;  // throws NotFound
  [[nodiscard]] std::vector<DeviceStatus> devices() const;
  [[nodiscard]] const Verdicts& verdicts() const { return verdicts_; }
  [[nodiscard]] std::vector<Problem> problems() const;
  [[nodiscard]] std::optional<Pause> pause() const { return preferences_.pause(); }
  [[nodiscard]] wear::Sensitivity sensitivity() const { return preferences_.sensitivity(); }
  [[nodiscard]] bool limits_metrics() const { return preferences_.limits_metrics(); }
  [[nodiscard]] const CommitError& storage_error() const { return journal_.error(); }
  [[nodiscard]] const Environment& environment() const { return environment_; }
  [[nodiscard]] const EventLoop& clock() const { return loop_; }

 private:
  const EventLoop& loop_;
  const Journal& journal_;
  const Registry& registry_;
  Monitoring& monitoring_;
  const Verdicts& verdicts_;
  const Repairs& repairs_;
  const Batteries& batteries_;
  const Preferences& preferences_;
  const Environment& environment_;
};

}  // namespace detent::service
