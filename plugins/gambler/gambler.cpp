#include <string>

#include <arbiter/blackjack/player.hpp>

#include "strategy.hpp"

namespace gambler {
namespace {

class Player {
 public:
  explicit Player(arbiter::Setup& setup)
      : level_(setup.options.choice("level", {"hard", "medium", "easy"})) {}

  Action choose(const View& view, arbiter::Turn& /*turn*/) const {
    if (level_ == "hard") return best_action(view, view.legal_actions());
    if (level_ == "medium") return best_action(view, {Action::Hit, Action::Stand});
    return view.house.dealer_hits(view.hand().total()) ? Action::Hit : Action::Stand;
  }

 private:
  std::string level_;
};

}  // namespace
}  // namespace gambler

ARBITER_PLAYER_CLASS(gambler::Player,
                     "Works out Blackjack's basic strategy (level=easy|medium|hard)")
