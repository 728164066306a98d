#pragma once

#include "input/device.hpp"
#include "input/time.hpp"
#include "store/sqlite.hpp"
#include "wear/device_wear.hpp"

namespace detent::store {

// The demo gives its devices this maker, which marks them wherever their history goes.
inline constexpr const char* demo_maker = "Detent demo";

// The product name of an entry whose history outlived a damage that its own row did not.
inline constexpr const char* recovered_device = "Recovered device";

struct Device {
  DeviceId id = 0;
  input::Description description;
  std::vector<input::Identity> identities;
  std::optional<std::string> nickname;
  input::UtcTime first_seen;
  input::UtcTime last_seen;
  bool muted = false;
  bool ignored = false;
  bool retired = false;  // replaced by a new mouse, and no longer recognised
  std::optional<input::LocalDay> purchased_on;
  std::optional<int> warranty_months;
  std::optional<int> polling_hz;
  std::optional<int> rated_presses;

  [[nodiscard]] const std::string& name() const { return nickname ? *nickname : description.name; }
  [[nodiscard]] bool is_simulated() const { return description.maker == demo_maker; }

  // The same date that many months on, or that month's last day.
  [[nodiscard]] std::optional<input::LocalDay> warranty_end() const;

  bool operator==(const Device&) const = default;
};

std::vector<Device> load_devices(Database& db);
void save_device(Database& db, const Device& device);

// Deletes the device with all of its history.
void delete_device(Database& db, DeviceId device);

// The identities of devices that were ignored when they were forgotten.
std::vector<input::Identity> load_exclusions(Database& db);
void save_exclusions(Database& db, const std::vector<input::Identity>& exclusions);

wear::JudgeMemories load_judges(Database& db, DeviceId device);
void save_judge(Database& db, DeviceId device, wear::Part part, const wear::JudgeMemory& memory);

}  // namespace detent::store
