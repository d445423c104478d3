#include "scheduler/tuning_runner.hpp"

#include "errors/catch_error.hpp"

namespace arbiter {

void TuningRunner::play(Referee& referee, const std::stop_token& stop) {
  const JobSettings settings{.name = "the tuning of " + player_->facts().name,
                             .jobs = tuning_.settings().jobs(),
                             .stop = stop};
  report_progress();
  const auto failure = catch_error([&] { run_job(referee, settings, *this); });
  save_(tuning_.results());
  report_progress();
  if (failure) throw Error(*failure);
  if (stop.stop_requested()) throw Error(Error::Cancelled, "the tuning was stopped");
}

bool TuningRunner::next_wave() {
  const std::scoped_lock lock(mutex_);
  wave_is_over_ = false;
  return games_begun_ < tuning_.games_planned();
}

std::optional<GamePlan> TuningRunner::next_game() {
  const std::scoped_lock lock(mutex_);
  // A worker that gets no game ends, so all must, or the wave would go on with idle cores.
  wave_is_over_ = wave_is_over_ || !tuning_.can_play(games_begun_);
  if (wave_is_over_) return std::nullopt;
  tournament::Tuning::PlannedGame game = tuning_.plan(games_begun_++);
  GamePlan plan{std::move(game.record), {}};
  for (const OptionMap& options : game.options) {
    plan.players.push_back(make_player(player_->facts(), player_->tuner()(options)));
  }
  return plan;
}

bool TuningRunner::keeps(const v1::GameRecord& record) {
  constexpr std::size_t max_kept = 3;
  const std::scoped_lock lock(mutex_);
  return tournament::is_forfeit(record) && kept_.size() < max_kept &&
         kept_.insert(record.id()).second;
}

bool TuningRunner::add_result(const v1::GameRecord& record) {
  const std::scoped_lock lock(mutex_);
  tuning_.add(record);
  if (kept_.contains(record.id())) *response_.add_records() = record;
  has_news_ = true;
  return true;
}

// It sends without the lock, so that a caller who reads slowly holds up no game.
void TuningRunner::report_progress() {
  v1::TunePlayerResponse response;
  {
    const std::scoped_lock lock(mutex_);
    if (!std::exchange(has_news_, false)) return;
    response = std::exchange(response_, {});
    *response.mutable_report() = tuning_.report();
    if (now() >= next_save_ && !tuning_.results().empty()) {
      save_(tuning_.results());
      next_save_ = now() + std::chrono::seconds(2);
    }
  }
  send_(std::move(response));
}

}  // namespace arbiter
