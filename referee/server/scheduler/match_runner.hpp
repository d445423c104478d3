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

  // Counts the games of this match that an interrupted run stored, all with ids above `after_id`.
  // Call it before `play`.
  void restore(Referee& referee, std::int64_t after_id);

  // Has the reports say that the match can be continued.
  void make_resumable() { resumable_ = true; }

  // The last response holds the score, even after a stop or a failure, which it then throws.
  void play(Referee& referee, Priority priority, const std::stop_token& stop,
            const std::optional<Caller>& caller = {});

 private:
  bool next_wave() override { return !std::exchange(begun_, true) && !match_.settled(); }
  std::optional<GamePlan> next_game() override;
  bool add_result(const v1::GameRecord& record) override;
  void report_progress() override;

  bool is_wanted(int number, const v1::GameRecord& record);
  void send();

  tournament::Match match_;
  std::vector<PlayerHandle> players_;
  bool with_records_;
  Send send_;
  bool begun_ = false;
  int next_number_ = 0;
  std::vector<bool> restored_;  // by number
  int resumed_ = 0;
  bool resumable_ = false;

  std::mutex mutex_;  // guards the match's score, and all that follows
  std::map<std::pair<int, v1::Ending>, int> forfeits_;  // by player and kind
  v1::PlayMatchResponse response_;
  std::size_t response_bytes_ = 0;
  bool has_news_ = true;
};

}  // namespace arbiter
