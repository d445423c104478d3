#pragma once

#include <optional>
#include <string>

#include "scheduler/tournament_runner.hpp"
#include "store/store.hpp"
#include "store/tournaments.hpp"

namespace arbiter::tournament {

// The games that the store has under a tournament's name.
Results stored_results(Store& store, const std::string& name);

// Empty for a new name. Throws Error::Refused while the tournament is running.
std::optional<StoredTournament> earlier_run(Store& store, const std::string& name);

// Keeps a tournament's standings in the store, where spectators find them, and marks the tournament
// as running for as long as it lives.
class StandingsPublisher {
 public:
  // Throws Error::Refused if the tournament is running already.
  StandingsPublisher(Store& store, const TournamentRunner& runner);
  StandingsPublisher(const StandingsPublisher&) = delete;
  StandingsPublisher& operator=(const StandingsPublisher&) = delete;
  ~StandingsPublisher();

  // Empty if no game has been played since the last time.
  std::optional<v1::Tournament> publish_progress();

  // As finished, or else as stopped.
  v1::Tournament publish_final();

 private:
  [[nodiscard]] StoredTournament snapshot() const;

  Store& store_;
  const TournamentRunner& runner_;
  Instant began_ = now();
  std::int64_t started_ms_ = calendar_ms();
  int games_at_first_ = 0;
  int games_published_ = 0;
  bool closed_ = false;
};

}  // namespace arbiter::tournament
