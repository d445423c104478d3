// Playing games by their rules alone.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "games/shipped.hpp"
#include "rules/conformance.hpp"

namespace arbiter::testing_games {

using conformance::all_viewers;
using conformance::any_move;
using conformance::Moves;

inline std::unique_ptr<State> play(std::string_view game, std::string_view moves,
                                   const OptionMap& options = {}) {
  auto state = start_game(shipped_games().find(game), options);
  for (const std::string_view move : split(moves)) state->apply(move);
  return state;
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

}  // namespace arbiter::testing_games
