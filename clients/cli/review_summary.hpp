// What the reviews of a player's games add up to.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <boost/json/object.hpp>

#include "cli/reviewer.hpp"
#include "reports/time_use.hpp"

namespace arbiter::cli {

struct JudgedMove {
  std::int64_t game_id = 0;
  int seat = 0;
  int index = 0;  // in the game's moves
  std::string played;
  std::string best;
  double best_score = 0;
  double loss = 0;
  bool exact = false;
  std::int64_t charged_us = 0;
  std::optional<int> depth{};
  std::size_t line_hash = 0;  // the same where games have repeated each other up to this move

  // An estimate close to 0 is neither a win nor a loss.
  [[nodiscard]] bool turns_win_into_loss() const {
    return best_score >= 1 && best_score - loss <= -1;
  }
};

// The little that a summary needs of one seat in one game.
struct JudgedSeat {
  JudgedSeat(const v1::GameRecord& record, int seat, const SeatReview& review);

  std::int64_t game_id;
  v1::Result result;  // without its fault report
  int seat;
  v1::SeatRecord holder;  // without its log
  int length = 0;         // the game's moves, but for forced ones
  reports::TimeUse time;
  std::vector<JudgedMove> moves;
};

class ReviewSummary {
 public:
  // Gives a mistake's side, such as "Black", and the command that puts it to the player again.
  struct Wording {
    std::vector<std::string> roles;
    std::string unit;
    std::function<std::string(const JudgedMove&, const v1::SeatRecord&)> command;
  };

  // It lists up to `worst` mistakes.
  ReviewSummary(std::vector<JudgedSeat> seats, Wording wording, std::size_t worst);

  // Worst first, with each position once.
  [[nodiscard]] const std::vector<JudgedMove>& mistakes() const { return mistakes_; }

  void print(const std::string& name) const;
  [[nodiscard]] boost::json::object json() const;

 private:
  struct Phase {
    std::string name;
    int first_move = 1;
    std::int64_t best_moves = 0;
    std::int64_t turned = 0;
    double loss = 0;
    reports::Times times{};  // one for each move
    reports::Times depths{};

    void add(const JudgedMove& move);
    [[nodiscard]] double mean_loss() const;
  };

  [[nodiscard]] const v1::SeatRecord& holder_of(const JudgedMove& move) const;
  [[nodiscard]] boost::json::array json_of(const std::vector<JudgedMove>& moves) const;
  void print_phases() const;
  void print_time() const;
  void print_moves(const std::vector<JudgedMove>& moves, bool with_commands) const;

  std::vector<JudgedSeat> seats_;
  Wording wording_;
  std::size_t worst_;
  std::array<Phase, 3> phases_{{{"opening"}, {"middlegame"}, {"endgame"}}};
  Phase whole_{"all"};
  std::vector<JudgedMove> mistakes_;
  std::vector<JudgedMove> turning_points_;  // all of them, worst first
  int games_ = 0;
  int wins_ = 0;
  int draws_ = 0;
  int losses_ = 0;
  int forfeits_ = 0;
  int timeouts_ = 0;
  int at_deadline_ = 0;
  int losses_from_a_win_ = 0;
  std::int64_t allowed_us_ = 0;  // in the games with a clock
  std::int64_t used_us_ = 0;
};

}  // namespace arbiter::cli
