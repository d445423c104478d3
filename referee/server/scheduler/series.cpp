#include "scheduler/series.hpp"

#include <condition_variable>
#include <deque>

#include "errors/catch_error.hpp"
#include "live/game_manager.hpp"

namespace arbiter {
namespace {

constexpr int max_unreported = 512;
constexpr int tries_for_a_game = 3;

class Series {
 public:
  Series(Referee& referee, const SeriesSettings& settings,
         const std::function<std::optional<GamePlan>()>& next)
      : referee_(referee), settings_(settings), next_(next) {}

  void run(const std::function<void(const v1::GameRecord&)>& report) {
    const std::stop_callback on_stop(settings_.stop, [&] { stop_.request_stop(); });
    ThreadGroup threads;
    note(catch_error([&] {
      for (int job = 0; job < settings_.jobs; ++job) start_worker(threads);
    }));
    while (const auto record = take_stored()) {
      if (!has_failed()) note(catch_error([&] { report(*record); }));
    }
    threads.wait();
    if (failure_) throw Error(*failure_);
  }

 private:
  void start_worker(ThreadGroup& threads) {
    const std::scoped_lock lock(mutex_);
    threads.run([this] {
      note(catch_error([&] { work(); }));
      referee_.store().flush();
      const std::scoped_lock ending(mutex_);
      --workers_;
      changed_.notify_all();
    });
    ++workers_;
  }

  void work() {
    AgentPool pool;
    while (const auto plan = take_plan()) {
      for (int tries = 1;; ++tries) {
        const auto why_void = referee_.games().play(
            *plan, settings_.reuse ? &pool : nullptr, stop_.get_token(),
            [this](const auto& record, const auto& failure) { stored(record, failure); });
        if (!why_void || stop_.stop_requested()) break;
        if (tries == tries_for_a_game) {
          throw Error(Error::Failed, "a game was void three times running. " + *why_void);
        }
      }
    }
  }

  std::optional<GamePlan> take_plan() {
    {
      std::unique_lock lock(mutex_);
      room_.wait(lock, stop_.get_token(),
                 [&] { return unreported_ < max_unreported + settings_.jobs; });
      ++unreported_;
    }
    const std::scoped_lock lock(next_mutex_);
    if (stop_.stop_requested() || exhausted_) return std::nullopt;
    auto plan = next_();
    exhausted_ = !plan;
    return plan;
  }

  void stored(const std::shared_ptr<const v1::GameRecord>& record,
              const std::optional<Error>& failure) {
    if (failure) return note(failure);
    const std::scoped_lock lock(mutex_);
    stored_.push_back(record);
    changed_.notify_all();
  }

  // Null once the workers have ended and all is reported.
  std::shared_ptr<const v1::GameRecord> take_stored() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return !stored_.empty() || workers_ == 0; });
    if (stored_.empty()) return nullptr;
    auto record = std::move(stored_.front());
    stored_.pop_front();
    --unreported_;
    room_.notify_one();
    return record;
  }

  // The first failure stops the series.
  void note(const std::optional<Error>& failure) {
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
  const SeriesSettings& settings_;
  std::stop_source stop_;

  std::mutex next_mutex_;
  const std::function<std::optional<GamePlan>()>& next_;
  bool exhausted_ = false;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::condition_variable_any room_;
  std::deque<std::shared_ptr<const v1::GameRecord>> stored_;
  int unreported_ = 0;
  int workers_ = 0;
  std::optional<Error> failure_;
};

}  // namespace

void play_series(Referee& referee, const SeriesSettings& settings,
                 const std::function<std::optional<GamePlan>()>& next,
                 const std::function<void(const v1::GameRecord&)>& report) {
  Series(referee, settings, next).run(report);
}

}  // namespace arbiter
