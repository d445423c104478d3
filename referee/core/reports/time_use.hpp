#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include <arbiter/v1/record.pb.h>

#include "game/replay.hpp"

namespace arbiter::reports {

// Some times that were charged, in microseconds.
struct Times {
  std::int64_t count = 0;
  std::int64_t total = 0;
  std::int64_t longest = 0;

  void add(std::int64_t time) {
    ++count;
    total += time;
    longest = std::max(longest, time);
  }
  [[nodiscard]] std::int64_t mean() const { return count == 0 ? 0 : total / count; }
};

// How one player used its clock, over the moves that it chose.
struct TimeUse {
  Times moves;
  Times games;
  std::vector<Times> by_move;  // its first move of each game, its second, and so on
  int at_deadline = 0;         // the moves that were its best so far when the time ran out

  void add(const v1::GameRecord& record, int seat) {
    std::size_t number = 0;
    std::int64_t total = 0;
    for (const v1::MoveRecord& move : record.moves()) {
      if (move.seat() != seat || !is_chosen(move)) continue;
      if (number == by_move.size()) by_move.emplace_back();
      by_move[number++].add(move.charged_us());
      moves.add(move.charged_us());
      total += move.charged_us();
      at_deadline += int{move.source() == v1::MOVE_SOURCE_DEADLINE};
    }
    games.add(total);
  }
};

}  // namespace arbiter::reports
