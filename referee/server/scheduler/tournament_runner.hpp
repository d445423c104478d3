#pragma once

#include <functional>
#include <mutex>
#include <string>
#include <unordered_map>
#include <vector>

#include "entries/entry_builder.hpp"
#include "scheduler/series.hpp"
#include "tournament/tournament_state.hpp"

namespace arbiter::tournament {

// Games that have been played, by key.
using Results = std::unordered_map<std::string, GameResult>;

// A game that has yet to be played, and its place in its wave.
struct PendingGame {
  ScheduledGame scheduled;
  int place = 0;
};

// Takes a contest through its waves, playing only the games whose results are not known.
class TournamentRunner {
 public:
  using OnGame = std::function<void(const v1::GameRecord&)>;

  TournamentRunner(TournamentState state, Results known)
      : state_(std::move(state)), known_(std::move(known)) {}

  // What the first incomplete wave lacks. Empty once the tournament is over.
  std::vector<PendingGame> pending_games();

  // By the entries' names. Call it before `play`.
  void set_players(const Players& players);

  // Plays some of them. A game that is stopped or aborted stays vacant.
  void play(Referee& referee, const std::vector<PendingGame>& games, const std::stop_token& stop,
            const OnGame& on_game = {});

  // Calls `reader` with the contest. Any thread may, at any time.
  template <typename Reader>
  auto read(const Reader& reader) const {
    const std::scoped_lock lock(mutex_);
    return reader(state_);
  }

 private:
  void open_wave(const std::vector<ScheduledGame>& wave);

  mutable std::mutex mutex_;
  TournamentState state_;
  Results known_;
  std::vector<PlayerHandle> players_;  // in the order of the field
  std::vector<PendingGame> pending_;
  std::vector<bool> filled_;  // by place
};

}  // namespace arbiter::tournament
