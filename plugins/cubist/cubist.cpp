#include <string>

#include <arbiter/qubic/player.hpp>

#include "search.hpp"

namespace cubist {
namespace {

class Player {
 public:
  explicit Player(arbiter::Setup& setup)
      : level_(setup.options.choice("level", {"hard", "medium", "easy"})) {}

  Cell choose(const Position& position, arbiter::Turn& turn) const {
    arbiter::Random& random = turn.random();
    if (level_ == "easy") return urgent_move(position).value_or(random.pick(position.empties()));
    if (level_ == "medium") return two_ply_move(position, random);
    Search search([&] { return turn.should_stop(); });
    const Cell move = search.best_move(position, random);
    turn.report(
        {.depth = search.depth(), .nodes = search.nodes(), .score = search.expected_lead()});
    return move;
  }

 private:
  std::string level_;
};

}  // namespace
}  // namespace cubist

ARBITER_PLAYER_CLASS(cubist::Player, "Searches Qubic for forcing wins (level=easy|medium|hard)")
