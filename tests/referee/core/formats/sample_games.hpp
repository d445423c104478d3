#pragma once

#include <sstream>
#include <string>
#include <vector>

#include <arbiter/random.hpp>

#include "formats/reader.hpp"
#include "game/replay.hpp"
#include "games/shipped.hpp"

namespace arbiter::formats {

inline std::string to_text(const v1::GameRecord& game, Format format) {
  return to_text(shipped_games(), game, format);
}

// Black takes every disc in nine moves.
inline const std::string wipeout = "e6f4e3f6g5d6e7f5c5";
// Black must pass after it.
inline const std::string before_a_pass = "c4c3c2b2e6c1a1a3";

inline std::vector<v1::GameRecord> games_in(const std::string& text, Format format) {
  std::istringstream input(text);
  std::vector<v1::GameRecord> games;
  read_games(shipped_games(), input, format,
             [&](v1::GameRecord game) { games.push_back(std::move(game)); });
  return games;
}

inline v1::GameRecord game_in(const std::string& text, Format format) {
  return games_in(text, format).at(0);
}

// Empty if the text is read.
inline std::string refusal_of(const std::string& text, Format format) {
  try {
    games_in(text, format);
    return {};
  } catch (const Error& error) {
    return error.what();
  }
}

inline std::string moves_of(const v1::GameRecord& game) {
  std::string text;
  for (const v1::MoveRecord& move : game.moves()) text += move.text();
  return text;
}

// Finished, or suspended once it has `plies` moves.
inline v1::GameRecord random_game(const Rules& rules, const OptionMap& options, std::uint64_t seed,
                                  int plies) {
  v1::GameRecord game = blank_record(rules, options);
  for (const std::string& seat : rules.seats) game.add_seats()->set_name("Ms " + seat);
  Random random(seed);
  const auto state = replay(rules_of(shipped_games(), game), game);
  std::vector<std::string> moves;
  while (state->mover().kind != Mover::Nobody && std::ssize(moves) < plies) {
    const bool chance = state->mover().kind == Mover::Chance;
    moves.push_back(chance ? state->draw(random) : random.pick(state->legal_moves()));
    state->apply(moves.back());
  }
  const auto last = transcribe(rules_of(shipped_games(), game), game, moves);
  const bool over = last->mover().kind == Mover::Nobody;
  game.set_status(over ? v1::STATUS_OVER : v1::STATUS_SUSPENDED);
  if (over) *game.mutable_result() = finished_result(*last);
  return game;
}

}  // namespace arbiter::formats
