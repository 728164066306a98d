#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

#include "store/recent_writes.hpp"

namespace detent::store {

struct Change {
  std::function<void(Database&)> apply;
  bool is_expendable = false;  // the first to go when writing fails for long
  bool scrubs = false;         // what it deletes must leave the files, the log of changes included
};

// The one thread that writes the database. What it cannot write, it keeps for the next commit.
class Writer {
 public:
  // What to do if the database's file is found to be gone. Both are called on the writer's thread.
  struct Rescue {
    std::function<void()> restore_folder;  // may throw std::runtime_error
    std::function<void()> on_rescued;
  };

  explicit Writer(Database db, Rescue rescue = {});

  // Waits for what was submitted.
  ~Writer();

  // Applies the changes in one transaction, after all earlier ones. `done` runs on the writer's
  // thread.
  void submit(std::vector<Change> changes, std::function<void(CommitError)> done);
  // As `submit`, but the changes may only be made safe from a crash, and reach the database with a
  // later commit. So none of them may read what another has written. See store/recent_writes.hpp.
  void submit_cheaply(std::vector<Change> changes, std::function<void(CommitError)> done);

 private:
  void enqueue(std::vector<Change> changes, std::function<void(CommitError)> done,
               bool must_commit);
  void run();
  bool put_aside();
  CommitError commit();
  void scrub();
  CommitError rescue();

  Database db_;
  RecentWrites recent_{db_};
  Rescue rescue_;
  std::vector<Change> unwritten_;  // only the writer's thread touches it
  bool needs_scrubbing_ = false;

  std::mutex mutex_;
  std::condition_variable wake_;
  std::vector<Change> submitted_;
  std::vector<std::function<void(CommitError)>> waiting_;
  bool must_commit_ = false;
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace detent::store
