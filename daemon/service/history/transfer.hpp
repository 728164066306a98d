#pragma once

#include "service/history/history.hpp"
#include "service/history/journal.hpp"
#include "service/runtime/background_work.hpp"
#include "service/runtime/environment.hpp"
#include "service/runtime/spool.hpp"

namespace detent::service {

// Moves history out of this database, into it, and from one of its entries to another. Long work
// runs off the loop and through files, so the daemon goes on answering and its memory stays small.
class Transfer {
 public:
  // Called on the loop with a function that gives the result, or throws the reason for the failure.
  template <class Result>
  using Done = std::function<void(const std::function<Result()>&)>;
  using File = std::shared_ptr<Spool>;
  using Finished = Done<bool>;  // whose result says nothing

  Transfer(GatedLoop& loop, History& history, Journal& journal, BackgroundWork& background,
           const LiveFeed& feed, const Environment& environment)
      : loop_{loop},
        history_{history},
        journal_{journal},
        background_{background},
        feed_{feed},
        environment_{environment} {}

  [[nodiscard]] File new_file() const { return std::make_shared<Spool>(history_.path()); }

  // `write` is called off the loop, and sees the history as of one moment.
  void export_file(std::function<void(History&, std::ostream&)> write, Done<File> done);

  // Stores all of an export or a backup, or none of it. `read_export` is called off the loop. While
  // the history is merged, input and changes wait; see `GatedLoop`.
  void import_file(File file, std::function<void(std::istream&, Staging&)> read_export,
                   Done<Imported> done);

  // These are done in the same way. The gate must be open, and they may throw StoreError at
  // once.
  void merge_entries(DeviceId from, DeviceId into, const Finished& done);
  void restore_entry(DeviceId device, std::optional<DeviceId> merged_into_it, const Finished& done);
  void take_back_note(DeviceId device, NoteId note, const Finished& done);

 private:
  using Work = std::function<void(store::Database&, input::UtcTime)>;

  // Runs `work` in one transaction off the loop, and then has the services load their records anew.
  void rewrite(const Work& work, const Finished& done);
  void store_pending();
  void merge_staged(const File& file, const Done<Imported>& done);
  void reload();

  GatedLoop& loop_;
  History& history_;
  Journal& journal_;
  BackgroundWork& background_;
  const LiveFeed& feed_;
  const Environment& environment_;
};

}  // namespace detent::service
