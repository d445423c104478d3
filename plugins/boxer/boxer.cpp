#include <algorithm>
#include <fstream>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <arbiter/dots-and-boxes/player.hpp>

#include "solver.hpp"
#include "table.hpp"

namespace boxer {
namespace {

using arbiter::dots_and_boxes::Line;

// With more safe moves than this, a search does not reach the end of the game.
constexpr int max_safe_moves_solved = 20;

int lead_of(const Position& position, arbiter::Seat seat) {
  return position.score(seat) - position.score({1 - seat.index});
}

Line careless_move(const Position& position, arbiter::Random& random) {
  const std::vector<Line> lines = position.legal_moves();
  const auto take =
      std::ranges::find_if(lines, [&](Line line) { return position.closes_box(line); });
  return take == lines.end() ? random.pick(lines) : *take;
}

class Player {
 public:
  explicit Player(arbiter::Setup& setup)
      : level_(setup.options.choice("level", {"hard", "medium", "easy"})),
        table_(setup.data_directory + "/3x3.gains", std::ios::binary) {
    if (level_ == "hard") solver_.emplace();
  }

  Line choose(const Position& position, arbiter::Turn& turn) {
    if (level_ == "easy") return careless_move(position, turn.random());
    Coins coins(position);
    std::vector<Coins::Move> moves = coins.moves();
    std::span safe(moves.data(), std::ranges::count(moves, Coins::Kind::Safe, &Coins::Move::kind));
    turn.random().shuffle(safe);
    const auto line = [&](int string) { return position.size.line_at(string); };
    if (!solver_ || moves.size() == 1) return line(moves.front().string);

    const int lead = lead_of(position, position.mover);
    if (const auto tabled = tabled_move(position, moves)) {
      turn.report({.score = lead + tabled_gain(table_, position).value_or(0)});
      return *tabled;
    }
    if (safe.size() <= max_safe_moves_solved) {
      const int to_win = 1 - lead;
      const auto verdict = solver_->solve(coins, moves, to_win, [&] { return turn.should_stop(); });
      turn.report({.nodes = solver_->nodes()});
      if (verdict) {
        turn.report({.score = lead + verdict->gain});
        return line(verdict->string);
      }
    }
    if (moves.back().kind != Coins::Kind::Decline) return line(moves.front().string);
    const int taken = coins.cut(moves.front().string);
    return line((taken + rough_gain(coins) < 0 ? moves.back() : moves.front()).string);
  }

 private:
  std::optional<Line> tabled_move(const Position& position, std::span<const Coins::Move> moves) {
    if (position.size != tabled_size) return std::nullopt;
    const auto best = tabled_gain(table_, position);
    if (!best) return std::nullopt;
    for (const Coins::Move& move : moves) {
      const Line line = position.size.line_at(move.string);
      const Position next = position.play(line);
      const int taken = next.score(position.mover) - position.score(position.mover);
      if (tabled_gain(table_, next) == (taken > 0 ? *best - taken : -*best)) return line;
    }
    return std::nullopt;
  }

  std::string level_;
  std::ifstream table_;
  std::optional<Solver> solver_;  // for the hard level
};

}  // namespace
}  // namespace boxer

ARBITER_PLAYER_CLASS(boxer::Player, "Solves Dots and Boxes endgames (level=easy|medium|hard)")
