#include "rules.hpp"

#include <algorithm>
#include <deque>

#include "games/cards.hpp"
#include "scene.hpp"

namespace arbiter::blackjack {
namespace {

// No round can use more: a hand stops at 21, so it has 20 cards at most, and the dealer's 14.
constexpr int cards_for_a_round = 96;

bool is_natural(std::span<const Card> cards) {
  return cards.size() == 2 && Total::of(cards).best() == 21;
}

Action read_action(std::string_view move) {
  const std::string word = lower_case(trim(move));
  if (word == "hit" || word == "h") return Action::Hit;
  if (word == "stand" || word == "s") return Action::Stand;
  if (word == "double" || word == "d") return Action::Double;
  if (word == "split" || word == "p") return Action::Split;
  throw illegal_move(quote(move) + " is not hit, stand, double or split");
}

// In half bets, for a round without a natural.
int payout(const Hand& hand, Total dealer) {
  const int stake = hand.doubled ? 4 : 2;
  const Total total = hand.total();
  if (total.is_bust()) return -stake;
  if (dealer.is_bust() || total.best() > dealer.best()) return stake;
  return total.best() == dealer.best() ? 0 : -stake;
}

// Each round has a freshly shuffled shoe. The player draws from its front and the dealer from its
// back, so the dealer's cards do not depend on how the hand is played.
class BlackjackState final : public State {
 public:
  BlackjackState(House house, int rounds) : view_{house}, rounds_(rounds) {}

  [[nodiscard]] Mover mover() const override {
    if (!view_.is_settled()) return {Mover::Player};
    return {view_.round == rounds_ ? Mover::Nobody : Mover::Chance};
  }

  [[nodiscard]] std::vector<std::string> legal_moves() const override {
    return texts_of(view_.legal_actions());
  }

  [[nodiscard]] std::string draw(Random& random) const override { return shoe_top().draw(random); }

  Played apply(std::string_view move) override {
    if (view_.is_settled()) return {deal(shoe_top().read(move)), "deal"};
    const Action action = read_action(move);
    if (!view_.allows(action)) {
      throw illegal_move(action == Action::Double
                             ? "only a hand of two cards may be doubled"
                             : "only two cards of one value may be split, and three times at most");
    }
    act(action);
    advance();
    return {to_string(action)};
  }

  [[nodiscard]] std::string view(Viewer /*viewer*/) const override { return to_string(view_); }

  [[nodiscard]] scene::Scene scene(Viewer viewer) const override {
    return draw_scene(view_, settled_, rounds_, is_to_move(*this, viewer));
  }

  [[nodiscard]] scene::Scene open_scene(Viewer /*viewer*/) const override {
    View open = view_;
    if (!open.is_settled()) open.dealer.push_back(shoe_.back());
    return draw_scene(open, settled_, rounds_, false);
  }

  [[nodiscard]] Outcome outcome() const override {
    Outcome result{{view_.winnings.bets()}};
    if (mover().kind == Mover::Nobody && view_.winnings.halves > 0) result.winner = Seat{0};
    return result;
  }

 private:
  [[nodiscard]] Deal shoe_top() const {
    return {view_.house.decks == 1 ? full_deck.size() : cards_for_a_round, view_.house.decks};
  }

  void give_card(Hand& hand) {
    hand.cards.push_back(shoe_.front());
    shoe_.pop_front();
  }

  void give_dealer_card() {
    view_.dealer.push_back(shoe_.back());
    shoe_.pop_back();
  }

  std::string deal(const std::vector<Card>& cards) {
    shoe_.assign(cards.begin(), cards.end());
    view_ = {view_.house, view_.round + 1, view_.winnings, {}, {Hand{}}};
    Hand& hand = view_.hands.front();
    give_card(hand);
    give_card(hand);
    give_dealer_card();
    const bool dealer_natural = is_natural(std::array{view_.up_card(), shoe_.back()});
    if (is_natural(hand.cards)) {
      give_dealer_card();
      settle({dealer_natural ? 0 : 3});
    } else if (dealer_natural) {
      give_dealer_card();
      settle({-2});
    }
    return Deal::text_of(cards);
  }

  void act(Action action) {
    Hand& hand = view_.hands[view_.active];
    if (action == Action::Split) {
      const Hand second{{hand.cards.back()}};
      hand.cards.pop_back();
      view_.hands.insert(view_.hands.begin() + view_.active + 1, second);
      return;
    }
    if (action != Action::Stand) give_card(hand);
    hand.doubled = action == Action::Double;
    if (action != Action::Hit) ++view_.active;
  }

  // Moves on to the next hand that has a choice, or else plays the dealer's.
  void advance() {
    for (; !view_.is_settled(); ++view_.active) {
      Hand& hand = view_.hands[view_.active];
      if (hand.cards.size() == 1) give_card(hand);
      const bool split_ace = view_.hands.size() > 1 && hand.cards[0].rank() == Card::ace;
      if (!split_ace && hand.total().best() < 21) return;
    }
    give_dealer_card();
    const auto is_bust = [](const Hand& hand) { return hand.total().is_bust(); };
    const bool all_bust = std::ranges::all_of(view_.hands, is_bust);
    while (!all_bust && view_.house.dealer_hits(Total::of(view_.dealer))) give_dealer_card();
    Winnings gain;
    for (const Hand& hand : view_.hands) gain.halves += payout(hand, Total::of(view_.dealer));
    settle(gain);
  }

  void settle(Winnings gain) {
    view_.active = static_cast<int>(view_.hands.size());
    view_.winnings.halves += gain.halves;
    settled_.push_back({view_, gain});
  }

  View view_;
  int rounds_;
  std::deque<Card> shoe_;
  std::vector<SettledRound> settled_;
};

int read_decks(Options& options) {
  const std::string text = options.text("decks");
  const int decks = text == "infinite" ? 0 : parse_number<int>(text).value_or(-1);
  if (decks >= 0 && decks <= most_decks) return decks;
  throw Error(Error::Invalid, "option decks must be from 1 to 8, or infinite, not " + quote(text));
}

std::unique_ptr<State> start(Options& options) {
  const House house{read_decks(options), options.choice("soft17", {"stand", "hit"}) == "hit"};
  return std::make_unique<BlackjackState>(house, options.integer("rounds", 100, 1, most_rounds));
}

}  // namespace

Rules rules() {
  return {
      .name = "blackjack",
      .title = "Blackjack",
      .how_to_play =
          "Each round you bet 1 on getting closer to 21 than the dealer without going over. An ace "
          "is 1 or 11, and 21 in two cards pays 3:2. Hit (h) takes a card, stand (s) stops, double "
          "(d) doubles the bet for one last card, and split (p) makes two hands of a pair. You win "
          "if you are ahead after the last round.",
      .seats = {"Player"},
      .options = {{"rounds", "100", "How many rounds, from 1 to 1000"},
                  {"decks", "6", "Decks in the shoe, from 1 to 8, or infinite"},
                  {"soft17", "stand", "What the dealer does on a soft 17: stand or hit"}},
      .roles = {{"player", Seat{0}, {{"rounds", "10"}}}},
      .has_chance = true,
      .has_secrets = true,
      .easy = "gambler:level=easy",
      .medium = "gambler:level=medium",
      .hard = "gambler",
      .start = start,
  };
}

}  // namespace arbiter::blackjack
