#include "store/writer.hpp"

#include <spdlog/spdlog.h>

#include <utility>

#include "store/open.hpp"

namespace detent::store {

Writer::Writer(Database db, Rescue rescue)
    : db_{std::move(db)}, rescue_{std::move(rescue)}, thread_{[this] { run(); }} {}

Writer::~Writer() {
  {
    const std::scoped_lock lock{mutex_};
    stopping_ = true;
  }
  wake_.notify_one();
  thread_.join();
}

void Writer::submit(std::vector<Change> changes, std::function<void(CommitError)> done) {
  enqueue(std::move(changes), std::move(done), true);
}

void Writer::submit_cheaply(std::vector<Change> changes, std::function<void(CommitError)> done) {
  enqueue(std::move(changes), std::move(done), false);
}

void Writer::enqueue(std::vector<Change> changes, std::function<void(CommitError)> done,
                     bool must_commit) {
  {
    const std::scoped_lock lock{mutex_};
    must_commit_ = must_commit_ || must_commit;
    std::ranges::move(changes, std::back_inserter(submitted_));
    waiting_.push_back(std::move(done));
  }
  wake_.notify_one();
}

void Writer::run() {
  std::unique_lock lock{mutex_};
  while (true) {
    wake_.wait(lock, [this] { return stopping_ || !waiting_.empty(); });
    if (waiting_.empty()) return;
    // What a failed commit has left over may be of any kind.
    const bool must_commit = std::exchange(must_commit_, false) || !unwritten_.empty();
    std::ranges::move(std::exchange(submitted_, {}), std::back_inserter(unwritten_));
    const auto waiting = std::exchange(waiting_, {});
    lock.unlock();
    CommitError error = !must_commit && put_aside() ? std::nullopt : commit();
    if (!error && db_.has_moved()) error = rescue();
    if (!error && needs_scrubbing_) scrub();
    for (const auto& done : waiting) done(error);
    lock.lock();
  }
}

// Returns whether that was enough. If not, the commit that follows finds and reports the cause.
bool Writer::put_aside() try {
  if (unwritten_.empty()) return true;
  if (!recent_.has_room() || db_.has_moved()) return false;
  const std::vector<Statement> batch = db_.rehearse([this] {
    for (const Change& change : unwritten_) change.apply(db_);
  });
  unwritten_.clear();
  return recent_.add(batch);
} catch (const StoreError& /*found_again*/) {
  return false;
}

CommitError Writer::commit() {
  if (unwritten_.empty() && recent_.is_empty()) return std::nullopt;
  CommitError refusal;
  try {
    db_.transaction([&] {
      refusal = recent_.run_in(db_);
      for (const Change& change : unwritten_) {
        apply_or_drop([&] { change.apply(db_); }, refusal);
        needs_scrubbing_ = needs_scrubbing_ || change.scrubs;
      }
    });
  } catch (const StoreError& error) {
    constexpr std::size_t most_changes_kept_whole = 200;
    if (unwritten_.size() > most_changes_kept_whole) {
      std::erase_if(unwritten_, [](const Change& change) { return change.is_expendable; });
    }
    return error.what();
  }
  unwritten_ = std::vector<Change>{};
  recent_.clear();
  return refusal;
}

// A deleted file can still be written and read, so nothing is lost until Detent stops.
CommitError Writer::rescue() try {
  if (rescue_.restore_folder) rescue_.restore_folder();
  store::rescue(db_);
  if (rescue_.on_rescued) rescue_.on_rescued();
  return std::nullopt;
} catch (const std::runtime_error& error) {
  return std::string{"its file was deleted, and "} + error.what();
}

// The commit stands whatever happens here. A scrub that fails is tried again after the next one.
void Writer::scrub() try {
  db_.run_script("VACUUM");
  if (db_.value<bool>("PRAGMA wal_checkpoint(TRUNCATE)"))
    throw StoreError{"another program is reading it"};
  needs_scrubbing_ = false;
} catch (const StoreError& error) {
  spdlog::warn(
      "What was erased may still be in the database's files, because {}. Detent will keep trying.",
      error.what());
}

}  // namespace detent::store
