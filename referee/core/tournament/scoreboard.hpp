#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include <boost/unordered/unordered_flat_set.hpp>

#include <arbiter/v1/match_service.pb.h>

#include "stats/evidence.hpp"
#include "tournament/repeats.hpp"
#include "tournament/scheduled_game.hpp"

namespace arbiter::tournament {

// The games between two competitors, from the side of the first.
struct HeadToHead {
  int half_points = 0;
  int games = 0;
  stats::Evidence evidence{};  // without the copies
  int copies_in_a_row = 0;
  bool paired = false;

  // The pairs, unless the games are not paired.
  [[nodiscard]] stats::Counts counts() const;

  // The players have repeated themselves for so long that more games would teach nothing.
  [[nodiscard]] bool exhausted() const;

  // The test has decided, or never will.
  [[nodiscard]] bool settles(const v1::Sprt& sprt) const;
};

// Adds up results. The totals do not depend on the order in which they come. Competitors who play
// alone meet by comparing their scores on each deal.
class Scoreboard {
 public:
  explicit Scoreboard(int competitors);
  // `programs` numbers the distinct programs from 0, and gives each competitor's.
  explicit Scoreboard(std::vector<int> programs)
      : programs_(std::move(programs)), totals_(programs_.size()) {}

  void add(const ScheduledGame& scheduled, const GameResult& result);

  // Without the name.
  [[nodiscard]] v1::Tally tally(int competitor) const;
  [[nodiscard]] HeadToHead head_to_head(int first, int second) const;
  // Each once, with the lower index first.
  [[nodiscard]] const std::map<std::pair<int, int>, HeadToHead>& head_to_heads() const {
    return head_to_heads_;
  }

  [[nodiscard]] int competitors() const { return static_cast<int>(programs_.size()); }
  [[nodiscard]] int program(int competitor) const { return programs_[competitor]; }
  // Between programs, the lower number first. Identical competitors play the same games, and each
  // such game is here once.
  [[nodiscard]] const std::map<std::pair<int, int>, stats::Evidence>& program_evidence() const {
    return program_evidence_;
  }

  [[nodiscard]] int games() const { return games_; }
  [[nodiscard]] std::int64_t moves() const { return moves_; }
  [[nodiscard]] int copies() const { return copies_; }

 private:
  struct Totals {
    v1::Tally tally;
    int finished = 0;
    double sum = 0;
    double sum_of_squares = 0;
  };

  // A game, a pair of games, or a comparison of two that were played alone, from the side of `low`.
  struct Outcome {
    int low;
    int high;
    int half_points;
    int deal;
    std::array<std::uint64_t, 2> games;  // their fingerprints; a single game's is there twice
  };

  void add_to_totals(int competitor, int seat, const GameResult& result);
  void add_two_seat_game(const ScheduledGame& scheduled, const GameResult& result);
  void add_solo(const ScheduledGame& scheduled, const GameResult& result);
  void award(int competitor, int half_points);
  void add_points(const Outcome& outcome);
  // Returns how many of its games the same two competitors have played before.
  int add_evidence(const Outcome& outcome, bool paired);

  std::vector<int> programs_;
  std::vector<Totals> totals_;
  std::map<std::pair<int, int>, stats::Evidence> program_evidence_;
  std::map<std::pair<int, int>, HeadToHead> head_to_heads_;
  std::map<std::tuple<int, int, int>, Outcome> half_pairs_;            // by competitors and deal
  std::map<int, std::vector<std::pair<int, GameResult>>> open_deals_;  // not yet played by all
  boost::unordered_flat_set<std::uint64_t> solo_games_;
  Repeats repeats_;
  Repeats program_repeats_;
  int games_ = 0;
  std::int64_t moves_ = 0;
  int copies_ = 0;
};

// A share of the points, from 0 to 1. Empty before the first result.
std::optional<double> score_of(const v1::Tally& tally);

// Empty if there are none.
std::optional<std::string> copies_warning(const Scoreboard& scoreboard);

}  // namespace arbiter::tournament
