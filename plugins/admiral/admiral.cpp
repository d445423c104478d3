#include <string>

#include <arbiter/battleship/player.hpp>

#include "odds.hpp"

namespace admiral {
namespace {

using arbiter::battleship::View;

class Player {
 public:
  explicit Player(arbiter::Setup& setup)
      : level_(setup.options.choice("level", {"hard", "medium", "easy"})) {}

  std::string choose(const View& view, arbiter::Turn& turn) const {
    arbiter::Random& random = turn.random();
    if (view.length_to_place() > 0) {
      return to_string(random_fleet(view.fleet, random).at(view.fleet.size()));
    }
    const Sea& sea = view.target();
    return to_string(aims(sea, random) ? likeliest_square(sea, random)
                                       : random.pick(sea.untried()));
  }

 private:
  // The lower levels hunt blindly, and easy follows up a hit only every other turn.
  bool aims(const Sea& sea, arbiter::Random& random) const {
    if (level_ == "hard") return true;
    return sea.hits.any() && (level_ == "medium" || random.below(2) == 0);
  }

  std::string level_;
};

}  // namespace
}  // namespace admiral

ARBITER_PLAYER_CLASS(admiral::Player,
                     "Shoots at Battleship's likeliest square (level=easy|medium|hard)")
