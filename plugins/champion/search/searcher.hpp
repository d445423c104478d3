#pragma once

#include <algorithm>
#include <array>
#include <limits>
#include <optional>
#include <span>
#include <thread>
#include <utility>

#include "champion/kernels/target.hpp"
#include "champion/search/node.hpp"
#include "champion/search/solver.hpp"
#include "champion/search/tuning.hpp"
#include "champion/search/worker.hpp"

namespace arbiter::champion {

CHAMPION_BEGIN_TARGET(CHAMPION_SEARCH_TARGET)

// Principal-variation search, for the midgame and for the endgame down to where `Solver` begins.
template <class Ops>
class alignas(64) Searcher final : public Worker {
 public:
  explicit Searcher(Shared& shared) : shared_(shared) {}

  Choice search(Board board, Window window, Reach reach) override {
    keeps_time_ = true;
    const Node node = make_node(board, no_square);
    if (window.alpha + 1 == window.beta) return {scout(node, window.alpha, reach)};
    return principal(node, window, reach);
  }

  void help() override {
    while (!shared_.team.is_stopped()) help_within(nullptr);
  }

  void clear() override {
    solver_.clear();
    killers_ = {};
  }

  [[nodiscard]] std::uint64_t nodes() const override { return nodes_ + solver_.nodes(); }

 private:
  static constexpr std::uint64_t nodes_per_clock_reading = 1024;

  // A position as the network reads it.
  struct Sight {
    Features features;
    Outlook outlook;
    int square;
  };

  [[gnu::always_inline]] static void look(Board board, int square, Sight& sight) {
    sight.outlook = {board, Ops::moves(board), Ops::moves(board.passed())};
    sight.features = Ops::features(sight.outlook);
    sight.square = square;
  }

  [[gnu::always_inline]] Node make_node(const Sight& sight) {
    ++nodes_;
    const auto& [board, moves, threats] = sight.outlook;
    const Score estimate = (moves | threats) == 0
                               ? board.final_discs() * disc
                               : Ops::evaluate(shared_.network, sight.outlook, sight.features);
    return {board, moves, estimate, sight.square, 0};
  }

  Node make_node(Board board, int square) {
    Sight sight;
    look(board, square, sight);
    return make_node(sight);
  }

  Node child_of(Board board, int square) {
    return make_node(board.after(square, Ops::flips(board, square)), square);
  }

  Node after_pass(const Node& node) { return make_node(node.board.passed(), no_square); }

  static bool is_over(const Node& node) {
    return node.moves == 0 && Ops::moves(node.board.passed()) == 0;
  }

  // Searches with an open window.
  Choice principal(const Node& node, Window window, Reach reach) {
    if (reach.depth == 0 || is_over(node)) return {node.estimate};
    if (node.moves == 0) return {-principal(after_pass(node), window.negated(), reach).score};
    Children children;
    expand(node.board, node.moves, false, children);
    rank(node.board, children.all(), window.alpha, reach);
    const auto known = shared_.table.find(node.board);
    for (Node& child : children.all()) {
      if (known && child.square == known->square) child.priority = std::numeric_limits<int>::max();
    }
    Choice best;
    for (auto left = children.all(); !left.empty() && best.score < window.beta;
         left = left.subspan(1)) {
      const Node& child = bring_best_forward(left);
      const Score alpha = std::max(window.alpha, best.score);
      const bool is_first = best.square == no_square;
      Score score = is_first ? 0 : -scout(child, -alpha - 1, reach.below());
      if (is_first || (score > alpha && score < window.beta)) {
        score = -principal(child, {-window.beta, -alpha}, reach.below()).score;
      }
      if (poll()) return {alpha};
      best.consider({score, child.square});
    }
    if (!is_abandoned()) shared_.table.store(node.board, reach, window, best);
    return best;
  }

  // Finds out only whether the score is above `alpha`.
  Score scout(const Node& node, Score alpha, Reach reach) {
    if (reach.depth == 0) return node.estimate;
    const int empties = node.board.empties();
    const bool to_end = reach.depth == empties;
    if (to_end && empties <= solver_empties && empties >= Solver<Ops>::min_empties) {
      return solve(node, alpha);
    }
    if (node.moves == 0) {
      return is_over(node) ? node.estimate : -scout(after_pass(node), -alpha - 1, reach);
    }
    if (const auto score = cut_by_estimate(node, alpha, reach)) return *score;
    if (reach.depth == 1) return last_ply(node, alpha);
    if (to_end) {
      if (const auto bound = solver_.stability_cut(node.board, whole_discs(alpha))) {
        return *bound * disc;
      }
    }
    return scout_with_table(node, alpha, reach);
  }

