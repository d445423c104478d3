#include "scheduler/job_runner.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <system_error>

#include "errors/catch_error.hpp"
#include "live/game_manager.hpp"
#include "log/log.hpp"
#include "system/resources.hpp"
#include "threads/periodic_task.hpp"

namespace arbiter {
namespace {

constexpr int max_unreported = 512;
constexpr int max_tries = 3;

// Worker threads play the games of one wave, and the calling thread reports them.
class WaveRunner {
 public:
  WaveRunner(Referee& referee, const JobSettings& settings, JobPolicy& policy,
             std::stop_source stop)
      : referee_(referee),
        settings_(settings),
        policy_(policy),
        jobs_(settings.jobs > 0 ? settings.jobs : referee.cores().cores()),
        stop_(std::move(stop)) {}

  // Returns the number of games reported.
  int run() {
    ThreadGroup threads;
    stop_on(catch_error([&] {
      for (int job = 0; job < jobs_; ++job) start_worker(threads);
    }));
    int reported = 0;
    while (const auto record = take_stored()) {
      if (has_failed()) continue;
      ++reported;
      stop_on(catch_error([&] {
        if (!policy_.add_result(*record)) stop_.request_stop();
      }));
    }
    threads.wait();
    if (failure_) throw Error(*failure_);
    return reported;
  }

 private:
  void start_worker(ThreadGroup& threads) {
    const std::scoped_lock lock(mutex_);
    threads.run([this] {
      stop_on(catch_error([&] { work(); }));
      referee_.store().flush();
      const std::scoped_lock ending(mutex_);
      --workers_;
      changed_.notify_all();
    });
    ++workers_;
  }

  void work() {
    AgentPool pool;
    const bool oversized =
        settings_.priority == Priority::OperatorJob && jobs_ > referee_.cores().cores();
    CoreBudget::Claim core(referee_.cores(),
                           oversized ? Priority::OversizedJob : settings_.priority);
    while (const auto plan = take_plan(core)) {
      referee_.games().disk().require_room(settings_.caller);
      if (oversized) {
        core.take_now();
      } else if (!core.wait_for_core(stop_.get_token())) {
        return;
      }
      for (int tries = 0; !play(*plan, settings_.reuse ? &pool : nullptr, tries);) continue;
    }
  }

  // Whether the game failed for want of descriptors that others hold, and may give back.
  [[nodiscard]] bool is_crowded_out(const Error& cause) const {
    if (!referee_.is_shared() || referee_.games().is_closed()) return false;
    const std::string_view words = cause.what();
    return words.find(std::generic_category().message(EMFILE)) != std::string_view::npos ||
           catch_error([] { require_descriptors_for(2); });
  }

  // Returns true, as `play` does, if the job was stopped meanwhile.
  bool wait_for_room(const Error& cause) {
    log_warning("{} waits for room: {}", settings_.name, cause.what());
    return !sleep_unless_stopped(std::chrono::milliseconds(500), stop_.get_token());
  }

