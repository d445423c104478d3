// What the rules of card games have in common.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include <arbiter/card.hpp>
#include <arbiter/fields.hpp>

#include "games/common_rules.hpp"

namespace arbiter {

inline Card read_card(std::string_view text) {
  if (const auto card = Card::parse(trim(text))) return *card;
  throw illegal_move(quote(text) + " is not a card, such as 5H or TS");
}

// A deal is written as its cards with commas between them. It comes from `decks` decks shuffled
// together, where 0 is an endless supply.
struct Deal {
  int size;
  int decks;

  [[nodiscard]] std::string draw(Random& random) const {
    std::vector<Card> cards;
    for (int deck = 0; deck < decks; ++deck) {
      cards.insert(cards.end(), full_deck.begin(), CardSet::end());
    }
    random.shuffle(cards);
    while (std::ssize(cards) < size) cards.push_back(random.pick(full_deck));
    cards.resize(size);
    return text_of(cards);
  }

  [[nodiscard]] std::vector<Card> read(std::string_view text) const {
    const auto faces = split(text, ",");
    if (std::ssize(faces) != size) {
      throw illegal_move("a deal has " + std::to_string(size) + " cards, unlike " + quote(text));
    }
    std::vector<Card> cards;
    for (const std::string_view face : faces) {
      cards.push_back(read_card(face));
      if (decks > 0 && std::ranges::count(cards, cards.back()) > decks) {
        throw illegal_move("the deal has " + to_string(cards.back()) + " too often");
      }
    }
    return cards;
  }

  static std::string text_of(const std::vector<Card>& cards) { return join(texts_of(cards), ","); }
};

template <typename Range>
scene::Cards face_up(const Range& cards) {
  scene::Cards shown;
  for (const Card card : cards) shown.cards.push_back({.face = to_string(card)});
  return shown;
}

inline scene::Cards face_down(int count) { return {std::vector<scene::Card>(count)}; }

}  // namespace arbiter
