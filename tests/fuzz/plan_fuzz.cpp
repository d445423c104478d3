// Reads the input as the plan.json of a split tournament. A plan that is accepted must run to its
// standings, whoever wins the games.
#include <fstream>
#include <vector>

#include <arbiter/random.hpp>

#include "files/scratch_folder.hpp"
#include "fuzz.hpp"
#include "games/shipped.hpp"
#include "scheduler/shard_folder.hpp"
#include "tournament/standings.hpp"

namespace {

using namespace arbiter::tournament;

constexpr int max_games_to_try = 200;

void play_by_lot(TournamentState& state, const ScheduledGame& scheduled, arbiter::Random& random) {
  GameResult result;
  if (const int lot = random.pick(std::vector{0, 1, nobody}); lot != nobody) {
    result.scores.at(lot) = 1;
    if (!state.conditions().solo()) result.winner = lot;
  }
  state.record(scheduled, result);
}

}  // namespace

void fuzz(std::string_view input) {
  static const arbiter::ScratchFolder folder;
  std::ofstream(folder.path() / "plan.json", std::ios::binary) << input;
  TournamentState state(arbiter::shipped_games(), ShardFolder(folder.path()).read_plan().spec(), 2);
  if (state.summary().games_planned() > max_games_to_try) return;

  arbiter::Random random(input.size());
  for (auto wave = state.next_wave(); !wave.empty(); wave = state.next_wave()) {
    for (const ScheduledGame& scheduled : wave) {
      if (state.wants(scheduled)) play_by_lot(state, scheduled, random);
    }
  }
  require(state.summary().state() == arbiter::v1::TOURNAMENT_STATE_FINISHED);
  require(standings_of(state).standings_size() == std::ssize(state.field()));
}
