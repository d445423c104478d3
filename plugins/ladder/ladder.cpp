#include <arbiter/reversi/player.hpp>

#include "search.hpp"

namespace ladder {
namespace {

class Player {
 public:
  explicit Player(arbiter::Setup& setup)
      : level_(Level::numbered(setup.options.integer("level", 5, 1, 9))) {}

  Square choose(const Position& position, arbiter::Turn& turn) const {
    return best_move(position, level_, turn.random());
  }

 private:
  Level level_;
};

}  // namespace
}  // namespace ladder

ARBITER_PLAYER_CLASS(ladder::Player, "Nine steps from random to four moves ahead (level=1..9)")
