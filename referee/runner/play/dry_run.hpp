#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "game/game.hpp"
#include "play/seated_agents.hpp"

namespace arbiter {

// What a player is tried with.
struct DryRunSetup {
  PlayerHandle player;
  const Rules* rules = nullptr;
  OptionMap options;  // the game's, defaults included
  v1::TimeControl clock{};
  std::uint64_t seed = 0;
};

// A game with the player in every seat, judged as any other but not stored.
class DryRun {
 public:
  // From the position after `moves`. Throws Error::Invalid if they are illegal or end the game.
  DryRun(const DryRunSetup& setup, std::span<const std::string> moves);

  [[nodiscard]] const Game& game() const { return game_; }

  // Each plays the turn of the seat that is to move.
  Answer ask(Waiter& waiter);
  void play_at_random(Random& random);

  // With the player's logs and, after a forfeit, the report.
  const v1::GameRecord& finish();

 private:
  Game game_;
  SeatedAgents agents_;
};

}  // namespace arbiter
