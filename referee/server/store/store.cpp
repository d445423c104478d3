#include "store/store.hpp"

#include <algorithm>
#include <future>

#include "errors/catch_error.hpp"
#include "files/drafts.hpp"
#include "game/status.hpp"
#include "log/log.hpp"
#include "store/schema.hpp"

namespace arbiter {
namespace {

// Ids are reserved in blocks, so that starting a game seldom waits for the disk. A referee that is
// killed leaves the rest of its block unused, so the first blocks are small.
constexpr std::int64_t max_id_block = 1024;

// The write-ahead log is copied into the database at this length, which is SQLite's own default.
constexpr int checkpoint_pages = 1000;

// The log starts afresh only when nobody is reading it, and reads may overlap for ever. So they are
// held back for a moment whenever it has grown by this much.
constexpr int pages_between_pauses = 16'000;

}  // namespace

Store::Store(const std::filesystem::path& file) : writer_(file) {
  lease_.emplace(file);  // before the first statement, which opens the log
  writer_.report_log_length(log_pages_);
  migrate(writer_);
  if (file != in_memory) {
    clear_abandoned_drafts(file.parent_path());
    readers_.emplace(file);
    checkpointer_.emplace(file);
  }
  thread_ = std::jthread([this](const std::stop_token& stop) { work(stop); });
  // On a full disk the games can still be read, and each reader sees that they are abandoned.
  const auto failure = catch_error([&] {
    recover([&](std::int64_t /*game_id*/, std::int64_t owner) { return !lease_->is_alive(owner); });
  });
  if (failure) log_warning("interrupted games are not stored as such yet: {}", failure->what());
}

Store::~Store() {
  if (next_id_ == end_of_ids_) return;
  write(
      [next = next_id_, end = end_of_ids_](Database& database) {
        database.run("UPDATE game_ids SET next = ? WHERE next = ?", next, end);
      },
      [](const auto&) {});
}

// A game whose end is still waiting to be written looks abandoned, so each game is checked again
// after the writes that are queued.
void Store::recover(const IsAbandoned& is_abandoned) {
  const auto ids = read([&](Database& database) {
    auto abandoned = abandoned_games(database, is_abandoned);
    std::erase_if(abandoned, [&](std::int64_t id) {
      if (readable_game(database, id)) return false;
      const std::scoped_lock lock(damaged_mutex_);
      if (damaged_games_.insert(id).second) warn_of_damaged_game(id);
      return true;
    });
    return abandoned;
  });
  if (ids.empty()) return;
  write_and_wait([&](Database& database) {
    for (const std::int64_t id : ids) {
      const v1::GameRecord record = load_recovered(database, id, is_abandoned);
      if (!is_live(record.status())) save_game(database, record);
    }
  });
}

void Store::write(Change change, Done done, Duration max_delay) {
  const std::scoped_lock lock(queue_mutex_);
  queue_.push_back({std::move(change), std::move(done)});
  if (const Instant due = now() + max_delay; due < due_) {
    due_ = due;
    queued_.notify_one();
  }
}

void Store::write_and_wait(Change change) {
  wait_for([&](Done done) { write(std::move(change), std::move(done)); });
}

// Lists go by id, so a block is given up once another referee has reserved a later one.
std::int64_t Store::new_game_id() {
  const std::scoped_lock lock(id_mutex_);
  const auto reserved = [](Database& database) {
    return database.integer("SELECT next FROM game_ids");
  };
  if (next_id_ != end_of_ids_ && read(reserved) != end_of_ids_) {
    next_id_ = end_of_ids_;
    id_block_ = 1;
  }
  if (next_id_ == end_of_ids_) {
    id_block_ = std::min(4 * id_block_, max_id_block);
    std::int64_t first = 0;
    write_and_wait([&](Database& database) {
      // Even if the counter is damaged, no id may be that of a stored game.
      first = std::max(reserved(database), database.integer("SELECT max(id) FROM games") + 1);
      database.run("DELETE FROM game_ids");
      database.run("INSERT INTO game_ids VALUES (?)", first + id_block_);
    });
    next_id_ = first;
    end_of_ids_ = first + id_block_;
  }
  return next_id_++;
}

void Store::work(const std::stop_token& stop) {
  for (auto writes = take_writes(stop); !writes.empty(); writes = take_writes(stop)) {
    const auto failure = catch_error([&] { commit(writes); });
    for (const Write& write : writes) write.done(failure && write.change ? failure : write.failure);
    writes.clear();  // they hold calls, and so the callers' quotas
    if (log_pages_ >= checkpoint_pages) checkpoint();
  }
}

// Waits for writes that are due. Returns none only after a stop, once the queue is empty.
std::vector<Store::Write> Store::take_writes(const std::stop_token& stop) {
  std::unique_lock lock(queue_mutex_);
  queued_.wait(lock, stop, [&] { return !queue_.empty(); });
  while (!stop.stop_requested() && now() < due_) {
    const Instant due = due_;
    queued_.wait_until(lock, stop, due, [&] { return due_ < due; });
  }
  due_ = Instant::max();
  return std::exchange(queue_, {});
}

void Store::commit(std::vector<Write>& writes) {
  if (std::ranges::none_of(writes, [](const Write& write) { return write.change != nullptr; }))
    return;
  const std::scoped_lock lock(writer_mutex_);
  try {
    writer_.run("BEGIN IMMEDIATE");
    for (Write& write : writes) {
      if (!write.change) continue;
      writer_.run("SAVEPOINT change");
      write.failure = catch_error([&] { write.change(writer_); });
      // Some failures, such as a full disk, end the whole transaction.
      if (write.failure && !writer_.in_transaction()) throw Error(*write.failure);
      if (write.failure) writer_.run("ROLLBACK TO change");
      writer_.run("RELEASE change");
    }
    writer_.run("COMMIT");
    last_commit_failed_ = false;
  } catch (const Error&) {
    last_commit_failed_ = true;
    if (writer_.in_transaction()) writer_.run("ROLLBACK");
    throw;
  }
}

// Before 3.51.3, SQLite can lose a transaction that another connection commits just as a checkpoint
// starts: see "The WAL-Reset Bug" in https://sqlite.org/wal.html. Its automatic checkpoints allow
// that. Here one connection holds the write lock, so that nobody commits, and another checkpoints.
void Store::checkpoint() {
  const std::scoped_lock lock(writer_mutex_);
  const int pages = std::exchange(log_pages_, 0);
  pages_at_last_pause_ = std::min(pages_at_last_pause_, pages);
  const auto copy_log = [&] { checkpointer_->run("PRAGMA wal_checkpoint(PASSIVE)"); };
  const auto failure = catch_error([&] {
    writer_.run("BEGIN IMMEDIATE");
    copy_log();
    if (pages - pages_at_last_pause_ < pages_between_pauses) return;
    pages_at_last_pause_ = pages;
    readers_->between_reads(copy_log);
  });
  if (writer_.in_transaction()) std::ignore = catch_error([&] { writer_.run("ROLLBACK"); });
  if (failure) log_warning("a checkpoint failed, and will be tried again: {}", failure->what());
}

void wait_for(const std::function<void(Store::Done)>& start) {
  const auto result = std::make_shared<std::promise<std::optional<Error>>>();
  auto future = result->get_future();
  start([result](const auto& failure) { result->set_value(failure); });
  if (const auto failure = future.get()) throw Error(*failure);
}

}  // namespace arbiter
