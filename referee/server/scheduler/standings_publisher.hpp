#pragma once

#include <optional>

#include "scheduler/tournament_runner.hpp"
#include "store/store.hpp"
#include "store/tournaments.hpp"

namespace arbiter::tournament {

// Keeps a tournament's standings in the store, where spectators find them, and marks the tournament
// as running for as long as it lives. Its caller holds the tournament's NameClaim.
class StandingsPublisher {
 public:
  StandingsPublisher(Store& store, const TournamentRunner& runner);
  StandingsPublisher(const StandingsPublisher&) = delete;
  StandingsPublisher& operator=(const StandingsPublisher&) = delete;
  ~StandingsPublisher();

  // Empty if no game has been played since the last time.
  std::optional<v1::Tournament> publish_progress();

  // Stores it as finished, or else as stopped.
  v1::Tournament publish_final();

 private:
  [[nodiscard]] StoredTournament snapshot() const;
  void save_and_mark_games(const StoredTournament& tournament);

  Store& store_;
  const TournamentRunner& runner_;
  Instant began_ = now();
  std::int64_t started_ms_ = calendar_ms();
  int games_at_first_ = 0;
  int games_published_ = 0;
  bool closed_ = false;
};

}  // namespace arbiter::tournament
