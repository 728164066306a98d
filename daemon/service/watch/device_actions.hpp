#pragma once

#include "service/history/transfer.hpp"
#include "service/watch/questions.hpp"
#include "service/watch/verdicts.hpp"

namespace detent::service {

// What the user does about a device. Each action keeps its record, judges, alerts and history in
// step, and throws NotFound or Conflict before it has changed anything.
class DeviceActions {
 public:
  DeviceActions(History& history, const EventLoop& loop, Journal& journal, Transfer& transfer,
                Registry& registry, Alerts& alerts, Monitoring& monitoring, Questions& questions,
                Verdicts& verdicts, const LiveFeed& feed, const Environment& environment);

  [[nodiscard]] const Device& get(DeviceId device) const { return registry_.get(device); }
  [[nodiscard]] const EventLoop& clock() const { return loop_; }

  void edit(const Device& device);
  void merge(DeviceId from, DeviceId into);
  DeviceId replace(DeviceId device);
  // The entry for the next device in a batch of check-ups. Devices of one model can look the same
  // to the system, so if this entry may hold another one's history, it is retired and a new one is
  // returned. A label that is not empty becomes the name of the entry that is returned.
  DeviceId entry_for_next_checkup(DeviceId device, const std::string& label,
                                  input::UtcTime batch_began);
  void forget(DeviceId device);
  // All history, with the logs and backups. The settings stay, and ignored devices stay ignored.
  void erase_everything();
  [[nodiscard]] std::vector<std::string> copies_beyond_reach() const {
    return environment_.copies_elsewhere();
  }

  // Fills in the note's id and the figures before it. A replaced part is judged afresh.
  Note add_note(Note note);
  // Deleting the latest replacement of a part undoes it: the old state and alert return.
  void delete_note(DeviceId device, NoteId id);
  [[nodiscard]] std::int64_t uses_since(const Note& fix) { return history_.uses_since(fix); }
  [[nodiscard]] std::vector<Note> notes(DeviceId device) { return history_.notes(get(device).id); }

 private:
  History& history_;
  const EventLoop& loop_;
  Journal& journal_;
  Transfer& transfer_;
  Registry& registry_;
  Alerts& alerts_;
  Monitoring& monitoring_;
  Questions& questions_;
  Verdicts& verdicts_;
  const LiveFeed& feed_;
  const Environment& environment_;
};

}  // namespace detent::service
