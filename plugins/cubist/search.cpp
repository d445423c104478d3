#include "search.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace cubist {
namespace {

using arbiter::qubic::lines;

constexpr int won = 1'000'000;
constexpr int deepest = 6;
// How many moves that do not lose are tried, at the root and below it.
constexpr int root_width = 16;
constexpr int beam_width = 8;

// What an open line is worth, by its number of marks.
using Weights = std::array<int, 5>;
constexpr Weights plain_weights{1, 4, 16, 24, won};
constexpr Weights search_weights{1, 4, 30, 24, won};  // twos are what forcing wins are made of
constexpr Weights extending_weights{1, 4};            // a three that is simply blocked is wasted

const auto lines_through = [] {
  std::array<std::vector<Cells>, 64> through;
  for (const Cells line : lines) {
    for (const Cell cell : line) through[cell.index].push_back(line);
  }
  return through;
}();

// Quicker than a population count where the processor has none.
constexpr int few(Cells cells) {
  int count = 0;
  for (std::uint64_t bits = cells.bits; bits != 0; bits &= bits - 1) ++count;
  return count;
}

// What a line is worth to one side, which is nothing once the other is on it.
int worth(Cells line, Cells marks, Cells blockers, const Weights& by_marks) {
  return (line & blockers).empty() ? by_marks[few(line & marks)] : 0;
}

int score(Position position, const Weights& weights) {
  int sum = 0;
  for (const Cells line : lines) {
    sum += worth(line, position.mine, position.theirs, weights) -
           worth(line, position.theirs, position.mine, weights);
  }
  return sum;
}

// Most promising first. Moves of equal promise keep their order.
void sort_moves(Position position, std::vector<Cell>& moves) {
  std::array<int, 64> promise{};
  for (const Cell move : moves) {
    for (const Cells line : lines_through[move.index]) {
      promise[move.index] += worth(line, position.mine, position.theirs, extending_weights) +
                             worth(line, position.theirs, position.mine, plain_weights);
    }
  }
  std::ranges::stable_sort(moves, std::greater{}, [&](Cell move) { return promise[move.index]; });
}

std::vector<Cell> moves_of(Position position) { return {position.empties().begin(), Cells::end()}; }

// The cells on which the opponent wins next, thanks to its mark on `last`.
Cells threats_through(Position position, Cell last) {
  Cells threats;
  for (const Cells line : lines_through[last.index]) {
    if (few(line - position.theirs) == 1) threats = threats | (line & position.empties());
  }
  return threats;
}

std::uint64_t hash_of(Position position) {
  const auto mix = [](std::uint64_t bits) { return (bits ^ bits >> 29U) * 0x9e3779b97f4a7c15; };
  return mix(mix(mix(position.mine.bits)) + position.theirs.bits);
}

}  // namespace

std::optional<Cell> urgent_move(Position position) {
  for (const Cells cells : {position.winning_moves(), position.swapped().winning_moves()}) {
    if (!cells.empty()) return *cells.begin();
  }
  return std::nullopt;
}

Cell two_ply_move(Position position, arbiter::Random& random) {
  if (const auto move = urgent_move(position)) return *move;
  std::vector<Cell> moves = moves_of(position);
  random.shuffle(moves);
  Cell best = moves.front();
  int best_value = -won;
  for (const Cell move : moves) {
    const Position next = position.play(move);
    int worst = won;
    for (const Cell reply : next.empties()) {
      const Position after = next.play(reply);
      worst = std::min(worst, after.winning_moves().empty() ? score(after, plain_weights) : won);
      if (worst <= best_value) break;
    }
    if (worst <= best_value) continue;
    best = move;
    best_value = worst;
  }
  return best;
}

Search::Search(std::function<bool()> should_stop)
    : should_stop_(std::move(should_stop)), no_forcing_win_(1U << 14U) {}

Cell Search::best_move(Position position, arbiter::Random& random) {
  if (const auto move = urgent_move(position)) return *move;
  if (const auto move = forcing_win(position)) {
    best_score_ = won;
    return *move;
  }
  std::vector<Cell> moves = moves_of(position);
  random.shuffle(moves);
  sort_moves(position, moves);
  for (int depth = 0; depth < deepest && moves.size() > 1; ++depth) {
    if (!deepen(position, depth, moves)) break;
  }
  return moves.front();
}

std::optional<double> Search::expected_lead() const {
  constexpr double clear_advantage = 200;
  if (!best_score_) return std::nullopt;
  return std::tanh(*best_score_ / clear_advantage);
}

// Brings the best move to the front and drops those that lose, unless all do: then the order stays,
// as the loss is the hardest to see after the first. False if there is no more to learn.
bool Search::deepen(Position position, int depth, std::vector<Cell>& moves) {
  int best = -won;
  std::vector<Cell> kept;
  for (const Cell move : moves) {
    const int found = -value(position.play(move), depth, -won, -best);
    if (stopped_) break;
    if (found > -won) kept.insert(found > best ? kept.begin() : kept.end(), move);
    best = std::max(best, found);
    if (best == won || (depth > 0 && kept.size() == root_width)) break;
  }
  if (!kept.empty()) moves = kept;
  if (!stopped_) {
    depth_ = depth + 1;
    best_score_ = best;
  }
  return !stopped_ && best > -won && best < won;
}

int Search::value(Position position, int depth, int alpha, int beta) {
  if (position.empties().empty() || is_stopped()) return 0;
  const Cells threats = position.swapped().winning_moves();
  if (few(threats) > 1) return -won;
  if (!threats.empty()) return -value(position.play(*threats.begin()), depth, -beta, -alpha);
  if (forcing_win(position)) return won;
  if (depth == 0) return score(position, search_weights);
  std::vector<Cell> moves = moves_of(position);
  sort_moves(position, moves);
  int best = -won;
  int tried = 0;
  for (const Cell move : moves) {
    best = std::max(best, -value(position.play(move), depth - 1, -beta, -std::max(alpha, best)));
    if (best >= beta || (++tried >= beam_width && best > -won)) break;
  }
  return best;
}

std::optional<Cell> Search::forcing_win(Position position, Cells must_block) {
  const std::uint64_t hash = hash_of(position);
  std::uint64_t& slot = no_forcing_win_[hash >> 50U];
  if (few(must_block) > 1 || slot == hash || is_stopped()) return std::nullopt;

  const Cells allowed = must_block.empty() ? position.empties() : must_block;
  Cells threes;
  for (const Cells line : lines) {
    if (!(line & position.theirs).empty() || few(line & position.mine) != 2) continue;
    const Cells forks = line & allowed & threes;
    if (!forks.empty()) return *forks.begin();
    threes = threes | (line & allowed);
  }
  for (const Cell move : threes) {
    const Position threatened = position.play(move);
    const Cell block = *threats_through(threatened, move).begin();
    const Position next = threatened.play(block);
    if (forcing_win(next, threats_through(next, block))) return move;
  }
  if (!stopped_) slot = hash;
  return std::nullopt;
}

bool Search::is_stopped() {
  if (++nodes_ % 128 == 0 && should_stop_()) stopped_ = true;
  return stopped_;
}

}  // namespace cubist
