#include "store/checkpoint.hpp"

#include <thread>

#include "crypto/digest.hpp"
#include "errors/catch_error.hpp"
#include "log/log.hpp"

namespace arbiter {
namespace {

constexpr std::int64_t max_checkpoints = 1000;
constexpr std::int64_t max_lag = 4096;

// Later ones are higher, and the random part tells apart those of one millisecond.
std::int64_t new_checkpoint_id() {
  constexpr std::int64_t random_part = 1 << 20;
  return calendar_ms() * random_part + static_cast<std::int64_t>(unguessable_seed() % random_part);
}

}  // namespace

std::optional<JobProgress> progress_in(const Rows& row) {
  const std::string_view results = row.text(3);
  if (row.integer(2) < 1 || row.integer(2) > max_lag ||
      results.find_first_not_of("01234") != std::string_view::npos) {
    return std::nullopt;
  }
  return JobProgress{static_cast<std::uint64_t>(row.integer(0)), row.integer(1),
                     static_cast<int>(row.integer(2)), std::string(results)};
}

Checkpoint::Checkpoint(Store& store, std::string key)
    : store_(store), key_(std::move(key)), id_(new_checkpoint_id()) {
  const bool is_known = store_.read([&](Database& database) {
    return database.integer("SELECT 1 FROM checkpoints WHERE key = ?", Blob{key_}) != 0;
  });
  // A job whose caller has only just gone takes a moment to stop.
  for (int tries = 20; is_known && tries > 0 && !take_over(); --tries) {
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
  }
}

bool Checkpoint::take_over() {
  bool all_running = false;
  store_.write_and_wait([&](Database& database) {
    Rows rows = database.query(
        "SELECT seed, after_id, lag, results, id, owner FROM checkpoints WHERE key = ? "
        "ORDER BY id DESC",
        Blob{key_});
    while (rows.next()) {
      const std::int64_t owner = rows.integer(5);
      all_running = owner == store_.lease().id() || (owner != 0 && store_.lease().is_alive(owner));
      if (all_running) continue;
      earlier_ = progress_in(rows);
      id_ = rows.integer(4);
      return database.run("UPDATE checkpoints SET owner = ? WHERE id = ?", store_.lease().id(),
                          id_);
    }
  });
  return !all_running;
}

Checkpoint::~Checkpoint() {
  catch_error([this] {
    write([id = id_](Database& database) {
      database.run("UPDATE checkpoints SET owner = 0 WHERE id = ?", id);
    });
  });
}

void Checkpoint::save(JobProgress progress) {
  write([id = id_, key = key_, owner = store_.lease().id(),
         progress = std::move(progress)](Database& database) {
    database.run("INSERT OR REPLACE INTO checkpoints VALUES (?, ?, ?, ?, ?, ?, ?)", id, Blob{key},
                 owner, static_cast<std::int64_t>(progress.seed), progress.after_id,
                 std::int64_t{progress.lag}, Blob{progress.results});
    database.run(
        "DELETE FROM checkpoints WHERE id IN "
        "(SELECT id FROM checkpoints ORDER BY id DESC LIMIT -1 OFFSET ?)",
        max_checkpoints);
  });
}

void Checkpoint::finish() {
  write(
      [id = id_](Database& database) { database.run("DELETE FROM checkpoints WHERE id = ?", id); });
}

void Checkpoint::write(Store::Change change) {
  store_.write(std::move(change), [](const std::optional<Error>& failure) {
    if (failure) log_warning("a job's progress was not stored: {}", failure->what());
  });
}

}  // namespace arbiter
