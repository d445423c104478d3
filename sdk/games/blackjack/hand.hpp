#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <arbiter/card.hpp>
#include <arbiter/fields.hpp>

namespace arbiter::blackjack {

enum class Action { Hit, Stand, Double, Split };

inline std::string to_string(Action action) {
  constexpr std::array<std::string_view, 4> names{"hit", "stand", "double", "split"};
  return std::string(names.at(static_cast<int>(action)));
}

// All that matters of a hand's cards. Copy it freely in a search.
struct Total {
  int hard = 0;  // with every ace as 1
  bool has_ace = false;

  static constexpr Total of(std::span<const Card> cards) {
    Total total;
    for (const Card card : cards) total = total.plus(card.value());
    return total;
  }

  // `value` is from 1, an ace, to 10.
  [[nodiscard]] constexpr Total plus(int value) const {
    return {hard + value, has_ace || value == Card::ace};
  }

  [[nodiscard]] constexpr bool is_soft() const { return has_ace && hard <= 11; }
  [[nodiscard]] constexpr int best() const { return is_soft() ? hard + 10 : hard; }
  [[nodiscard]] constexpr bool is_bust() const { return hard > 21; }
};

inline constexpr int most_hands = 4;  // after three splits

// The rules that the game's options decide.
struct House {
  int decks = 6;  // 0 is an infinite deck
  bool hits_soft_17 = false;

  [[nodiscard]] constexpr bool dealer_hits(Total total) const {
    return total.best() < 17 || (hits_soft_17 && total.best() == 17 && total.is_soft());
  }
};

struct Hand {
  std::vector<Card> cards;
  bool doubled = false;

  // "8H+3C+TD", and with "+double" at the end if it was doubled.
  static std::optional<Hand> parse(std::string_view text) {
    Hand hand;
    for (const std::string_view word : split(text, "+")) {
      const auto card = Card::parse(word);
      if (hand.doubled || (!card && word != "double")) return std::nullopt;
      if (card) hand.cards.push_back(*card);
      hand.doubled = !card;
    }
    if (hand.cards.empty()) return std::nullopt;
    return hand;
  }

  [[nodiscard]] Total total() const { return Total::of(cards); }
  [[nodiscard]] bool is_pair() const {
    return cards.size() == 2 && cards[0].value() == cards[1].value();
  }
};

inline std::string to_string(const Hand& hand) {
  return join(texts_of(hand.cards), "+") + (hand.doubled ? "+double" : "");
}

}  // namespace arbiter::blackjack
