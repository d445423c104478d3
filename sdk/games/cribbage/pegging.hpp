// The play: laying cards in turn, up to 31.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <optional>
#include <span>

#include <arbiter/card.hpp>
#include <arbiter/seat.hpp>

namespace arbiter::cribbage {

inline constexpr int highest_count = 31;

struct PegScore {
  int count = 0;  // for reaching 15 or 31
  int pairs = 0;
  int run = 0;

  [[nodiscard]] constexpr int total() const { return count + pairs + run; }
};

// The cards laid since the count was last at 0. It holds eight at most.
class Pile {
 public:
  static constexpr int most_cards = 8;

  [[nodiscard]] constexpr std::span<const Card> cards() const { return {cards_.data(), size_}; }
  [[nodiscard]] constexpr int count() const { return count_; }

  [[nodiscard]] constexpr bool takes(Card card) const {
    return count_ + card.value() <= highest_count;
  }

  [[nodiscard]] constexpr CardSet playable(CardSet hand) const {
    for (const Card card : hand) hand = takes(card) ? hand : hand.without(card);
    return hand;
  }

  // What laying `card` would score, apart from a point for the go or the last card.
  [[nodiscard]] constexpr PegScore score(Card card) const {
    const int reached = count_ + card.value();
    const int alike = same_rank_on_top(card);
    return {reached == 15 || reached == highest_count ? 2 : 0, alike * (alike + 1), run_with(card)};
  }

  constexpr void lay(Card card) {
    cards_.at(size_++) = card;
    count_ += card.value();
  }

 private:
  [[nodiscard]] constexpr int same_rank_on_top(Card card) const {
    std::size_t below = size_;
    while (below > 0 && cards_[below - 1].rank() == card.rank()) --below;
    return static_cast<int>(size_ - below);
  }

  [[nodiscard]] constexpr int run_with(Card card) const {
    unsigned ranks = 1U << card.rank();
    int longest = 0;
    for (int length = 2; length <= static_cast<int>(size_) + 1; ++length) {
      const unsigned rank = 1U << cards_[size_ + 1 - length].rank();
      if ((ranks & rank) != 0) break;
      ranks |= rank;
      if (length >= 3 && ranks >> std::countr_zero(ranks) == (1U << length) - 1) longest = length;
    }
    return longest;
  }

  std::array<Card, most_cards> cards_{};
  std::size_t size_ = 0;
  int count_ = 0;
};

// The play with both hands known. Copy it freely in a search.
struct Pegging {
  std::array<CardSet, 2> hands{};
  Seat mover{};
  Pile pile{};
  std::optional<Seat> said_go{};  // on this pile

  struct Step {
    PegScore laid{};           // for whoever laid the card
    std::optional<Seat> go{};  // who gets a point for the go or the last card
  };

  [[nodiscard]] constexpr bool is_over() const { return (hands[0] | hands[1]).empty(); }

  // Empty if the mover must say go.
  [[nodiscard]] constexpr CardSet legal_cards() const { return pile.playable(hands[mover.index]); }

  // Lays a legal card, or says go if there is none.
  constexpr Step play(std::optional<Card> card) {
    const Seat seat = mover;
    const Seat opponent{1 - seat.index};
    Step step;
    if (card) {
      step.laid = pile.score(*card);
      pile.lay(*card);
      hands[seat.index] = hands[seat.index].without(*card);
    } else {
      said_go = seat;
    }
    const Seat layer = card ? seat : opponent;
    const Seat follower{1 - layer.index};
    if (pile.count() < highest_count) {
      const bool follows = said_go != follower && !hands[follower.index].empty();
      mover = follows ? follower : layer;
      if (follows || !legal_cards().empty()) return step;
      step.go = layer;
    }
    pile = {};
    said_go.reset();
    mover = hands[follower.index].empty() ? layer : follower;
    return step;
  }
};

}  // namespace arbiter::cribbage
