// A game of a match or a tournament, before and after it is played.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include <arbiter/v1/record.pb.h>

#include "game/status.hpp"

namespace arbiter::tournament {

// A competitor is known by its index in the field.
inline constexpr int nobody = -1;

struct ScheduledGame {
  std::array<int, 2> seats{nobody, nobody};
  int deal = 0;         // a pairing's games of one deal have the same opening and the same chance
  bool paired = false;  // the same two also play this deal from the other seats

  friend bool operator==(const ScheduledGame&, const ScheduledGame&) = default;
};

// Game `number` of `games` between two, counted from 0. They change seats after each game, and
// deals after each pair.
ScheduledGame game_between(int first, int second, int number, int games, int first_deal = 0);

// The little that standings need of a record.
struct GameResult {
  std::int64_t game_id = 0;
  v1::Ending ending = v1::ENDING_FINISHED;
  std::optional<int> winner{};
  std::optional<int> forfeiter{};
  std::array<double, 2> scores{};
  int moves = 0;
  std::uint64_t fingerprint = 0;  // equal for two games that are the same, move for move
};

bool is_forfeit(const v1::GameRecord& record);

GameResult result_of(const v1::GameRecord& record);

// The half points that `own` earns against `other`, when each has played the same deal alone.
int compare_solos(const GameResult& own, const GameResult& other);

}  // namespace arbiter::tournament
