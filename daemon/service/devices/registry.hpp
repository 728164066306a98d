#pragma once

#include "service/devices/diagnosis.hpp"
#include "service/devices/recognition.hpp"
#include "service/history/journal.hpp"

namespace detent::service {

// Every device that was ever seen, and which of them are plugged in and can be heard.
class Registry {
 public:
  // `permit` is the command that grants access.
  Registry(History& history, const EventLoop& loop, Journal& journal, const LiveFeed& feed,
           std::string permit);

  void on_devices(std::vector<input::AttachedDevice> devices, input::UtcTime now);
  // What a device has done so far, which may change what it is taken for.
  void set_use(DeviceId id, input::Use use);

  // Records that whatever is plugged in was seen until now.
  void note_seen(input::UtcTime now);
  // Keeps `last_seen` right to the hour, in case Detent is not stopped in good order.
  void note_used(DeviceId id, input::UtcTime now);

  [[nodiscard]] std::optional<DeviceId> id_of(input::Handle handle) const;
  [[nodiscard]] const std::map<DeviceId, Device>& all() const { return devices_; }

  [[nodiscard]] const std::vector<input::AttachedDevice>& attached() const { return attached_; }
  [[nodiscard]] const input::AttachedDevice* attached(input::Handle handle) const;  // or null

  // Throws NotFound.
  [[nodiscard]] const Device& get(DeviceId id) const;

  void set_paused(bool paused) { is_paused_ = paused; }
  // While this is off, a device that is not known gets no entry, so nothing of it is stored.
  void set_adding_devices(bool is_adding);
  [[nodiscard]] bool is_paused() const { return is_paused_; }
  // The screen is locked, or another user has it.
  void set_user_away(bool is_away) { is_user_away_ = is_away; }
  [[nodiscard]] bool is_user_away() const { return is_user_away_; }
  // Whether a remapper sends the device's input through this node.
  [[nodiscard]] bool is_read_through(DeviceId id, const std::string& node) const;
  // False while capture is paused, and for a device that the user ignores.
  [[nodiscard]] bool may_listen(input::Handle handle) const;
  // The attached devices for which that is true.
  [[nodiscard]] std::vector<input::AttachedDevice> wanted() const;
  [[nodiscard]] CaptureStatus capture_status(DeviceId id) const;
  [[nodiscard]] std::vector<Problem> problems() const;

  void save(const Device& device);

  // If it is plugged in, it comes back as a new device, and is ignored if it was before.
  void forget(DeviceId id, input::UtcTime now);

  // Retires the device, and returns a new one that is recognised in its place.
  DeviceId replace(DeviceId id, input::UtcTime now);
  // The entry that is recognised in a retired one's place, if there is one.
  [[nodiscard]] std::optional<DeviceId> successor_of(DeviceId id) const;

  // None if it is unplugged, or was there already when Detent started.
  [[nodiscard]] std::optional<input::UtcTime> plugged_in_at(DeviceId id) const;

 private:
  void load();
  [[nodiscard]] bool is_excluded(const input::AttachedDevice& seen) const;
  void match_attached(input::UtcTime now);
  void describe_attached();
  [[nodiscard]] input::Use use_of(DeviceId id) const;

  History& history_;
  const EventLoop& loop_;
  Journal& journal_;
  const LiveFeed& feed_;
  std::string permit_;
  std::map<DeviceId, Device> devices_;
  std::vector<input::AttachedDevice> declared_;  // as the system reports them
  std::vector<input::AttachedDevice> attached_;  // the same, as their use shows them to be
  std::map<DeviceId, input::Use> uses_;
  Matches matches_;
  std::map<input::Handle, input::UtcTime> plugged_in_at_;
  bool has_scanned_ = false;
  bool is_adding_ = true;
  std::vector<input::Identity> exclusions_;  // of ignored devices that were forgotten
  bool is_paused_ = false;
  bool is_user_away_ = false;
};

}  // namespace detent::service
