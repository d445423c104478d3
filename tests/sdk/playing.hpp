// Playing games by their rules alone.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "games/shipped.hpp"

namespace arbiter::testing_games {

using Moves = std::vector<std::string>;

inline std::unique_ptr<State> play(std::string_view game, std::string_view moves,
                                   const OptionMap& options = {}) {
  auto state = start_game(shipped_games().find(game), options);
  for (const std::string_view move : split(moves)) state->apply(move);
  return state;
}

// A legal move, or a draw of chance.
inline std::string any_move(const State& state, Random& random) {
  if (state.mover().kind == Mover::Chance) return state.draw(random);
  return random.pick(state.legal_moves());
}

// Why the move is refused, or nothing if it is played.
inline std::string refusal(State& state, std::string_view move) {
  try {
    state.apply(move);
    return {};
  } catch (const Error& error) {
    if (error.kind() != Error::Invalid) throw;
    return error.what();
  }
}

inline std::vector<Viewer> all_viewers(const Rules& rules) {
  std::vector<Viewer> viewers{spectator};
  for (int seat = 0; seat < std::ssize(rules.seats); ++seat) viewers.emplace_back(Seat{seat});
  return viewers;
}

}  // namespace arbiter::testing_games
