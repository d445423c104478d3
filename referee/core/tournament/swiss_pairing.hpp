#pragma once

#include <optional>
#include <set>
#include <span>
#include <utility>
#include <vector>

namespace arbiter::tournament {

struct SwissPlayer {
  int half_points = 0;
  int seat_balance = 0;  // games in the first seat, less those in the second
  bool had_bye = false;
  std::set<int> opponents{};
};

struct SwissRound {
  std::vector<std::pair<int, int>> pairs;  // whoever is due the first seat comes first
  std::optional<int> bye;
};

// Pairs players of like score. Nobody has a second bye while another has had none. Two who have met
// meet again only if no pairing of the whole field avoids it, and short of that, nobody's seat
// balance passes 2.
SwissRound pair_swiss(std::span<const SwissPlayer> players);

// Free pairing can reach a dead end once the players have met half the field. This never does: it
// takes the unplayed round of one fixed round robin in which the scores are most alike. Every
// earlier round must have come from it.
SwissRound pair_from_round_robin(std::span<const SwissPlayer> players);

}  // namespace arbiter::tournament
