#pragma once

#include <string_view>
#include <vector>

#include <arbiter/reversi/board.hpp>

#include "champion/board.hpp"

namespace arbiter::champion {

// A square such as "f5", or `no_square` for a pass in any of its spellings.
int parse_move(std::string_view text);

// A game with its history. A move that is not legal throws `Error` and changes nothing.
class Game {
 public:
  struct Ply {
    reversi::Board before;
    int square;
  };

  explicit Game(reversi::Board start = {}) : now_(start) {}

  [[nodiscard]] const reversi::Board& now() const { return now_; }
  [[nodiscard]] Board board() const { return Board::of(now_.position); }
  [[nodiscard]] const std::vector<Ply>& plies() const { return plies_; }

  // A forced pass before the move may be left out.
  void play(int square);

  // Moves such as "f5d6c3", in any form that notation::split_othello_moves reads.
  void play_all(std::string_view transcript);

 private:
  reversi::Board now_;
  std::vector<Ply> plies_;
};

}  // namespace arbiter::champion
