#include <gtest/gtest.h>

#include "gambler/strategy.hpp"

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

}  // namespace
}  // namespace gambler
