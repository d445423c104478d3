// What the rules of several games have in common.
#pragma once

#include <string>
#include <string_view>

#include <arbiter/error.hpp>
#include <arbiter/rules.hpp>

namespace arbiter {

inline Error illegal_move(const std::string& reason) { return {Error::Invalid, reason}; }

constexpr Seat other(Seat seat) { return {1 - seat.index}; }

// Two seats' scores. Once the game is over, the higher one wins.
inline Outcome higher_wins(int first, int second, bool over) {
  Outcome outcome{{static_cast<double>(first), static_cast<double>(second)}};
  if (over && first != second) outcome.winner = Seat{first > second ? 0 : 1};
  return outcome;
}

inline bool is_to_move(const State& state, Viewer viewer) {
  const Mover mover = state.mover();
  return mover.kind == Mover::Player && viewer == mover.seat;
}

// "1 guess" or "2 guesses".
inline std::string counted(int count, std::string_view one, std::string_view several) {
  return std::to_string(count).append(" ").append(count == 1 ? one : several);
}

}  // namespace arbiter
