#include <iostream>
#include <map>
#include <tuple>

#include <gtest/gtest.h>

#include "gambler/strategy.hpp"
#include "sdk/playing.hpp"

namespace gambler {
namespace {

double return_of(Strategy& strategy, const Shoe& shoe, int up, int first, int second) {
  const Total total = Total{}.plus(first).plus(second);
  const double dealer_natural =
      shoe.mean([&](int hole) { return Total{}.plus(up).plus(hole).best() == 21 ? 1 : 0; });
  if (total.best() == 21) return 1.5 * (1 - dealer_natural);
  double best = strategy.best_value(total);
  if (first == second) best = std::max(best, strategy.value(Action::Split, total, 1));
  return best * (1 - dealer_natural) - dealer_natural;
}

TEST(Gambler, BestPlayReturnsThePublishedFigureWithAnInfiniteDeck) {
  const House house{.decks = 0};
  const Shoe shoe(house);
  const double expected = shoe.mean([&](int up) {
    Strategy strategy(house, shoe, up);
    return shoe.mean([&](int first) {
      return shoe.mean([&](int second) { return return_of(strategy, shoe, up, first, second); });
    });
  });
  EXPECT_NEAR(100 * expected, -0.5117, 0.00005);
}

// The return in percent over games of 1,000 rounds, as the referee's rules deal and pay them.
double played_return(int games) {
  std::map<std::tuple<int, int, bool, std::size_t>, std::string> chart;
  const auto choose = [&](const View& view) {
    const Total total = view.hand().total();
    const auto actions = view.legal_actions();
    std::string& move = chart[{view.up_card().value(), total.hard, total.has_ace, actions.size()}];
    if (move.empty()) move = to_string(best_action(view, actions));
    return move;
  };
  arbiter::Random random(1);
  double bets = 0;
  for (int game = 0; game < games; ++game) {
    const auto state =
        arbiter::testing_games::play("blackjack", "", {{"decks", "infinite"}, {"rounds", "1000"}});
    while (state->mover().kind != arbiter::Mover::Nobody) {
      const bool deals = state->mover().kind == arbiter::Mover::Chance;
      state->apply(deals ? state->draw(random) : choose(View::parse(state->view({}))));
    }
    bets += state->outcome().scores[0];
  }
  return bets / games / 10;
}

// One round has a deviation of 1.15 bets, so this allows two standard errors.
TEST(Gambler, DISABLED_MeasuredOverManyRounds) {
  const double percent = played_return(5000);
  std::cout << percent << "% a round\n";
  EXPECT_NEAR(percent, -0.5117, 0.1);
}

}  // namespace
}  // namespace gambler
