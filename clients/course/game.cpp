#include "course/game.hpp"

namespace arbiter::course {

std::optional<Color> Game::opener(Square square) {
  for (const Color color : {Color::White, Color::Black}) {
    if (Game(color).legal_moves().contains(square)) return color;
  }
  return std::nullopt;
}

std::optional<Color> Game::leader() const {
  if (discs(Color::White) == discs(Color::Black)) return std::nullopt;
  return discs(Color::White) > discs(Color::Black) ? Color::White : Color::Black;
}

void Game::play(Square square) {
  flipped_ = board_.position.flips(square).size();
  board_ = board_.play(square);
  moves_.push_back(square);
  passer_.reset();
  if (board_.position.must_pass()) {
    passer_ = board_.mover;
    board_ = board_.pass();
  }
}

Game Game::mirrored() const {
  Game mirror(opposite(first_));
  for (const Square square : moves_) mirror.play(square.mirrored());
  return mirror;
}

}  // namespace arbiter::course
