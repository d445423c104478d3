#pragma once

#include <cmath>
#include <cstdlib>
#include <string>
#include <string_view>
#include <vector>

#include <arbiter/blackjack/hand.hpp>
#include <arbiter/fields.hpp>

namespace arbiter::blackjack {

inline constexpr int most_decks = 8;
inline constexpr int most_rounds = 1000;

// A sum of bets, which is always a multiple of a half.
struct Winnings {
  int halves = 0;

  // "-1.5".
  static std::optional<Winnings> parse(std::string_view text) {
    const auto bets = parse_number<double>(text);
    if (!bets || !std::isfinite(*bets) || std::abs(*bets) > 1e6) return std::nullopt;
    return Winnings{static_cast<int>(*bets * 2)};
  }

  [[nodiscard]] constexpr double bets() const { return halves / 2.0; }
};

inline std::string to_string(Winnings winnings) {
  const int size = std::abs(winnings.halves);
  return (winnings.halves < 0 ? "-" : "") + std::to_string(size / 2) + (size % 2 == 0 ? "" : ".5");
}

// The same for the player and for spectators.
struct View {
  static constexpr std::string_view game = "blackjack";

  House house;
  int round = 0;  // from 1; 0 before the first deal
  Winnings winnings{};
  std::vector<Card> dealer{};  // the up card alone until the round is settled
  std::vector<Hand> hands{};   // several after a split
  int active = 0;              // the hand to play; past the last once the round is settled

  static View parse(std::string_view text) {
    const Fields fields(text);
    return {.house = {fields.integer("decks", 0, most_decks), fields.text("soft17") == "hit"},
            .round = fields.integer("round", 0, most_rounds),
            .winnings = fields.one<Winnings>("winnings"),
            .dealer = fields.list<Card>("dealer", 21),
            .hands = fields.list<Hand>("hands", most_hands),
            .active = fields.integer("active", 0, most_hands)};
  }

  [[nodiscard]] bool is_settled() const { return active >= std::ssize(hands); }

  // These three are for a round that is not settled.
  [[nodiscard]] Card up_card() const { return dealer.at(0); }
  [[nodiscard]] const Hand& hand() const { return hands.at(active); }
  [[nodiscard]] bool allows(Action action) const {
    if (action == Action::Split) return hand().is_pair() && std::ssize(hands) < most_hands;
    return action != Action::Double || hand().cards.size() == 2;
  }

  [[nodiscard]] std::vector<Action> legal_actions() const {
    std::vector<Action> actions;
    for (const Action action : {Action::Hit, Action::Stand, Action::Double, Action::Split}) {
      if (!is_settled() && allows(action)) actions.push_back(action);
    }
    return actions;
  }
};

inline std::string to_string(const View& view) {
  return write_fields({{"decks", view.house.decks},
                       {"soft17", std::string(view.house.hits_soft_17 ? "hit" : "stand")},
                       {"round", view.round},
                       {"winnings", view.winnings},
                       {"dealer", view.dealer},
                       {"hands", view.hands},
                       {"active", view.active}});
}

}  // namespace arbiter::blackjack
