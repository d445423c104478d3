#include "search.hpp"

#include <algorithm>
#include <climits>

namespace jumper {
namespace {

std::uint64_t key_of(const Position& position) {
  std::uint64_t key = 2 * position.quiet + (position.black_moves ? 1 : 0);
  for (const Squares squares : {position.mine, position.theirs, position.kings}) {
    key = (key * 0x9e3779b97f4a7c15 ^ squares.bits) * 0xbf58476d1ce4e5b9;
    key ^= key >> 32U;
  }
  return key;
}

// The same value for a position `plies` nearer to the end of the game.
int nearer(int value, int plies) {
  if (!is_decided(value)) return value;
  return value > 0 ? value + plies : value - plies;
}

}  // namespace

int Search::find_best(const Position& position, std::vector<Move>& moves, int depth,
                      const Stop& stop) {
  stop_ = &stop;
  stopped_ = false;
  for (int& count : history_) count /= 2;
  int best = -win;
  for (auto move = moves.begin(); move != moves.end(); ++move) {
    const int rank = move == moves.begin() ? 0 : 1;
    const int value = search_move(position.play(*move), depth - 1, 0, best, win, rank);
    if (stopped_) break;
    if (value <= best) continue;
    best = value;
    std::rotate(moves.begin(), move, move + 1);
  }
  return best;
}

// Moves after the first are expected to be worse, and late ones are first tried less deeply.
int Search::search_move(const Position& next, int depth, int ply, int alpha, int beta, int rank) {
  const auto to_depth = [&](int plies, int ceiling) {
    return -search(next, plies, ply + 1, -ceiling, -alpha);
  };
  if (rank == 0) return to_depth(depth, beta);
  if (rank >= 3 && depth >= 3) {
    const int shallow = to_depth(depth - 2, alpha + 1);
    if (shallow <= alpha) return shallow;
  }
  const int value = to_depth(depth, alpha + 1);
  return value > alpha && value < beta ? to_depth(depth, beta) : value;
}

int Search::search(const Position& position, int depth, int ply, int alpha, int beta) {
  if (++nodes_ % 512 == 0 && (*stop_)()) stopped_ = true;
  if (stopped_) return 0;
  if (position.is_lost()) return ply - win;
  if (position.quiet >= arbiter::checkers::quiet_limit) return 0;
  if (ply == max_ply || (depth <= 0 && position.jumpers().empty())) return evaluate(position);

  depth = std::max(depth, 0);
  const std::uint64_t key = key_of(position);
  Entry& entry = table_[key & (table_.size() - 1)];
  const Entry* known = entry.key == key ? &entry : nullptr;
  if (known != nullptr && known->depth >= depth) {
    if (const int low = nearer(known->low, -ply); low >= beta) return low;
    if (const int high = nearer(known->high, -ply); high <= alpha) return high;
  }

  std::vector<Move>& moves = moves_[ply];
  moves.clear();
  position.add_legal_moves(moves);
  order(moves, position, known);
  const int next_depth = moves.size() == 1 ? depth : depth - 1;
  int best = -win;
  const Move* best_move = moves.data();
  for (int rank = 0; rank < std::ssize(moves) && best < beta; ++rank) {
    const int value =
        search_move(position.play(moves[rank]), next_depth, ply, std::max(alpha, best), beta, rank);
    if (value <= best) continue;
    best = value;
    if (value > alpha) best_move = &moves[rank];
  }
  if (stopped_) return 0;

  if (best > alpha) history_of(position, *best_move) += depth;
  entry = {key,
           static_cast<std::int16_t>(best > alpha ? nearer(best, ply) : -win - max_ply),
           static_cast<std::int16_t>(best < beta ? nearer(best, ply) : win + max_ply),
           static_cast<std::int8_t>(depth),
           static_cast<std::uint8_t>(best_move->from().index),
           static_cast<std::uint8_t>(best_move->to().index)};
  return best;
}

void Search::order(std::vector<Move>& moves, const Position& position, const Entry* known) {
  std::ranges::sort(moves, std::greater(), [&](const Move& move) {
    const bool was_best =
        known != nullptr && known->from == move.from().index && known->to == move.to().index;
    return was_best ? INT_MAX : history_of(position, move);
  });
}

int& Search::history_of(const Position& position, const Move& move) {
  return history_[(move.from().index * 35 + move.to().index) * 2 + (position.black_moves ? 1 : 0)];
}

}  // namespace jumper
