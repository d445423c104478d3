#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "agents/player.hpp"
#include "game/game.hpp"

namespace arbiter {

// What a player is tried with.
struct DryRunSetup {
  PlayerHandle player;
  const Rules* rules = nullptr;
  OptionMap options;  // the game's, defaults included
  v1::TimeControl clock{};
  std::uint64_t seed = 0;
};

// A game in which to try a player. It is judged like any other, but not stored.
class DryRun {
 public:
  // From the position after `moves`. Throws Error::Invalid if they are illegal or end the game.
  DryRun(const DryRunSetup& setup, std::span<const std::string> moves);

  [[nodiscard]] const Game& game() const { return game_; }

  // Has the player make the next move, whichever seat's it is.
  Answer ask(Waiter& waiter);

  // Has the player take `seat` until the game ends. The other seats move at random.
  void play_against_random(Seat seat, Random& random, Waiter& waiter);

  // Makes the next move without the player.
  void play_at_random(Random& random);

 private:
  Game game_;
  PlayerHandle player_;
};

}  // namespace arbiter
