// The show: what a hand or a crib scores with the starter.
#pragma once

#include <algorithm>
#include <array>

#include <arbiter/card.hpp>

namespace arbiter::cribbage {

struct HandScore {
  int fifteens = 0;
  int pairs = 0;
  int runs = 0;
  int flush = 0;
  int nobs = 0;

  [[nodiscard]] constexpr int total() const { return fifteens + pairs + runs + flush + nobs; }
};

// The part of the score in which suits play no part.
constexpr HandScore score_ranks(const std::array<int, 5>& ranks) {
  HandScore score;
  std::array<int, Card::king + 2> held{};
  std::array<int, 16> ways_to_sum{1};
  for (const int rank : ranks) {
    score.pairs += 2 * held[rank]++;
    const int value = std::min(rank, 10);
    for (int sum = 15; sum >= value; --sum) ways_to_sum[sum] += ways_to_sum[sum - value];
  }
  score.fifteens = 2 * ways_to_sum[15];
  int length = 0;
  int copies = 1;
  for (const int count : held) {
    if (count == 0 && length >= 3) score.runs = length * copies;
    length = count == 0 ? 0 : length + 1;
    copies = count == 0 ? 1 : copies * count;
  }
  return score;
}

enum class Show { Hand, Crib };

// `hand` has four cards. A crib's flush counts only if the starter shares its suit.
constexpr HandScore score_hand(CardSet hand, Card starter, Show show = Show::Hand) {
  std::array<int, 5> ranks{starter.rank()};
  int count = 1;
  int of_one_suit = 0;
  const int suit = (*hand.begin()).suit();
  for (const Card card : hand) {
    ranks.at(count++) = card.rank();
    of_one_suit += card.suit() == suit ? 1 : 0;
  }
  HandScore score = score_ranks(ranks);
  if (of_one_suit == 4 && show == Show::Hand) score.flush = 4;
  if (of_one_suit == 4 && starter.suit() == suit) score.flush = 5;
  if (hand.contains(Card::of(Card::jack, starter.suit()))) score.nobs = 1;
  return score;
}

}  // namespace arbiter::cribbage
