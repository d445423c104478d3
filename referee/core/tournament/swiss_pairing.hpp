// Pairs the rounds of a Swiss tournament. These rules always hold:
// - Nobody meets an opponent twice, or has a second bye.
// - Nobody has one seat three times running, or three times more often than the other.
// Within them, the bye goes to the lowest player that leaves the others pairable, and like scores
// meet. A careless round can leave a later one with no pairing that keeps the rules, so a round is
// taken only once a way to pair all the later ones has been found.
#pragma once

#include <deque>
#include <optional>
#include <utility>
#include <vector>

#include <boost/dynamic_bitset.hpp>

#include <arbiter/random.hpp>

namespace arbiter::tournament {

struct SwissRound {
  std::vector<std::pair<int, int>> pairs;  // whoever takes the first seat comes first
  std::optional<int> bye;
};

// What the rules need of a player's rounds so far.
struct SwissHistory {
  boost::dynamic_bitset<> opponents;
  int seat_balance = 0;  // rounds in the first seat, less those in the second
  int seat_streak = 0;   // rounds running in its last seat; negative for the second seat
  bool had_bye = false;
};

struct SwissPlace {
  int player = 0;
  int half_points = 0;
};

class SwissPairer {
 public:
  // There may be as many rounds as a round robin has. `seats_matter` is false if each pairing plays
  // from both seats equally often.
  SwissPairer(int players, int rounds, bool seats_matter);

  // `standings` has every player, from the top down.
  SwissRound next_round(const std::vector<SwissPlace>& standings);

  [[nodiscard]] const SwissHistory& history(int player) const { return histories_[player]; }

 private:
  using Histories = std::vector<SwissHistory>;
  using Plan = std::deque<SwissRound>;

  std::optional<Plan> search(const std::vector<SwissPlace>& standings);
  std::optional<Plan> complete(SwissRound first);
  void note(const SwissRound& round, Histories& histories) const;

  Histories histories_;
  bool seats_matter_;
  Plan plan_;            // one way to pair all the rounds that are left
  int failures_left_;    // searches that may yet fail; in a large field each is costly
  int trials_left_ = 0;  // rounds that this search may yet try
  Random random_{1};
};

}  // namespace arbiter::tournament
