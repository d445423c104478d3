// Every game that the searchers can play from Reversi's default openings, which are four random
// moves. It gives each pairing's long-run score exactly.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "searchers.hpp"

namespace searchers {

class GameTable {
 public:
  // Plays them all: 488 for each two players.
  explicit GameTable(int players) : players_(players) {
    add_openings(ladder::Position::start(), "", 1, 4);
    for (int black = 0; black < players; ++black) {
      for (int white = 0; white < players; ++white) {
        for (const auto& [moves, opening] : openings_) {
          half_points_[{black, white}][moves] = play(black, white, opening.position);
        }
      }
    }
  }

  [[nodiscard]] int players() const { return players_; }

  // What Black gets, from 0 to 2, after an opening such as "f5d6c3d3".
  [[nodiscard]] int half_points(int black, int white, const std::string& opening) const {
    return half_points_.at({black, white}).at(opening);
  }

  [[nodiscard]] double long_run_score(int player, int opponent) const {
    double score = 0;
    for (const auto& [moves, opening] : openings_) {
      const int pair =
          half_points(player, opponent, moves) + 2 - half_points(opponent, player, moves);
      score += opening.chance * pair / 4;
    }
    return score;
  }

 private:
  struct Opening {
    ladder::Position position;
    double chance;
  };

  void add_openings(ladder::Position position, const std::string& moves, double chance, int plies) {
    if (plies == 0) {
      openings_[moves] = {position, chance};
      return;
    }
    for (const ladder::Square move : position.legal_moves()) {
      add_openings(position.play(move), moves + to_string(move),
                   chance / position.legal_moves().size(), plies - 1);
    }
  }

  int players_;
  std::map<std::string, Opening> openings_;
  std::map<std::pair<int, int>, std::map<std::string, int>> half_points_;
};

}  // namespace searchers
