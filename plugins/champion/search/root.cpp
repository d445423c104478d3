#include "champion/search/root.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

namespace arbiter::champion {
namespace {

// A pruned search to the end costs little more than one that stops this many moves short of it.
constexpr int endgame_leap = 10;

// With no limit on time no move is needed early, so the midgame iterations stop sooner.
constexpr int untimed_endgame_leap = 15;

// A smaller endgame is solved sooner without pruned searches to prepare the way.
constexpr int min_pruned_empties = 18;

Score nearest_final_score(Score score) {
  return static_cast<Score>(std::lround(score / (2.0 * disc))) * 2 * disc;
}

}  // namespace

Root::Root(Board board, const Kernel& kernel, Worker& worker, const Team& team)
    : board_(board), kernel_(kernel), worker_(worker), team_(team) {
  Bitboard legal = kernel.moves(board);
  moves_.reserve(count(legal));
  do {
    const int square = legal != 0 ? pop_square(legal) : no_square;
    moves_.push_back({-worker.search(kernel.play(board, square), {}, {}).score, square});
  } while (legal != 0);
  std::ranges::stable_sort(moves_, std::greater{}, &Choice::score);
}

Score Root::search_move(int square, Window window, Reach reach) {
  const Reach rest = square == no_square ? reach : reach.below();
  return -worker_.search(kernel_.play(board_, square), window.negated(), rest).score;
}

Score Root::search_moves(Window window, Reach reach) {
  Score best = -infinite_score;
  for (auto move = moves_.begin(); move != moves_.end() && best < window.beta; ++move) {
    const Score alpha = std::max(window.alpha, best);
    const bool is_first = move == moves_.begin();
    Score score = search_move(move->square, {alpha, is_first ? window.beta : alpha + 1}, reach);
    if (team_.is_stopped()) break;
    if (score > alpha) {
      move->score = score;
      std::rotate(moves_.begin(), move, move + 1);
      if (!is_first && score < window.beta) {
        score = search_move(moves_.front().square, {alpha, window.beta}, reach);
        if (team_.is_stopped()) break;
        // Pruning can make the second search contradict the first.
        moves_.front().score = std::max(score, alpha);
        if (score <= alpha) std::swap(moves_[0], moves_[1]);
      }
    }
    best = std::max(best, score);
  }
  return best;
}

template <class Search>
Score Root::aspire(Score guess, Reach reach, Search search) {
  const bool to_end = reach.depth == board_.empties();
  for (Score margin = to_end ? disc : disc * 3 / 2;; margin += to_end ? disc / 2 : margin) {
    if (to_end) guess = nearest_final_score(guess);
    const Window window{std::max(guess - margin, -infinite_score),
                        std::min(guess + margin, infinite_score)};
    guess = search(window);
    if (team_.is_stopped() || (guess > window.alpha && guess < window.beta)) return guess;
  }
}

void Root::find_best(Reach reach) {
  aspire(moves_.front().score, reach, [&](Window window) { return search_moves(window, reach); });
}

void Root::score_all(Reach reach) {
  std::vector<Choice> scored = moves_;
  for (Choice& move : scored) {
    move.score = aspire(move.score, reach,
                        [&](Window window) { return search_move(move.square, window, reach); });
    if (team_.is_stopped()) return;
  }
  std::ranges::stable_sort(scored, std::greater{}, &Choice::score);
  moves_ = std::move(scored);
}

std::vector<Reach> plan_iterations(int empties, int depth, bool is_timed) {
  const bool solving = depth >= empties;
  const int last = solving ? empties - (is_timed ? endgame_leap : untimed_endgame_leap) : depth;
  std::vector<Reach> plan;
  for (int step = last; step > 0; step -= step > 10 ? 1 : 2) plan.push_back({step, 0});
  std::ranges::reverse(plan);
  if (!solving) {
    // Bold pruning pays by reaching deeper, which the last search is not allowed to do.
    if (!plan.empty()) plan.back().caution = 1;
    return plan;
  }
  for (int caution = 0; caution < full_caution; ++caution) {
    if (empties >= min_pruned_empties + 3 * caution) plan.push_back({empties, caution});
  }
  plan.push_back({empties, full_caution});
  return plan;
}

}  // namespace arbiter::champion
