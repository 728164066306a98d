#pragma once

#include "service/history/transfer.hpp"
#include "service/watch/alerts.hpp"
#include "service/watch/facts.hpp"

namespace detent::service {

// What the user does about a device. Each action keeps its record, judges, alerts and history in
// step, and throws NotFound or Conflict before it has changed anything.
class DeviceActions {
 public:
  DeviceActions(History& history, const EventLoop& loop, Journal& journal, Transfer& transfer,
                Registry& registry, Alerts& alerts, Monitoring& monitoring, Facts& facts,
                const LiveFeed& feed, const Environment& environment);

  [[nodiscard]] const Device& get(DeviceId device) const { return registry_.get(device); }
  [[nodiscard]] const EventLoop& clock() const { return loop_; }

  void edit(const Device& device);
  void merge(DeviceId from, DeviceId into, const Transfer::Finished& done);
  // The entry as that would leave it, and the worst state of its parts.
  [[nodiscard]] std::pair<Device, wear::State> preview_merge(DeviceId from, DeviceId into);
  DeviceId replace(DeviceId device);
  // Undoes `replace`. The entry that took its place is merged into it, or else is retired in turn.
  void restore(DeviceId device, bool merges_successor, const Transfer::Finished& done);

  struct NextCheckup {
    std::string label;  // if not empty, the name for an entry that is new to the batch
    input::UtcTime batch_began;
    bool may_retire_older = false;  // the owner has been asked
  };
  struct NextEntry {
    DeviceId device = 0;
    bool needs_asking = false;
  };
  // The entry for the next device in a batch of check-ups. Devices of one model can look the same
  // to the system, so if this one has just been plugged in and its entry may hold another's
  // history, that is retired. For an entry from before the batch, the owner must be asked first.
  NextEntry entry_for_next_checkup(DeviceId device, const NextCheckup& next);
  void forget(DeviceId device);
  // All history, with the logs and backups. The settings stay, and ignored devices stay ignored.
  void erase_everything();
  [[nodiscard]] std::vector<std::string> copies_beyond_reach() const {
    return environment_.copies_elsewhere();
  }

  // Fills in the note's id and the figures before it. A replaced part is judged afresh. An answer
  // that only repeats the last one is not logged again.
  Note add_note(Note note);
  // Leaves the device as if the entry had never been made.
  void delete_note(DeviceId device, NoteId id, const Transfer::Finished& done);
  [[nodiscard]] std::int64_t uses_since(const Note& fix) { return history_.uses_since(fix); }
  [[nodiscard]] std::vector<Note> notes(DeviceId device) { return history_.notes(get(device).id); }

 private:
  void check_merge(DeviceId from, DeviceId into) const;
  void after_retiring(DeviceId device);

  History& history_;
  const EventLoop& loop_;
  Journal& journal_;
  Transfer& transfer_;
  Registry& registry_;
  Alerts& alerts_;
  Monitoring& monitoring_;
  Facts& facts_;
  const LiveFeed& feed_;
  const Environment& environment_;
};

}  // namespace detent::service
