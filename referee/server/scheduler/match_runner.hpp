#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <utility>
#include <vector>

#include "scheduler/job_runner.hpp"
#include "tournament/match.hpp"

namespace arbiter {

// A match's policy for the job runner. It plays the games by number, in one wave, until they run
// out or a test is settled, and sends the caller the score as it changes.
class MatchRunner final : private JobPolicy {
 public:
  using Send = std::function<void(v1::PlayMatchResponse)>;

  // Without `with_records`, only the first few forfeits of each kind are sent.
  MatchRunner(tournament::Match match, std::vector<PlayerHandle> players, bool with_records,
              Send send)
      : match_(std::move(match)),
        players_(std::move(players)),
        with_records_(with_records),
        send_(std::move(send)) {}

  // The last response holds the score, even after a stop or a failure, which it then throws.
  void play(Referee& referee, Priority priority, const std::stop_token& stop,
            const std::optional<Caller>& caller = {});

 private:
  bool next_wave() override { return games_begun_ == 0; }
  std::optional<GamePlan> next_game() override;
  bool add_result(const v1::GameRecord& record) override;
  void report_progress() override;

  bool is_wanted(int number, const v1::GameRecord& record);
  void send();

  tournament::Match match_;
  std::vector<PlayerHandle> players_;
  bool with_records_;
  Send send_;
  int games_begun_ = 0;

  std::mutex mutex_;  // guards the match's score, and all that follows
  std::map<std::pair<int, v1::Ending>, int> forfeits_;  // by player and kind
  v1::PlayMatchResponse response_;
  std::size_t response_bytes_ = 0;
  bool has_news_ = true;
};

}  // namespace arbiter
