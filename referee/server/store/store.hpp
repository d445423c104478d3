#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <mutex>
#include <optional>
#include <set>
#include <thread>
#include <vector>

#include <arbiter/error.hpp>

#include "store/database.hpp"
#include "store/games.hpp"
#include "store/lease.hpp"
#include "store/reader_pool.hpp"
#include "time/clock.hpp"

namespace arbiter {

// The referee's database, for any thread. Other referees on this machine may have the same file
// open.
class Store {
 public:
  using Change = std::function<void(Database&)>;
  using Done = std::function<void(const std::optional<Error>& failure)>;

  // Creates or migrates the file.
  explicit Store(const std::filesystem::path& file);
  Store(const Store&) = delete;
  Store& operator=(const Store&) = delete;
  ~Store();

  // Changes are made in order, on the store's thread, each whole or not at all, and as many as are
  // waiting share one commit. `done` runs on that thread once the change is on disk; it must not
  // block. A change may be held back for `max_delay`, to share a commit with more.
  void write(Change change, Done done, Duration max_delay = {});
  void write_and_wait(Change change);

  // Runs `done` once the changes before it have been made or have failed.
  void after_writes(Done done) { write(nullptr, std::move(done)); }
  void flush() { write_and_wait(nullptr); }

  // Sees what has been committed.
  template <typename Reader>
  auto read(const Reader& reader) {
    // The store's own thread must not wait for a reader, since every write would too.
    if (readers_ && std::this_thread::get_id() != thread_.get_id()) {
      return reader(*readers_->borrow());
    }
    const std::scoped_lock lock(writer_mutex_);
    return reader(writer_);
  }

  std::int64_t new_game_id();

  [[nodiscard]] bool last_commit_failed() const { return last_commit_failed_; }

  // Stores the abandoned games as interrupted. Opening the store does so for referees that died.
  // A damaged one is named once, and left as it is.
  void recover(const IsAbandoned& is_abandoned);

  // Marks the games that this referee is running.
  [[nodiscard]] const Lease& lease() const { return *lease_; }

 private:
  struct Write {
    Change change;
    Done done;
    std::optional<Error> failure{};
  };

  void work(const std::stop_token& stop);
  std::vector<Write> take_writes(const std::stop_token& stop);
  void commit(std::vector<Write>& writes);
  void checkpoint();

  std::optional<Lease> lease_;  // first, so that it is held until every connection has closed
  int log_pages_ = 0;
  int pages_at_last_pause_ = 0;
  std::atomic<bool> last_commit_failed_ = false;
  std::mutex writer_mutex_;
  Database writer_;
  std::optional<ReaderPool> readers_;  // a store in memory has neither of these
  std::optional<Database> checkpointer_;

  std::mutex damaged_mutex_;
  std::set<std::int64_t> damaged_games_;  // abandoned ones that have been named in the log

  std::mutex id_mutex_;
  std::int64_t id_block_ = 1;
  std::int64_t next_id_ = 0;
  std::int64_t end_of_ids_ = 0;

  std::mutex queue_mutex_;
  std::condition_variable_any queued_;
  std::vector<Write> queue_;
  Instant due_ = Instant::max();
  std::jthread thread_;
};

// Calls `start` with a function for it to call back, and waits for that. Throws the failure.
void wait_for(const std::function<void(Store::Done)>& start);

}  // namespace arbiter
