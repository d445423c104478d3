#include "champion/tool/game.hpp"

#include <string>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "champion/notation.hpp"
#include "notation/moves.hpp"

namespace arbiter::champion {

int parse_move(std::string_view text) {
  const std::string name = notation::standard_othello_move(text);
  if (name == reversi::pass_text) return no_square;
  if (const auto square = reversi::Square::parse(name)) return square->index;
  throw Error(Error::BadData, quote(text) + " is not a move: use a1 to h8, or pass");
}

void Game::play(int square) {
  const bool passes = now_.position.must_pass();
  const reversi::Board mover = passes ? now_.pass() : now_;
  if (square == no_square ? !passes : !mover.position.legal_moves().contains({square})) {
    throw Error(Error::BadData,
                move_name(square) + (now_.position.is_over()
                                         ? " comes after the end of the game"
                                         : " is not legal for " + to_string(mover.mover)));
  }
  if (passes) plies_.push_back({now_, no_square});
  if (square != no_square) plies_.push_back({mover, square});
  now_ = square == no_square ? mover : mover.play({square});
}

void Game::play_all(std::string_view transcript) {
  Game game = *this;
  int number = 0;
  for (const std::string& move : notation::split_othello_moves(transcript)) {
    ++number;
    try {
      game.play(parse_move(move));
    } catch (const Error& error) {
      throw error.at("move " + std::to_string(number));
    }
  }
  *this = game;
}

}  // namespace arbiter::champion
