#include "rules.hpp"

#include <span>

#include "games/cards.hpp"
#include "scene.hpp"

namespace arbiter::cribbage {
namespace {

// Six cards for seat 0, six for seat 1, and the starter.
constexpr Deal cribbage_deal{.size = 13, .decks = 1};
constexpr std::string_view go_text = "go";

class CribbageState final : public State {
 public:
  [[nodiscard]] Mover mover() const override {
    if (is_over()) return {Mover::Nobody};
    if (phase_ == Phase::Deal) return {Mover::Chance};
    return {pegging_.legal_cards().empty() ? Mover::Forced : Mover::Player, pegging_.mover};
  }

  [[nodiscard]] std::vector<std::string> legal_moves() const override {
    if (mover().kind == Mover::Forced) return {std::string(go_text)};
    return texts_of(is_over() ? CardSet{} : pegging_.legal_cards());
  }

  [[nodiscard]] std::string draw(Random& random) const override {
    return cribbage_deal.draw(random);
  }

  Played apply(std::string_view move) override {
    if (phase_ == Phase::Deal) return {deal(cribbage_deal.read(move)), "deal"};
    if (lower_case(trim(move)) == go_text) {
      if (mover().kind != Mover::Forced) throw illegal_move("you have a card to play");
      peg(std::nullopt);
      return {std::string(go_text)};
    }
    const Card card = read_card(move);
    const std::string text = to_string(card);
    if (!pegging_.hands[pegging_.mover.index].contains(card)) {
      throw illegal_move(text + " is not in your hand");
    }
    if (!pegging_.pile.takes(card)) throw illegal_move(text + " would take the count past 31");
    unread_[pegging_.mover.index].clear();
    unread_.back().clear();
    if (phase_ == Phase::Discard) {
      discard(card);
      return {text, "discard"};
    }
    peg(card);
    return {text};
  }

  [[nodiscard]] std::string view(Viewer viewer) const override {
    return to_string(seen_by(viewer));
  }

  [[nodiscard]] scene::Scene scene(Viewer viewer) const override {
    return draw_scene(seen_by(viewer), commentary(viewer, false), is_to_move(*this, viewer));
  }

  [[nodiscard]] scene::Scene open_scene(Viewer viewer) const override {
    return draw_scene(seen_by(viewer), commentary(viewer, true), false);
  }

  [[nodiscard]] Outcome outcome() const override {
    return higher_wins(scores_[0], scores_[1], is_over());
  }

 private:
  enum class Phase { Deal, Discard, Play };

  [[nodiscard]] bool is_over() const { return std::ranges::max(scores_) == winning_score; }

  [[nodiscard]] View seen_by(Viewer viewer) const {
    View view{.seat = viewer, .dealer = dealer_, .scores = scores_};
    if (phase_ == Phase::Deal) return view;
    if (viewer) {
      view.hand = pegging_.hands[viewer->index];
      view.discards = discards_[viewer->index];
    }
    if (phase_ == Phase::Discard) return view;
    view.starter = starter_;
    view.played = {kept_[0] - pegging_.hands[0], kept_[1] - pegging_.hands[1]};
    view.pile = pegging_.pile;
    view.said_go = pegging_.said_go;
    return view;
  }

  [[nodiscard]] Commentary commentary(Viewer viewer, bool open) const {
    return {.hands = pegging_.hands,
            .crib = discards_[0] | discards_[1],
            .open = open,
            .show = show_,
            .news = join(viewer ? unread_[viewer->index] : unread_.back(), " "),
            .over = is_over()};
  }

  void announce(const std::string& news) {
    for (auto& unread : unread_) unread.push_back(news);
  }

  // Nothing counts once somebody has won.
  void award(Seat seat, int points, const std::string& news) {
    if (is_over()) return;
    scores_[seat.index] = std::min(scores_[seat.index] + points, winning_score);
    if (!news.empty()) announce(news);
  }

  std::string deal(const std::vector<Card>& cards) {
    const std::span all(cards);
    pegging_ = {{CardSet::of(all.first(6)), CardSet::of(all.subspan(6, 6))}, other(dealer_)};
    starter_ = cards.back();
    discards_ = {};
    phase_ = Phase::Discard;
    unread_ = {};
    for (const Shown& shown : show_) announce(describe_show(shown) + ".");
    show_.clear();
    return Deal::text_of(cards);
  }

  void discard(Card card) {
    const Seat seat = pegging_.mover;
    pegging_.hands[seat.index] = pegging_.hands[seat.index].without(card);
    discards_[seat.index] = discards_[seat.index].with(card);
    if (discards_[seat.index].size() < 2) return;
    pegging_.mover = other(seat);
    if (seat != dealer_) return;
    phase_ = Phase::Play;
    kept_ = pegging_.hands;
    if (starter_.rank() != Card::jack) return;
    award(dealer_, 2, seat_name(dealer_) + " scored 2 for turning up a jack.");
  }

  void peg(std::optional<Card> card) {
    const Seat seat = pegging_.mover;
    const int count = pegging_.pile.count() + (card ? card->value() : 0);
    const Pegging::Step step = pegging_.play(card);
    award(seat, step.laid.total(),
          card ? describe_lay(seat, *card, count, step.laid) : seat_name(seat) + " said go.");
    if (step.go) {
      const std::string what = pegging_.is_over() ? "last card." : "go.";
      award(*step.go, 1, seat_name(*step.go) + " scored 1 for the " + what);
    }
    if (pegging_.is_over()) count_hands();
  }

  void count_hands() {
    const Seat pone = other(dealer_);
    for (const Shown& shown : {Shown{pone, Show::Hand, kept_[pone.index], starter_},
                               Shown{dealer_, Show::Hand, kept_[dealer_.index], starter_},
                               Shown{dealer_, Show::Crib, discards_[0] | discards_[1], starter_}}) {
      if (is_over()) return;
      show_.push_back(shown);
      award(shown.owner, score_hand(shown.cards, starter_, shown.show).total(), "");
    }
    if (is_over()) return;
    dealer_ = pone;
    phase_ = Phase::Deal;
  }

  Phase phase_ = Phase::Deal;
  Seat dealer_{1};
  std::array<int, 2> scores_{};
  Pegging pegging_;  // its hands and mover serve the discards too
  std::array<CardSet, 2> discards_{};
  std::array<CardSet, 2> kept_{};
  Card starter_;
  std::vector<Shown> show_;
  // What happened since each seat last chose a card; and for spectators, since either did.
  std::array<std::vector<std::string>, 3> unread_;
};

std::unique_ptr<State> start(Options& /*options*/) { return std::make_unique<CribbageState>(); }

}  // namespace

Rules rules() {
  return {
      .name = "cribbage",
      .title = "Cribbage",
      .how_to_play =
          "Give two of your six cards to the dealer's crib, one at a time. Then lay cards in turn "
          "up to a count of 31, scoring for 15, 31, pairs, runs and the last card. Hands and crib "
          "then score with the starter for fifteens, pairs, runs, flushes and nobs. The first to "
          "121 wins. A move is a card, such as 5H or TS; go is said for you.",
      .seats = {seat_name({0}), seat_name({1})},
      .roles = {{"south", Seat{0}}, {"north", Seat{1}}},
      .has_chance = true,
      .has_secrets = true,
      .easy = "pegger:level=easy",
      .medium = "pegger:level=medium",
      .hard = "pegger",
      .start = start,
  };
}

}  // namespace arbiter::cribbage
