// A search bot with three weights to tune. Its own are poor: it grabs discs.
#include <algorithm>
#include <bit>
#include <limits>

#include <arbiter/reversi/player.hpp>

namespace {

using arbiter::reversi::Position;
using arbiter::reversi::Square;

constexpr double no_bound = std::numeric_limits<double>::infinity();

class ThreeWeights {
 public:
  explicit ThreeWeights(arbiter::Setup& setup)
      : depth_(setup.options.integer("depth", 3, 1, 8)),
        disc_(setup.options.real("disc", 5, -10, 10)),
        corner_(setup.options.integer("corner", 10, 0, 100)),
        mobility_(setup.options.integer("mobility", 0, -10, 20)) {}

  Square choose(const Position& position, arbiter::Turn& /*turn*/) const {
    Square best = *position.legal_moves().begin();
    double alpha = -no_bound;
    for (const Square move : position.legal_moves()) {
      const double value = -search(position.play(move), depth_ - 1, -no_bound, -alpha);
      if (value > alpha) best = move;
      alpha = std::max(alpha, value);
    }
    return best;
  }

 private:
  [[nodiscard]] double evaluate(Position position) const {
    const int corners = std::popcount(position.mine & arbiter::reversi::corners) -
                        std::popcount(position.theirs & arbiter::reversi::corners);
    const int moves = position.legal_moves().size() - position.pass().legal_moves().size();
    return disc_ * position.disc_lead() + corner_ * corners + mobility_ * moves;
  }

  [[nodiscard]] double search(Position position, int depth, double alpha, double beta) const {
    if (position.is_over()) return 1e6 * position.final_lead();
    if (depth == 0) return evaluate(position);
    if (position.must_pass()) return -search(position.pass(), depth, -beta, -alpha);
    for (const Square move : position.legal_moves()) {
      if (alpha < beta)
        alpha = std::max(alpha, -search(position.play(move), depth - 1, -beta, -alpha));
    }
    return alpha;
  }

  int depth_;
  double disc_;
  int corner_;
  int mobility_;
};

}  // namespace

ARBITER_PLAYER_CLASS(ThreeWeights, "Alpha-beta with weights for discs, corners and mobility")
