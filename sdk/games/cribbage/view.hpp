#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <arbiter/card.hpp>
#include <arbiter/cribbage/pegging.hpp>
#include <arbiter/fields.hpp>
#include <arbiter/seat.hpp>

namespace arbiter::cribbage {

inline constexpr int winning_score = 121;

struct View {
  static constexpr std::string_view game = "cribbage";

  Viewer seat;
  Seat dealer;
  std::array<int, 2> scores{};
  CardSet hand{};                   // what the viewer still holds
  CardSet discards{};               // what the viewer gave to the crib
  std::optional<Card> starter{};    // empty until the crib is full
  std::array<CardSet, 2> played{};  // by each seat, in this deal
  Pile pile{};
  std::optional<Seat> said_go{};  // on this pile

  static View parse(std::string_view text) {
    const Fields fields(text);
    const auto cards = [&](std::string_view key, int most) {
      return CardSet::of(fields.list<Card>(key, most));
    };
    const auto score = [&](std::string_view key) { return fields.integer(key, 0, winning_score); };
    View view{.seat = fields.seat("seat"),
              .dealer = {fields.integer("dealer", 0, 1)},
              .scores = {score("score0"), score("score1")},
              .hand = cards("hand", 6),
              .discards = cards("discards", 2),
              .starter = fields.optional<Card>("starter"),
              .played = {cards("played0", 4), cards("played1", 4)},
              .said_go = fields.seat("go")};
    for (const Card card : fields.list<Card>("pile", Pile::most_cards)) view.pile.lay(card);
    return view;
  }

  [[nodiscard]] bool is_discarding() const { return !starter; }
  [[nodiscard]] bool owns_crib() const { return seat == dealer; }

  [[nodiscard]] CardSet legal_cards() const { return is_discarding() ? hand : pile.playable(hand); }

  // The cards that may be in the opponent's hand, among its discards or in the deck.
  [[nodiscard]] CardSet unseen() const {
    const CardSet rest = full_deck - hand - discards - played[0] - played[1];
    return starter ? rest.without(*starter) : rest;
  }
};

inline std::string to_string(const View& view) {
  return write_fields({{"seat", view.seat},
                       {"dealer", view.dealer},
                       {"score0", view.scores[0]},
                       {"score1", view.scores[1]},
                       {"hand", view.hand},
                       {"discards", view.discards},
                       {"starter", view.starter},
                       {"played0", view.played[0]},
                       {"played1", view.played[1]},
                       {"pile", view.pile.cards()},
                       {"go", view.said_go}});
}

}  // namespace arbiter::cribbage
