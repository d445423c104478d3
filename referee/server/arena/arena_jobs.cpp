#include "arena/arena_jobs.hpp"

#include <atomic>

#include "arena/final.hpp"
#include "arena/leaderboard_runner.hpp"
#include "arena/upload_checker.hpp"
#include "errors/catch_error.hpp"
#include "log/log.hpp"
#include "threads/periodic_task.hpp"

namespace arbiter::arena {
namespace {

using namespace std::chrono_literals;

// Logs a failure once, however often it repeats.
class FailureLog {
 public:
  // Returns whether `task` succeeded.
  template <typename Task>
  bool run(const std::stop_token& stop, const Task& task) {
    const auto failure = catch_error(task);
    const std::string words = failure ? failure->what() : "";
    if (failure && words != last_ && !stop.stop_requested()) {
      log_error("an arena's work is held up, and will be tried again: {}", words);
    }
    last_ = words;
    return !failure;
  }

 private:
  std::string last_;
};

}  // namespace

// The work of one arena. Its games have one thread, so the leaderboard rests during the final.
class ArenaJobs::Worker {
 public:
  Worker(ArenaJobs& jobs, std::int64_t arena, const std::stop_token& stop)
      : jobs_(jobs),
        arena_(arena),
        checker_(
            jobs.referee_, arena, [this] { return jobs_.builds(arena_); }, [this] { jobs_.wake(); },
            stop),
        games_([this, stop] { play(stop); }) {}

  void follow(std::int64_t revision) {
    {
      const std::scoped_lock lock(mutex_);
      if (revision_.exchange(revision) != revision) changed_.notify_all();
    }
    checker_.start_checks();
    if (revision == tidied_revision_ || now() < next_tidying_) return;
    next_tidying_ = now() + 5s;
    jobs_.builds(arena_)->remove_unused();
    // A game that was under way may have kept a build, so it looks once more.
    if (std::exchange(seen_revision_, revision) == revision) tidied_revision_ = revision;
  }

 private:
  void play(const std::stop_token& stop) {
    FailureLog log;
    for (Duration pause = 1s; !stop.stop_requested();) {
      const std::int64_t revision = revision_;
      if (!log.run(stop, [&] { play_what_is_due(stop); })) {
        sleep_unless_stopped(pause = std::min<Duration>(2 * pause, 30s), stop);
        continue;
      }
      pause = 1s;
      // A version that was left out for a while may come back.
      std::unique_lock lock(mutex_);
      changed_.wait_for(lock, stop, 1min, [&] { return revision_ != revision; });
    }
  }

  void play_what_is_due(const std::stop_token& stop) {
    Referee& referee = jobs_.referee_;
    const ArenaRow arena =
        referee.store().read([&](Database& database) { return load_arena(database, arena_); });
    if (arena.stored.final().state() == v1::FINAL_STATE_RUNNING) {
      return play_final(referee, jobs_.settings_, arena_, stop);
    }
    if (!referee.is_shared()) return;
    const std::shared_ptr<Builds> builds = jobs_.builds(arena_);
    if (!leaderboard_ || builds->arena().stored.edition() != edition_) {
      leaderboard_.emplace(referee, builds, revision_, stop);
      edition_ = builds->arena().stored.edition();
    }
    // The next runner builds the baselines again, in case their files are the trouble.
    if (const auto failure = catch_error([&] { leaderboard_->play(); })) {
      leaderboard_.reset();
      throw Error(*failure);
    }
  }

  ArenaJobs& jobs_;
  std::int64_t arena_;
  std::atomic<std::int64_t> revision_ = 0;
  std::mutex mutex_;
  std::condition_variable_any changed_;

  std::int64_t seen_revision_ = 0;
  std::int64_t tidied_revision_ = 0;
  Instant next_tidying_;

  std::optional<LeaderboardRunner> leaderboard_;
  int edition_ = 0;
  UploadChecker checker_;
  std::jthread games_;
};

ArenaJobs::ArenaJobs(Referee& referee, RefereeSettings settings)
    : referee_(referee), settings_(std::move(settings)) {
  if (referee.is_shared()) supervisor_ = std::jthread(std::bind_front(&ArenaJobs::supervise, this));
}

ArenaJobs::~ArenaJobs() { stop(); }

void ArenaJobs::wake() {
  const std::scoped_lock lock(mutex_);
  is_woken_ = true;
  woken_.notify_all();
}

void ArenaJobs::attend(std::int64_t arena) {
  {
    const std::scoped_lock lock(mutex_);
    attended_.insert(arena);
    if (!is_stopped_ && !supervisor_.joinable()) {
      supervisor_ = std::jthread(std::bind_front(&ArenaJobs::supervise, this));
    }
  }
  wake();
}

void ArenaJobs::stop() {
  std::unique_lock lock(mutex_);
  is_stopped_ = true;
  const std::jthread ending = std::move(supervisor_);
  lock.unlock();
}

std::shared_ptr<Builds> ArenaJobs::builds(std::int64_t arena) {
  const std::scoped_lock lock(builds_mutex_);
  ArenaRow row =
      referee_.store().read([&](Database& database) { return load_arena(database, arena); });
  std::shared_ptr<Builds>& kept = builds_[arena];
  if (!kept || kept->arena().stored.edition() != row.stored.edition()) {
    kept = std::make_shared<Builds>(referee_, settings_, std::move(row));
  }
  return kept;
}

void ArenaJobs::try_baselines(const ArenaRow& arena, const std::stop_token& stop) {
  Builds(referee_, settings_, arena).baselines(stop);
}

void ArenaJobs::supervise(const std::stop_token& stop) {
  std::map<std::int64_t, Worker> workers;
  FailureLog log;
  while (!stop.stop_requested()) {
    log.run(stop, [&] { follow_arenas(workers, stop); });
    std::unique_lock lock(mutex_);
    woken_.wait_for(lock, stop, 1s, [&] { return is_woken_; });
    is_woken_ = false;
  }
}

// One arena's trouble does not hold up the others.
void ArenaJobs::follow_arenas(std::map<std::int64_t, Worker>& workers,
                              const std::stop_token& stop) {
  struct Found {
    std::int64_t id;
    std::int64_t owner;
    std::int64_t revision;
  };
  std::vector<Found> arenas;
  referee_.store().read([&](Database& database) {
    for (Rows rows = database.query("SELECT id, owner, revision FROM arenas"); rows.next();) {
      arenas.push_back({rows.integer(0), rows.integer(1), rows.integer(2)});
    }
  });
  std::optional<Error> trouble;
  for (const Found& arena : arenas) {
    const bool is_free = referee_.store().lease().may_take(arena.owner);
    const auto failure = catch_error([&] {
      if (!workers.contains(arena.id) && !(is_free && take(arena.id))) return;
      workers.try_emplace(arena.id, *this, arena.id, stop).first->second.follow(arena.revision);
    });
    if (failure) trouble = failure;
  }
  if (trouble) throw Error(*trouble);
}

bool ArenaJobs::take(std::int64_t arena) {
  if (const std::scoped_lock lock(mutex_); !referee_.is_shared() && !attended_.contains(arena)) {
    return false;
  }
  const Lease& lease = referee_.store().lease();
  bool is_taken = false;
  referee_.store().write_and_wait([&](Database& database) {
    const std::int64_t owner = database.integer("SELECT owner FROM arenas WHERE id = ?", arena);
    is_taken = lease.may_take(owner);
    if (is_taken) database.run("UPDATE arenas SET owner = ? WHERE id = ?", lease.id(), arena);
  });
  return is_taken;
}

}  // namespace arbiter::arena
