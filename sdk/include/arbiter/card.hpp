#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <arbiter/bit_set.hpp>
#include <arbiter/text.hpp>

namespace arbiter {

// One of the 52 playing cards, ordered by rank.
struct Card {
  static constexpr std::string_view rank_letters = "A23456789TJQK";
  static constexpr std::string_view suit_letters = "CDHS";
  static constexpr int ace = 1;
  static constexpr int jack = 11;
  static constexpr int king = 13;

  int index = 0;

  static constexpr Card of(int rank, int suit) { return {(rank - 1) * 4 + suit}; }

  // "TH", "th" or "10h".
  static std::optional<Card> parse(std::string_view text) {
    std::string face = upper_case(text);
    if (face.starts_with("10")) face.replace(0, 2, 1, 'T');
    if (face.size() != 2) return std::nullopt;
    const auto rank = rank_letters.find(face[0]);
    const auto suit = suit_letters.find(face[1]);
    if (rank == std::string_view::npos || suit == std::string_view::npos) return std::nullopt;
    return of(static_cast<int>(rank) + 1, static_cast<int>(suit));
  }

  [[nodiscard]] constexpr int rank() const { return index / 4 + 1; }  // from ace to king
  [[nodiscard]] constexpr int suit() const { return index % 4; }
  [[nodiscard]] constexpr int value() const { return std::min(rank(), 10); }  // an ace is 1

  friend constexpr bool operator==(Card, Card) = default;
};

inline std::string to_string(Card card) {
  return {Card::rank_letters[card.rank() - 1], Card::suit_letters[card.suit()]};
}

using CardSet = BitSet<Card>;

inline constexpr CardSet full_deck{(std::uint64_t{1} << 52U) - 1};

}  // namespace arbiter
