#pragma once

#include <functional>
#include <mutex>
#include <set>
#include <utility>

#include "scheduler/job_runner.hpp"
#include "tournament/tuning.hpp"

namespace arbiter {

// A tuning run's policy for the job runner. A wave lasts until some game has taken so long that the
// next pair's options depend on it, which is seldom.
class TuningRunner final : private JobPolicy {
 public:
  using Send = std::function<void(v1::TunePlayerResponse)>;
  using Save = std::function<void(const std::string& results)>;

  // `player` must have a tuner.
  TuningRunner(tournament::Tuning tuning, PlayerHandle player, Send send, Save save)
      : player_(std::move(player)),
        send_(std::move(send)),
        save_(std::move(save)),
        tuning_(std::move(tuning)),
        games_begun_(tuning_.games_counted()) {}

  // It saves and sends the results so far even after a stop or a failure, which it then throws.
  void play(Referee& referee, const std::stop_token& stop);

 private:
  bool next_wave() override;
  std::optional<GamePlan> next_game() override;
  bool keeps(const v1::GameRecord& record) override;
  bool add_result(const v1::GameRecord& record) override;
  void report_progress() override;

  PlayerHandle player_;
  Send send_;
  Save save_;
  Instant next_save_{};

  std::mutex mutex_;  // guards all that follows
  tournament::Tuning tuning_;
  int games_begun_;
  bool wave_is_over_ = false;
  std::set<std::int64_t> kept_;  // the ids of the stored forfeits
  v1::TunePlayerResponse response_;
  bool has_news_ = true;
};

}  // namespace arbiter
