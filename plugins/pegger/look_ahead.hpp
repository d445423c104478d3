#pragma once

#include <algorithm>
#include <array>
#include <limits>
#include <optional>

#include <arbiter/cribbage/view.hpp>
#include <arbiter/random.hpp>

namespace pegger {

using arbiter::Card;
using arbiter::CardSet;
using arbiter::Seat;
using arbiter::cribbage::Pegging;
using arbiter::cribbage::View;

inline constexpr int game_value = 30;  // of pegging out, in points

// How far ahead the mover gets in the rest of the play by laying `card`, with both hands known.
inline int peg_lead(Pegging pegging, std::array<int, 2> scores, std::optional<Card> card) {
  const Seat seat = pegging.mover;
  const Pegging::Step step = pegging.play(card);
  const Seat scorer = step.go.value_or(seat);
  const int points = step.laid.total() + (step.go ? 1 : 0);
  const int sign = scorer == seat ? 1 : -1;
  scores[scorer.index] += points;
  if (scores[scorer.index] >= arbiter::cribbage::winning_score) return sign * game_value;
  if (pegging.is_over()) return sign * points;

  const CardSet replies = pegging.legal_cards();
  int rest =
      replies.empty() ? peg_lead(pegging, scores, std::nullopt) : std::numeric_limits<int>::min();
  for (const Card reply : replies) rest = std::max(rest, peg_lead(pegging, scores, reply));
  return sign * points + (pegging.mover == seat ? rest : -rest);
}

// The play with a hand for the opponent that fits what it has shown, a go included.
inline Pegging imagine(const View& view, arbiter::Random& random) {
  const Seat me = view.seat.value_or(Seat{});
  const int opponent = 1 - me.index;
  Pegging pegging{.mover = me, .pile = view.pile, .said_go = view.said_go};
  pegging.hands[me.index] = view.hand;
  CardSet pool = view.unseen();
  if (view.said_go) pool = pool - view.pile.playable(pool);
  for (int held = view.played[opponent].size(); held < 4 && !pool.empty(); ++held) {
    const Card card = random.pick(pool);
    pool = pool.without(card);
    pegging.hands[opponent] = pegging.hands[opponent].with(card);
  }
  return pegging;
}

// The card that does best over many imagined hands.
template <typename ShouldStop>
Card lay_with_look_ahead(const View& view, arbiter::Random& random, const ShouldStop& should_stop) {
  constexpr int imagined_hands = 100;
  const CardSet legal = view.legal_cards();
  if (legal.size() == 1) return *legal.begin();
  std::array<int, arbiter::full_deck.size()> lead{};
  for (int tried = 0; tried < imagined_hands; ++tried) {
    const Pegging pegging = imagine(view, random);
    for (const Card card : legal) lead[card.index] += peg_lead(pegging, view.scores, card);
    if (should_stop()) break;
  }
  return std::ranges::max(legal, {}, [&](Card card) { return lead[card.index]; });
}

}  // namespace pegger
