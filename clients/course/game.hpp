#pragma once

#include <optional>
#include <vector>

#include <arbiter/reversi/board.hpp>

namespace arbiter::course {

using reversi::Color;
using reversi::Square;

// A game of Reversi as the protocol tells it: either colour may start, and a pass is not a move.
class Game {
 public:
  explicit Game(Color first = Color::White) : first_(first), board_(reversi::Board::start(first)) {}

  // The colour that may start a game with this square, if either may.
  static std::optional<Color> opener(Square square);

  [[nodiscard]] Color first() const { return first_; }
  [[nodiscard]] const std::vector<Square>& moves() const { return moves_; }
  [[nodiscard]] const reversi::Board& board() const { return board_; }
  [[nodiscard]] Color mover() const { return board_.mover; }
  [[nodiscard]] int discs(Color color) const { return board_.discs(color).size(); }
  [[nodiscard]] reversi::Squares legal_moves() const { return board_.position.legal_moves(); }
  [[nodiscard]] bool is_over() const { return legal_moves().empty(); }

  // What the last move turned over, and who had to pass after it.
  [[nodiscard]] int flipped() const { return flipped_; }
  [[nodiscard]] std::optional<Color> passer() const { return passer_; }

  // Whoever has more discs.
  [[nodiscard]] std::optional<Color> leader() const;

  // The move must be legal.
  void play(Square square);

  // The same game with files a to h reversed and the colours swapped.
  [[nodiscard]] Game mirrored() const;

 private:
  Color first_;
  reversi::Board board_;
  std::vector<Square> moves_;
  int flipped_ = 0;
  std::optional<Color> passer_;
};

}  // namespace arbiter::course