  // The solver never prunes, so what it finds in a pruned search serves the exact one too.
  Score solve(const Node& node, Score alpha) {
    const Reach exact{node.board.empties(), full_caution};
    const bool is_shared = exact.depth == solver_empties;
    if (poll()) return alpha;
    if (const auto known = is_shared ? shared_.table.find(node.board) : std::nullopt) {
      if (const auto score = known->settle(alpha, exact)) return *score;
    }
    const Score score = solver_.solve(node.board, node.moves, whole_discs(alpha)) * disc;
    if (is_shared) shared_.table.store(node.board, exact, {alpha, alpha + 1}, {score});
    return score;
  }

  Score scout_with_table(const Node& node, Score alpha, Reach reach) {
    if (poll()) return alpha;
    auto known = shared_.table.find(node.board);
    if (known) {
      if (const auto score = known->settle(alpha, reach)) return *score;
    }
    if (const auto score = cut_by_probe(node, alpha, reach)) return *score;

    Choice best;
    Bitboard moves = node.moves;
    if (known && known->square != no_square && (moves & bit(known->square)) != 0) {
      moves ^= bit(known->square);
      best = try_child(child_of(node.board, known->square), alpha, reach);
    }
    if (best.score <= alpha && moves != 0) {
      best = try_moves(node.board, moves, alpha, reach, best);
    }
    if (!is_abandoned()) shared_.table.store(node.board, reach, {alpha, alpha + 1}, best);
    return best.score;
  }

  Choice try_child(const Node& child, Score alpha, Reach reach) {
    return {-scout(child, -alpha - 1, reach.below()), child.square};
  }

  Choice try_late_child(const Node& child, Score alpha, Reach reach) {
    const bool is_midgame = reach.depth <= child.board.empties();
    if (is_midgame && reach.caution == 0 && reach.depth >= reduced_from_depth &&
        -child.estimate < alpha) {
      const Choice reduced = try_child(child, alpha, {reach.depth - reduction, 0});
      if (reduced.score <= alpha) return reduced;
    }
    return try_child(child, alpha, reach);
  }

  Choice try_moves(Board board, Bitboard moves, Score alpha, Reach reach, Choice best) {
    Children children;
    const Tuning tuning = Tuning::of(board, reach);
    expand(board, moves, reach.depth >= tuning.prefetch_depth, children);
    if (reach.depth >= tuning.transposition_depth) {
      if (const auto known = cut_by_transposition(children.all(), alpha, reach)) return *known;
    }
    rank(board, children.all(), alpha, reach);
    const bool may_split = shared_.parallel && reach.depth >= tuning.split_depth;
    for (auto left = children.all(); !left.empty() && best.score <= alpha; left = left.subspan(1)) {
      if (may_split && best.square != no_square && left.size() > 1) {
        return split(left, alpha, reach, best);
      }
      const bool is_late = left.size() < children.all().size();
      const Node& child = bring_best_forward(left);
      best.consider(is_late ? try_late_child(child, alpha, reach) : try_child(child, alpha, reach));
    }
    return best;
  }

  // Tries first the move that last refuted a position this far into the game.
  Score last_ply(const Node& node, Score alpha) {
    Bitboard& killer = killers_[node.board.empties()];
    Score best = -infinite_score;
    for (Bitboard left = node.moves; left != 0;) {
      Bitboard preferred = (left & ~x_squares) != 0 ? left & ~x_squares : left;
      preferred = (left & corners) != 0 ? left & corners : preferred;
      const int square = first_square((left & killer) != 0 ? killer : preferred);
      left ^= bit(square);
      best = std::max(best, -child_of(node.board, square).estimate);
      if (best > alpha) {
        killer = bit(square);
        break;
      }
    }
    return best;
  }

  // Rounds down, which division does only for a positive number.
  static int whole_discs(Score score) { return (score + 2 * max_score) / disc - 2 * square_count; }

  [[nodiscard]] std::optional<Score> cut_by_estimate(const Node& node, Score alpha,
                                                     Reach reach) const {
    if (reach.caution == full_caution) return std::nullopt;
    const Score margin = shared_.probcut.margins(node.board.empties(), reach).estimate;
    if (node.estimate - margin > alpha) return alpha + 1;
    if (node.estimate + margin <= alpha) return alpha;
    return std::nullopt;
  }

