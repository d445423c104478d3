#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "entries/entry_builder.hpp"
#include "scheduler/job_runner.hpp"
#include "tournament/tournament_state.hpp"

namespace arbiter::tournament {

// Games that have been played, by key.
using Results = std::unordered_map<std::string, GameResult>;

// A game that has yet to be played, and its place in its wave. Games that differ only in the names
// of identical entries are played once, since players who heed the clock would not repeat them.
struct PendingGame {
  std::vector<ScheduledGame> alike;  // the first is played
  int place = 0;
};

// Stores a game again, with another key and other names in its seats. Returns the copy's id.
using CopyGame = std::function<std::int64_t(const GameResult& original, const std::string& key,
                                            const std::vector<std::string>& names)>;

struct PlayOptions {
  std::stop_token stop{};
  std::optional<std::vector<PendingGame>> only{};        // a shard's share of the current wave
  std::function<void(const v1::GameRecord&)> on_game{};  // for each game that has a result
  std::function<void(int played)> on_progress{};         // at intervals, on another thread
};

// A tournament's policy for the job runner. It takes a tournament through its waves, and plays only
// the games whose results are not known.
class TournamentRunner final : private JobPolicy {
 public:
  // Without `copy`, as in a shard, a game counts for identical entries but no copy is stored.
  TournamentRunner(TournamentState state, Results known, CopyGame copy = {})
      : state_(std::move(state)), known_(std::move(known)), copy_(std::move(copy)) {}

  // What the first incomplete wave lacks. Empty once the tournament is over.
  std::vector<PendingGame> pending_games();

  // Ends the tournament, if all that it lacks is games to settle close grades. Otherwise false.
  bool forgo_extra_games();

  // By the entries' names. Call it before `play`.
  void set_players(const Players& players);

  // Plays to the end, unless `options` say otherwise, and returns the number of games played. A
  // game that is stopped or aborted stays pending.
  int play(Referee& referee, PlayOptions options);

  // Calls `reader` with the tournament's state. Any thread may, at any time.
  template <typename Reader>
  auto read(const Reader& reader) const {
    const std::scoped_lock lock(mutex_);
    return reader(state_);
  }

 private:
  bool next_wave() override;
  std::optional<GamePlan> next_game() override;
  bool add_result(const v1::GameRecord& record) override;
  void report_progress() override;

  void open_wave(const std::vector<ScheduledGame>& wave);
  [[nodiscard]] bool wants(const PendingGame& pending) const;
  bool record_if_known(const PendingGame& pending);

  PlayOptions options_;
  std::atomic<int> played_ = 0;

  mutable std::mutex mutex_;
  TournamentState state_;
  Results known_;
  CopyGame copy_;
  std::vector<PlayerHandle> players_;  // in the order of the field
  bool over_ = false;
  std::vector<PendingGame> pending_;
  std::vector<bool> recorded_;                    // by place
  std::vector<PendingGame> to_begin_;             // the next is last
  std::map<std::string, PendingGame> under_way_;  // by key
};

}  // namespace arbiter::tournament
