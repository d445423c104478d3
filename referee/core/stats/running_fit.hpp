// Bradley-Terry strengths that are kept up to date while results come in. `fit_strengths` costs the
// cube of the number of players, and an arena has a player for every version of a whole term. Here
// a result costs as much as its two players have opponents.
#pragma once

#include <vector>

#include <boost/container/flat_map.hpp>

#include "stats/evidence.hpp"

namespace arbiter::stats {

class RunningFit {
 public:
  // Returns the player's number. `guess` stands for its strength until it has a result.
  int add_player(double guess);

  [[nodiscard]] Evidence evidence(int first, int second) const;

  // Replaces what is known of the two, and fits them again while the others stay as they are.
  void set_evidence(int first, int second, const Evidence& evidence);

  // Fits everyone. The strengths then follow from the evidence, whatever order it came in.
  void converge();

  [[nodiscard]] double strength(int player) const { return players_[player].strength; }

  // Of the player's strength, against the field as a whole.
  [[nodiscard]] double variance(int player) const {
    return dispersion_ / players_[player].information;
  }

  [[nodiscard]] double games(int player) const { return players_[player].games; }
  [[nodiscard]] double points(int player) const { return players_[player].points; }

 private:
  struct Opponent {
    Evidence evidence;
    double games;
  };

  struct Player {
    double strength;
    double information;
    double games = 0;
    double points = 0;
    boost::container::flat_map<int, Opponent> opponents{};
  };

  // One step of Newton's method for one player. Returns its length.
  double refit(Player& player);
  void centre();
  void measure_dispersion();

  std::vector<Player> players_;
  double dispersion_ = 1;
  bool converged_ = true;
};

}  // namespace arbiter::stats
