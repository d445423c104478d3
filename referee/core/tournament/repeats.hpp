// Tells the observations that are evidence from those that repeat a game.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include "stats/evidence.hpp"

namespace arbiter::tournament {

// A game, or a pair of games.
struct Observation {
  int deal;
  std::uint8_t half_points;
  bool paired;
};

// An observation is evidence only if no earlier deal had any of its games. So a game counts once
// even when the other game of its pair varies, and the order in which results come plays no part.
class Repeats {
 public:
  // `games` are hashes that cover the two players, and are equal if it is only one game. Brings
  // the two players' `evidence` up to date, and returns how many of the games were seen before.
  int add(std::array<std::uint64_t, 2> games, Observation observation, stats::Evidence& evidence);

 private:
  struct Seen {
    Observation observation;
    bool is_evidence;
  };

  std::vector<Seen> seen_;
  boost::unordered_flat_map<std::uint64_t, std::uint32_t> earliest_;  // by game, in `seen_`
};

}  // namespace arbiter::tournament
