#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <vector>

#include <arbiter/blackjack/view.hpp>

namespace gambler {

using arbiter::Card;
using arbiter::blackjack::Action;
using arbiter::blackjack::House;
using arbiter::blackjack::most_hands;
using arbiter::blackjack::Total;
using arbiter::blackjack::View;

// The chance of drawing each card value, from 1 (an ace) to 10.
class Shoe {
 public:
  // A finite shoe lacks the cards on the table. Later draws are taken not to change it further.
  explicit Shoe(const House& house, std::span<const Card> on_table = {}) {
    for (const Card card : arbiter::full_deck) counts_[card.value()] += std::max(house.decks, 1);
    for (const Card card : on_table) counts_[card.value()] -= house.decks > 0 ? 1 : 0;
  }

  [[nodiscard]] Shoe without(int value) const {
    Shoe rest = *this;
    rest.counts_[value] = 0;
    return rest;
  }

  // The mean of `result(value)` over the next card.
  template <typename Result>
  [[nodiscard]] double mean(const Result& result) const {
    double sum = 0;
    int cards = 0;
    for (int value = 1; value <= 10; ++value) {
      if (counts_[value] <= 0) continue;
      sum += counts_[value] * result(value);
      cards += counts_[value];
    }
    return sum / cards;
  }

 private:
  std::array<int, 11> counts_{};
};

// The return of best play, in bets, against one up card under which there is no blackjack.
class Strategy {
 public:
  Strategy(const House& house, const Shoe& shoe, int up) : house_(house), shoe_(shoe) {
    const Shoe hole = up == 1 ? shoe.without(10) : shoe.without(up == 10 ? 1 : 0);
    for (int total = 0; total <= 21; ++total) {
      Memo memo;
      standing_[total] =
          hole.mean([&](int card) { return against(total, Total{}.plus(up).plus(card), memo); });
    }
  }

  // `hands` is how many the player has now. A split takes `total` to be a pair.
  double value(Action action, Total total, int hands) {
    if (action == Action::Stand) return stand(total);
    if (action == Action::Hit) return hit(total);
    if (action == Action::Split) return split(total.hard / 2, 2, hands + 1);
    return 2 * shoe_.mean([&](int card) { return stand(total.plus(card)); });
  }

  // For two cards that are not split.
  double best_value(Total total) {
    return std::max({stand(total), hit(total), value(Action::Double, total, 1)});
  }

 private:
  using Memo = std::array<std::array<std::optional<double>, 2>, 22>;

  template <typename Compute>
  static double remembered(Memo& memo, Total total, const Compute& compute) {
    std::optional<double>& known = memo[total.hard][total.has_ace ? 1 : 0];
    if (!known) known = compute();
    return *known;
  }

  double against(int player, Total dealer, Memo& memo) const {
    if (!house_.dealer_hits(dealer)) {
      if (dealer.is_bust() || player > dealer.best()) return 1;
      return player == dealer.best() ? 0 : -1;
    }
    return remembered(memo, dealer, [&] {
      return shoe_.mean([&](int card) { return against(player, dealer.plus(card), memo); });
    });
  }

  [[nodiscard]] double stand(Total total) const {
    return total.is_bust() ? -1 : standing_[total.best()];
  }

  double hit(Total total) {
    if (total.is_bust()) return -1;
    return remembered(hitting_, total, [&] {
      return shoe_.mean(
          [&](int card) { return std::max(stand(total.plus(card)), hit(total.plus(card))); });
    });
  }

  // For `waiting` hands that each hold one `card`, out of `hands` in all.
  double split(int card, int waiting, int hands) {
    if (waiting == 0) return 0;
    const double others = split(card, waiting - 1, hands);
    return shoe_.mean([&](int second) {
      const Total total = Total{}.plus(card).plus(second);
      if (card == Card::ace) return stand(total) + others;
      const double kept = best_value(total) + others;
      if (second != card || hands == most_hands) return kept;
      return std::max(kept, split(card, waiting + 1, hands + 1));
    });
  }

  House house_;
  Shoe shoe_;
  std::array<double, 22> standing_{};
  Memo hitting_{};
};

inline Action best_action(const View& view, const std::vector<Action>& actions) {
  std::vector<Card> on_table = view.dealer;
  for (const auto& hand : view.hands) {
    on_table.insert(on_table.end(), hand.cards.begin(), hand.cards.end());
  }
  Strategy strategy(view.house, Shoe(view.house, on_table), view.up_card().value());
  return std::ranges::max(actions, {}, [&](Action action) {
    return strategy.value(action, view.hand().total(), static_cast<int>(view.hands.size()));
  });
}

}  // namespace gambler
