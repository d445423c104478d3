#pragma once

#include <atomic>
#include <deque>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>

#include "arena/builds.hpp"
#include "scheduler/job_runner.hpp"
#include "tournament/leaderboard.hpp"

namespace arbiter::arena {

// The job runner's policy for an arena. It plays the pairs of games that the Leaderboard asks for,
// in turn with the challenges, stores their results, and publishes the ratings. All that it knows
// follows from the database, so a new one goes on where the last one stopped.
class LeaderboardRunner final : private JobPolicy {
 public:
  // It looks at the database again whenever `revision` has changed.
  LeaderboardRunner(Referee& referee, std::shared_ptr<Builds> builds,
                    const std::atomic<std::int64_t>& revision, std::stop_token stop);

  // Returns when nothing is left to play, the final has been asked for, or the settings have been
  // replaced. It may be called again, even after it has thrown.
  void play();

 private:
  // A baseline, or the version that an entrant has playing.
  struct Player {
    v1::StoredPairing::Side side;
    std::string content;
    std::optional<VersionRow> version{};
    PlayerHandle baseline{};
  };

  struct PairUnderWay {
    PairingRow row;
    std::optional<tournament::LeaderboardPair> rated;  // empty for a challenge
    std::uint64_t chance_seed = 0;
    std::array<std::optional<v1::StoredPairing::Game>, 2> games{};
  };

  bool next_wave() override;
  std::optional<GamePlan> next_game() override;
  bool add_result(const v1::GameRecord& record) override;
  void report_progress() override;

  // These need the lock.
  void restore();
  void follow_database();
  bool plan_pair();
  bool plan_challenge();
  bool plan_rated_pair();
  bool plan_games(PairUnderWay pair, const tournament::LeaderboardPair& deal,
                  const std::array<Player, 2>& players);
  void record(const v1::StoredPairing& pairing);
  void finish(PairUnderWay pair);
  void store(const PairingRow& row);

  Referee& referee_;
  std::shared_ptr<Builds> builds_;
  const std::atomic<std::int64_t>& revision_;
  std::stop_token stop_;

  std::mutex mutex_;
  tournament::Leaderboard leaderboard_;
  std::map<std::string, Player> players_;   // those that play now, by key
  std::map<std::string, int> forfeits_;     // by key, for every version that was entered
  std::map<std::string, Instant> benched_;  // until when a version that did not build is left out
  std::deque<PairingRow> challenges_;
  std::list<PairUnderWay> under_way_;
  std::deque<GamePlan> planned_;
  std::int64_t revision_seen_ = -1;
  int games_ = 0;
  bool must_give_way_ = false;
  bool wave_has_ended_ = false;
  bool challenge_is_next_ = true;
  bool has_news_ = true;
};

}  // namespace arbiter::arena
