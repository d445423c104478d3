#include <algorithm>
#include <string>
#include <vector>

#include <arbiter/blackjack/player.hpp>

#include "strategy.hpp"

namespace gambler {
namespace {

using arbiter::blackjack::View;

Action best_action(const View& view, const std::vector<Action>& actions) {
  std::vector<Card> on_table = view.dealer;
  for (const auto& hand : view.hands) {
    on_table.insert(on_table.end(), hand.cards.begin(), hand.cards.end());
  }
  Strategy strategy(view.house, Shoe(view.house, on_table), view.up_card().value());
  return std::ranges::max(actions, {}, [&](Action action) {
    return strategy.value(action, view.hand().total(), static_cast<int>(view.hands.size()));
  });
}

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
