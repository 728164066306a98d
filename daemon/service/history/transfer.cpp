#include "service/history/transfer.hpp"

#include <fstream>

#include "recordings/line_reader.hpp"
#include "recordings/unusable_logs.hpp"
#include "service/runtime/refusal.hpp"
#include "store/device_state.hpp"
#include "store/open.hpp"
#include "store/recovery.hpp"

namespace detent::service {
namespace {

constexpr const char* staged = "staged.db";

// A file's text as UTF-8, even if a Windows shell saved it as UTF-16.
class Utf8Buffer final : public std::streambuf {
 public:
  explicit Utf8Buffer(std::istream& file) : reader_{file, [](std::int64_t /*bytes*/) {}} {}

 private:
  int_type underflow() override {
    piece_ = reader_.next_piece();
    setg(piece_.data(), piece_.data(), piece_.data() + piece_.size());
    return piece_.empty() ? traits_type::eof() : traits_type::to_int_type(piece_[0]);
  }

  recordings::LineReader reader_;
  std::string piece_;
};

std::string start_of(const std::filesystem::path& path) {
  std::string start(16, ' ');
  std::ifstream{path, std::ios::binary}.read(start.data(), std::ssize(start));
  return start;
}

// The file is in a spool, so no error may give its path.
void upgrade_backup(const std::filesystem::path& path) {
  constexpr const char* damaged = "this backup is damaged, or was cut off";
  if (store::is_damaged(path)) throw Unreadable{damaged};
  bool is_detents = false;
  try {
    if (store::Database db{path}; store::checked_version(db, store::migrations().size()) == 0)
      throw Unreadable{"it is an empty database"};
    is_detents = true;
    store::open_database(path);
  } catch (const StoreError& error) {
    if (error.cause() == StoreError::Cause::temporary) throw;
    throw Unreadable{is_detents ? damaged : error.what()};
  }
}

// Leaves the file's history in a database of the present format beside it.
void stage(const Spool& spool, const std::function<void(std::istream&, Staging&)>& read_export) {
  const std::string start = start_of(spool.file());
  if (const std::string_view why = recordings::why_packed(start); !why.empty())
    throw Unreadable{std::string{why}};
  if (!start.starts_with("SQLite format 3")) {
    std::ifstream file{spool.file(), std::ios::binary};
    Utf8Buffer buffer{file};
    std::istream text{&buffer};
    store::Database db = store::open_for_staging(spool.file(staged));
    Staging staging{db};
    return read_export(text, staging);
  }
  std::filesystem::rename(spool.file(), spool.file(staged));
  upgrade_backup(spool.file(staged));
}

}  // namespace

void Transfer::export_file(std::function<void(History&, std::ostream&)> write, Done<File> done) {
  loop_.when_open([this] { history_.before_export.publish(loop_.utc_now()); });
  journal_.flush(
      [this, fill = std::move(write), then = std::move(done)](const CommitError& /*error*/) {
        background_.compute(then, [this, fill] {
          File file = new_file();
          std::ofstream text{file->file(), std::ios::binary};
          History history{history_.path(), loop_};
          history.db_.snapshot([&] { fill(history, text); });
          if (!text.flush()) throw StoreError{"there is no room beside it to prepare the export"};
          return file;
        });
      });
}

void Transfer::import_file(File file, std::function<void(std::istream&, Staging&)> read_export,
                           Done<Imported> done) {
  const Done<bool> then_merge = [this, file, then = std::move(done)](const auto& check_staging) {
    loop_.when_open([=, this] {
      try {
        check_staging();
        merge_staged(file, then);
      } catch (const std::exception& /*error*/) {
        then([error = std::current_exception()]() -> Imported { std::rethrow_exception(error); });
      }
    });
  };
  background_.compute(then_merge, [spool = std::move(file), read = std::move(read_export)] {
    stage(*spool, read);
    return true;
  });
}

void Transfer::merge_staged(const File& file, const Done<Imported>& done) {
  const auto imported = std::make_shared<Imported>();
  rewrite(
      [file, imported, retention = journal_.retention(), expiry = journal_.retention_now(),
       takes_repairs = environment_.may_import_repairs](store::Database& db,
                                                        input::UtcTime /*now*/) {
        store::Database theirs{file->file(staged)};
        theirs.run("PRAGMA synchronous = OFF");
        // What would expire at once is not imported.
        const auto expired = store::count_expired(theirs, retention, expiry);
        theirs.transaction([&] { store::prune(theirs, retention, expiry); });
        *imported = store::import_history(db, theirs, takes_repairs);
        imported->expired = expired;
      },
      [done, imported](const std::function<bool()>& check) {
        done([&] {
          check();
          return *imported;
        });
      });
}

void Transfer::merge_entries(DeviceId from, DeviceId into, const Finished& done) {
  rewrite(
      [=](store::Database& db, input::UtcTime now) { store::merge_entries(db, from, into, now); },
      done);
}

void Transfer::restore_entry(DeviceId device, std::optional<DeviceId> merged_into_it,
                             const Finished& done) {
  rewrite(
      [=](store::Database& db, input::UtcTime now) {
        store::restore_entry(db, device, now);
        if (merged_into_it) store::merge_entries(db, *merged_into_it, device, now);
      },
      done);
}

void Transfer::take_back_note(DeviceId device, NoteId note, const Finished& done) {
  rewrite([=](store::Database& db,
              input::UtcTime now) { store::take_back_note(db, device, note, now); },
          done);
}

void Transfer::rewrite(const Work& work, const Finished& done) {
  store_pending();
  loop_.shut();
  const Finished then_reload = [this, done](const std::function<bool()>& check) {
    loop_.open([this] { reload(); });
    done(check);
  };
  const auto shared = std::make_shared<Work>(work);
  background_.compute(then_reload, [shared, path = history_.path(), now = loop_.utc_now()] {
    store::Database db = store::open_database(path);
    db.transaction([&] { (*shared)(db, now); });
    db.run("PRAGMA wal_checkpoint(TRUNCATE)");
    return true;
  });
}

// Afterwards the writer is idle, and only the loop could give it work.
void Transfer::store_pending() {
  history_.before_merge.publish();
  if (const auto error = journal_.flush_and_wait()) throw StoreError{*error};
  if (history_.db_.has_moved()) history_.reopen();
}

void Transfer::reload() {
  history_.load_ids();
  history_.after_merge.publish(loop_.utc_now());
  feed_.changes.publish(Subject::devices);
  feed_.changes.publish(Subject::health);
}

}  // namespace detent::service
