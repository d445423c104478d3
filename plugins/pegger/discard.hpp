#pragma once

#include <array>
#include <limits>

#include <arbiter/cribbage/scoring.hpp>
#include <arbiter/cribbage/view.hpp>

namespace pegger {

using arbiter::Card;
using arbiter::CardSet;
using arbiter::cribbage::View;

// The mean over every starter.
inline double expected_hand(CardSet kept, CardSet unseen) {
  double sum = 0;
  for (const Card starter : unseen) sum += arbiter::cribbage::score_hand(kept, starter).total();
  return sum / unseen.size();
}

// The mean over every three cards that may join the two given. A flush is too rare to matter.
inline double expected_crib(Card first, Card second, CardSet unseen) {
  std::array<int, Card::king + 1> left{};
  double nobs = 0;
  for (const Card card : unseen) {
    ++left[card.rank()];
    const Card jack = Card::of(Card::jack, card.suit());
    nobs += first == jack || second == jack ? 1 : 0;
  }
  double sum = 0;
  double ways_in_all = 0;
  for (int a = 1; a <= Card::king; ++a) {
    for (int b = a; b <= Card::king; ++b) {
      for (int c = b; c <= Card::king; ++c) {
        const int like_b = a == b ? 1 : 0;  // how many of the same rank come before it
        const int like_c = b == c ? like_b + 1 : 0;
        const double ways =
            left[a] * (left[b] - like_b) * (left[c] - like_c) / ((like_b + 1.0) * (like_c + 1.0));
        sum +=
            ways * arbiter::cribbage::score_ranks({first.rank(), second.rank(), a, b, c}).total();
        ways_in_all += ways;
      }
    }
  }
  return sum / ways_in_all + nobs / unseen.size();
}

// A card of the pair that `value(kept, first, second)` rates highest, among the pairs that include
// what has already been discarded.
template <typename Value>
Card best_discard(const View& view, const Value& value) {
  const CardSet dealt = view.hand | view.discards;
  Card best;
  double best_value = std::numeric_limits<double>::lowest();
  for (const Card first : view.discards.empty() ? view.hand : view.discards) {
    for (const Card second : view.hand.without(first)) {
      if (view.discards.empty() && second.index < first.index) continue;
      const double found = value(dealt.without(first).without(second), first, second);
      if (found <= best_value) continue;
      best = second;
      best_value = found;
    }
  }
  return best;
}

inline Card discard_for_hand(const View& view) {
  return best_discard(view, [&](CardSet kept, Card /*first*/, Card /*second*/) {
    return expected_hand(kept, view.unseen());
  });
}

inline Card discard_by_expected_value(const View& view) {
  return best_discard(view, [&](CardSet kept, Card first, Card second) {
    const double crib = expected_crib(first, second, view.unseen());
    return expected_hand(kept, view.unseen()) + (view.owns_crib() ? crib : -crib);
  });
}

}  // namespace pegger
