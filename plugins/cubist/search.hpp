#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include <arbiter/qubic/position.hpp>
#include <arbiter/random.hpp>

namespace cubist {

using arbiter::qubic::Cell;
using arbiter::qubic::Cells;
using arbiter::qubic::Position;

// A move that wins at once, or else one that stops the opponent from doing so.
std::optional<Cell> urgent_move(Position position);

// Plain minimax over one move of each side, scored by the lines that are still open.
Cell two_ply_move(Position position, arbiter::Random& random);

// Alpha-beta in which every position is also searched for a forcing win: a sequence of threes,
// each of which must be blocked, that ends in two at once.
class Search {
 public:
  explicit Search(std::function<bool()> should_stop);

  Cell best_move(Position position, arbiter::Random& random);

  // Of that search.
  [[nodiscard]] int depth() const { return depth_; }
  [[nodiscard]] std::uint64_t nodes() const { return nodes_; }
  // In the game's points: 1 for a forced win, -1 for a forced loss, and between them an estimate.
  // It is unset after an obvious move.
  [[nodiscard]] std::optional<double> expected_lead() const;

  // The first move of a forcing win. The mover has no three, and the opponent has none but those
  // that `must_block` completes.
  std::optional<Cell> forcing_win(Position position, Cells must_block = {});

 private:
  bool is_stopped();
  int value(Position position, int depth, int alpha, int beta);
  bool deepen(Position position, int depth, std::vector<Cell>& moves);

  std::function<bool()> should_stop_;
  std::vector<std::uint64_t> no_forcing_win_;  // hashes of positions
  std::uint64_t nodes_ = 0;
  int depth_ = 0;
  std::optional<int> best_score_;
  bool stopped_ = false;
};

}  // namespace cubist
