#include "tournament/textbook_play.hpp"

#include <algorithm>
#include <limits>

#include <fmt/format.h>

#include "games/registry.hpp"

namespace arbiter::tournament {
namespace {

constexpr int max_textbook_depth = 4;
constexpr int max_textbook_nodes = 20'000;  // for one position
constexpr double no_bound = std::numeric_limits<double>::infinity();

}  // namespace

std::string TextbookPlay::name_of(const Choices& choices) {
  // `allowed` gives the moves that a way of playing might choose. A position in which it might
  // choose any move is no evidence for it.
  const auto explains = [&](const auto& allowed) {
    int misses_left = static_cast<int>(choices.moves.size()) / 10;
    int hits = 0;
    for (const auto& [line, move] : choices.moves) {
      const auto legal = position_after(line)->legal_moves();
      const Moves moves = allowed(line, legal);
      if (moves.empty() || moves.size() == legal.size()) continue;
      if (moves.contains(move)) {
        ++hits;
      } else if (--misses_left < 0) {
        return false;
      }
    }
    return hits >= std::max<int>(min_shared_positions, static_cast<int>(choices.moves.size()) / 2);
  };
  if (explains([](const Line&, const auto& legal) { return Moves{legal.front()}; })) {
    return "always choosing the first legal move";
  }
  if (explains([](const Line&, const auto& legal) { return Moves{legal.back()}; })) {
    return "always choosing the last legal move";
  }
  if (rules_.has_chance || rules_.has_secrets || rules_.seats.size() != 2) return {};
  for (int depth = 1; depth <= max_textbook_depth; ++depth) {
    if (explains([&](const Line& line, const auto&) { return best_moves(line, depth); })) {
      return fmt::format("minimax on the score, to depth {}", depth);
    }
  }
  return {};
}

std::unique_ptr<State> TextbookPlay::position_after(const Line& line) const {
  auto state = start_game(rules_, options_);
  for (const std::string& move : line) state->apply(move);
  return state;
}

double TextbookPlay::minimax(Line& line, Seat seat, int depth, double alpha, double beta) {
  const auto state = position_after(line);
  const Mover mover = state->mover();
  if (--nodes_left_ < 0 || depth == 0 || mover.kind == Mover::Nobody) {
    const std::vector<double> scores = state->outcome().scores;
    return scores.at(seat.index) - scores.at(1 - seat.index);
  }
  const bool maximizes = mover.seat == seat;
  for (const std::string& move : state->legal_moves()) {
    line.push_back(move);
    const double value = minimax(line, seat, depth - 1, alpha, beta);
    line.pop_back();
    if (maximizes) {
      alpha = std::max(alpha, value);
    } else {
      beta = std::min(beta, value);
    }
    if (alpha >= beta) break;
  }
  return maximizes ? alpha : beta;
}

const TextbookPlay::Moves& TextbookPlay::best_moves(Line line, int depth) {
  const auto [known, is_new] = best_moves_.try_emplace({line, depth});
  Moves& moves = known->second;
  if (!is_new) return moves;
  const auto state = position_after(line);
  nodes_left_ = max_textbook_nodes;
  double best = -no_bound;
  for (const std::string& move : state->legal_moves()) {
    line.push_back(move);
    // The window lets a move that ties with the best show its true value.
    const double value = minimax(line, state->mover().seat, depth - 1, best - 1, no_bound);
    line.pop_back();
    if (value > best) moves.clear();
    best = std::max(best, value);
    if (value == best) moves.insert(move);
  }
  if (nodes_left_ < 0) moves.clear();
  return moves;
}

}  // namespace arbiter::tournament
