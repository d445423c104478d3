// For each game with hidden moves: another history that a viewer must not be able to tell apart.
#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include <arbiter/battleship/ship.hpp>
#include <arbiter/card.hpp>

#include "sdk/playing.hpp"

namespace arbiter::testing_games {

// Moves each enemy ship that no shot has touched to other squares that no shot has touched.
inline Moves move_ships(Moves moves, Viewer viewer, Random& random) {
  using battleship::Ship;
  for (int number = 0; number < std::min<int>(10, static_cast<int>(moves.size())); ++number) {
    const int owner = number / 5;
    if (viewer == Seat{owner}) continue;
    battleship::Squares blocked;
    for (int index = 0; index < std::ssize(moves); ++index) {
      if (index != number && index / 5 == owner) blocked |= Ship::parse(moves[index])->squares();
      if (index >= 10 && index % 2 != owner) {
        blocked.set(battleship::Square::parse(moves[index])->index);
      }
    }
    const Ship ship = *Ship::parse(moves[number]);
    if ((ship.squares() & blocked).any()) continue;
    moves[number] = to_string(random.pick(battleship::placements(ship.length, blocked)));
  }
  return moves;
}

inline auto last_deal(Moves& moves) {
  const auto is_deal = [](const std::string& move) { return move.find(',') != std::string::npos; };
  return std::find_if(moves.rbegin(), moves.rend(), is_deal);
}

inline Moves faces_of(const std::string& deal) {
  const auto faces = split(deal, ",");
  return {faces.begin(), faces.end()};
}

// Gives every card that the viewer has not seen another suit, which leaves each "go" true. Once
// the hands are shown, nothing is hidden.
inline Moves change_suits(Moves moves, Viewer viewer, Random& random) {
  const auto deal = last_deal(moves);
  if (deal == moves.rend()) return moves;
  Moves cards = faces_of(*deal);
  const auto since = deal.base();
  const auto laid = since + std::min<std::ptrdiff_t>(4, moves.end() - since);
  if (moves.end() - laid - std::count(laid, moves.end(), "go") == 8) return moves;
  for (int index = 0; index < 13; ++index) {
    const bool seen = index == 12 ? moves.end() - since >= 4 : viewer == Seat{index / 6};
    if (seen || std::find(laid, moves.end(), cards[index]) != moves.end()) continue;
    const int suit = static_cast<int>(random.below(4));
    const std::string other = to_string(Card::of(Card::parse(cards[index])->rank(), suit));
    if (std::ranges::count(cards, other) > 0) continue;
    std::replace(since, laid, cards[index], other);
    cards[index] = other;
  }
  *deal = join(cards, ",");
  return moves;
}

// While a round is under way, changes the dealer's hole card for one from the middle of the shoe.
// Neither an ace nor a ten is brought in, since a dealer's blackjack would have shown.
inline Moves change_hole_card(Moves moves, Viewer /*viewer*/, Random& random) {
  const auto deal = last_deal(moves);
  if (deal == moves.rend()) return moves;
  const OptionMap endless{{"decks", "infinite"}};
  const Moves round(std::prev(deal.base()), moves.end());
  Moves cards = faces_of(*deal);
  std::string& spare = cards[cards.size() / 2 + random.below(8)];
  const int value = Card::parse(spare)->value();
  if (value == 1 || value == 10) return moves;
  if (play("blackjack", join(round, " "), endless)->mover().kind != Mover::Player) return moves;
  std::swap(spare, cards[cards.size() - 2]);
  *deal = join(cards, ",");
  return moves;
}

inline const std::map<std::string, conformance::Disguise> disguises{
    {"battleship", move_ships}, {"blackjack", change_hole_card}, {"cribbage", change_suits}};

}  // namespace arbiter::testing_games