  // Returns false if the game must be played again. `tries` counts the times that it was void.
  bool play(const GamePlan& plan, AgentPool* pool, int& tries) {
    GameManager& games = referee_.games();
    std::shared_ptr<RunningGame> game;
    // A game needs a descriptor of its own, so this may be where they run out.
    if (const auto failure = catch_error([&] { game = games.add(plan.record); })) {
      if (is_crowded_out(*failure)) return wait_for_room(*failure);
      throw Error(descriptor_shortage_ && !games.is_closed() ? *descriptor_shortage_ : *failure);
    }
    {
      const std::stop_callback on_stop(stop_.get_token(),
                                       [&] { game->interrupt("The match was stopped"); });
      play_game(game->game(), plan.players, *game, pool);
    }
    const v1::Result& result = game->record().result();
    const bool is_void = result.ending() == v1::ENDING_VOID;
    const bool dropped = is_void && (stop_.stop_requested() || games.is_closed());
    const bool crowded_out = is_void && game->failure() && is_crowded_out(*game->failure());
    if (dropped || crowded_out) {
      game->discard();
    } else if (is_void) {
      game->close();
    } else if (!policy_.keeps(game->record())) {
      game->discard();
      on_stored(std::make_shared<const v1::GameRecord>(game->record()), std::nullopt);
    } else {
      game->close([this](const auto& record, const auto& failure) { on_stored(record, failure); });
    }
    games.remove(game);
    games.disk().charge(settings_.caller, game->record());

    if (!is_void || stop_.stop_requested()) return true;
    if (dropped) return false;  // the next try throws, since the referee is shutting down
    if (crowded_out) return wait_for_room(*game->failure());
    if (descriptor_shortage_ && !referee_.is_shared()) throw Error(*descriptor_shortage_);
    if (game->failure() && game->failure()->kind() == Error::Refused) throw Error(*game->failure());
    if (++tries == max_tries) {
      throw Error(Error::Failed, "a game was void three times running. " + result.reason());
    }
    log_warning("game {} of {} is void, and is played again. {}", game->record().id(),
                settings_.name, result.reason());
    return false;
  }

  // Waits while the reports are far behind. A caller who reads slowly must not hold a core.
  std::optional<GamePlan> take_plan(CoreBudget::Claim& core) {
    {
      std::unique_lock lock(mutex_);
      const auto has_room = [&] { return unreported_ < max_unreported + jobs_; };
      if (!has_room()) core.release();
      room_.wait(lock, stop_.get_token(), has_room);
      ++unreported_;
    }
    const std::scoped_lock lock(planning_mutex_);
    return stop_.stop_requested() ? std::nullopt : policy_.next_game();
  }

  void on_stored(const RunningGame::RecordHandle& record, const std::optional<Error>& failure) {
    if (failure) return stop_on(failure);
    const std::scoped_lock lock(mutex_);
    stored_.push_back(record);
    changed_.notify_all();
  }

  // Null once the workers have ended and every game has been taken.
  RunningGame::RecordHandle take_stored() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return !stored_.empty() || workers_ == 0; });
    if (stored_.empty()) return nullptr;
    auto record = std::move(stored_.front());
    stored_.pop_front();
    --unreported_;
    room_.notify_one();
    return record;
  }

  // The first failure stops the job.
  void stop_on(const std::optional<Error>& failure) {
    if (!failure) return;
    stop_.request_stop();
    const std::scoped_lock lock(mutex_);
    if (!failure_) failure_ = failure;
  }

  bool has_failed() {
    const std::scoped_lock lock(mutex_);
    return failure_.has_value();
  }

  Referee& referee_;
  const JobSettings& settings_;
  JobPolicy& policy_;
  int jobs_;
  // Reported only if a game fails, since a short job never has all its workers busy.
  std::optional<Error> descriptor_shortage_ =
      catch_error([this] { require_descriptors_for(jobs_); });
  std::stop_source stop_;
  std::mutex planning_mutex_;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::condition_variable_any room_;
  std::deque<RunningGame::RecordHandle> stored_;
  int unreported_ = 0;
  int workers_ = 0;
  std::optional<Error> failure_;
};

}  // namespace

void run_job(Referee& referee, const JobSettings& settings, JobPolicy& policy) {
  log_info("{} has started", settings.name);
  std::stop_source stop;
  const std::stop_callback follow(settings.stop, [&] { stop.request_stop(); });
  const PeriodicTask progress(settings.progress_interval, [&] { policy.report_progress(); });
  int games = 0;
  const auto failure = catch_error([&] {
    while (!stop.stop_requested() && policy.next_wave()) {
      games += WaveRunner(referee, settings, policy, stop).run();
    }
  });
  if (failure) {
    log_info("{} has failed: {}", settings.name, failure->what());
    throw Error(*failure);
  }
  log_info("{} {}; games played: {}", settings.name,
           settings.stop.stop_requested() ? "was stopped" : "has ended", games);
}

}  // namespace arbiter