  std::optional<Score> cut_by_probe(const Node& node, Score alpha, Reach reach) {
    const Reach probe{ProbCut::probe_depth(reach.depth), 0};
    if (reach.caution == full_caution || probe.depth == 0) return std::nullopt;
    const Score margin = shared_.probcut.margins(node.board.empties(), reach).probe;
    if (const Score high = alpha + margin; node.estimate + probe_hope > high && high < max_score) {
      if (scout(node, high, probe) > high) return alpha + 1;
    }
    if (const Score low = alpha - margin; node.estimate - probe_hope <= low && low > -max_score) {
      if (scout(node, low, probe) <= low) return alpha;
    }
    return std::nullopt;
  }

  // Looks for a child that the table already knows to be good enough.
  [[nodiscard]] std::optional<Choice> cut_by_transposition(std::span<const Node> children,
                                                           Score alpha, Reach reach) const {
    for (const Node& child : children) {
      const auto known = shared_.table.find(child.board);
      if (known && known->reach().covers(reach.below()) && -known->upper > alpha) {
        return Choice{-known->upper, child.square};
      }
    }
    return std::nullopt;
  }

  // Several children are looked at before any is scored, so that the network need not wait.
  void expand(Board board, Bitboard moves, bool prefetch, Children& children) {
    std::array<Sight, 8> sights;
    while (moves != 0) {
      std::size_t seen = 0;
      for (; seen < sights.size() && moves != 0; ++seen) {
        const int square = pop_square(moves);
        look(board.after(square, Ops::flips(board, square)), square, sights[seen]);
        if (prefetch) shared_.table.prefetch(sights[seen].outlook.board);
      }
      for (std::size_t i = 0; i < seen; ++i) children.add(make_node(sights[i]));
    }
  }

  // The best move to try is the one that proves most for the least work: it scores well, and
  // leaves few replies.
  void rank(Board board, std::span<Node> children, Score alpha, Reach reach) {
    const int depth = children.size() > 1 ? ordering_depth(board, reach) : 0;
    const Window window = ordering_window(alpha);
    const Score reply_cost = Tuning::of(board, reach).reply_cost;
    for (Node& child : children) {
      Score score = -child.estimate;
      if (depth > 0 && score > window.alpha) {
        score = -principal(child, window.negated(), {depth, 0}).score;
      }
      child.priority = ordering_worth(score, alpha) - reply_cost * count(child.moves);
    }
  }

  Choice split(std::span<Node> children, Score alpha, Reach reach, Choice best) {
    for (auto left = children; !left.empty(); left = left.subspan(1)) bring_best_forward(left);
    Split split{split_, children, alpha, reach, best};
    shared_.team.offer(split);
    work_on(split);
    shared_.team.withdraw(split);
    while (split.helpers > 0) {
      read_clock();
      help_within(&split);
    }
    return split.best;
  }

  void work_on(Split& split) {
    const Split* outer = std::exchange(split_, &split);
    while (const Node* child = split.take()) {
      const Choice choice = try_late_child(*child, split.alpha, split.reach);
      if (is_abandoned()) break;
      split.report(choice);
    }
    split_ = outer;
  }

  void help_within(const Split* within) {
    if (Split* split = shared_.team.join(within)) {
      work_on(*split);
      --split->helpers;
    } else {
      std::this_thread::yield();
    }
  }

  // Whether the present work is no longer wanted. From then on scores mean nothing.
  [[nodiscard]] bool is_abandoned() const {
    for (const Split* split = split_; split != nullptr; split = split->parent) {
      if (split->is_cut_off()) return true;
    }
    return shared_.team.is_stopped();
  }

  bool poll() {
    if (nodes() >= next_clock_reading_) read_clock();
    return is_abandoned();
  }

  void read_clock() {
    next_clock_reading_ = nodes() + nodes_per_clock_reading;
    if (keeps_time_ && !shared_.team.is_stopped() && shared_.is_out_of_time()) shared_.team.stop();
  }

  Shared& shared_;
  Solver<Ops> solver_;
  const Split* split_ = nullptr;
  std::array<Bitboard, square_count> killers_{};
  std::uint64_t nodes_ = 0;
  std::uint64_t next_clock_reading_ = 0;
  bool keeps_time_ = false;
};

CHAMPION_END_TARGET

}  // namespace arbiter::champion
