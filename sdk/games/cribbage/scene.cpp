#include "scene.hpp"

#include "games/cards.hpp"

namespace arbiter::cribbage {
namespace {

std::string breakdown(const HandScore& score) {
  std::vector<std::string> parts;
  const auto add = [&](int points, const std::string& name) {
    if (points > 0) parts.push_back(name + " " + std::to_string(points));
  };
  add(score.fifteens, "15s");
  add(score.pairs, "pairs");
  add(score.runs, "runs");
  add(score.flush, "flush");
  add(score.nobs, "nobs");
  return join(parts, ", ");
}

scene::Panel show_panel(const std::vector<Shown>& show) {
  scene::Table table{.headings = {"Whose", "Cards", "Points", "For"}};
  for (const Shown& shown : show) {
    const HandScore score = score_hand(shown.cards, shown.starter, shown.show);
    table.rows.push_back(
        {{seat_name(shown.owner) + (shown.show == Show::Crib ? "'s crib" : ""),
          join(texts_of(shown.cards), " "), std::to_string(score.total()), breakdown(score)}});
  }
  return {"Last show, with starter " + to_string(show.front().starter), std::move(table)};
}

scene::Panel hand_panel(const View& view, bool to_move) {
  scene::Cards cards;
  for (const Card card : view.hand) {
    const bool offered = to_move && view.legal_cards().contains(card);
    cards.cards.push_back({to_string(card), offered ? to_string(card) : ""});
  }
  return {"Your hand", std::move(cards)};
}

scene::Panel pile_panel(const Pile& pile) {
  scene::Cards cards = face_up(pile.cards());
  if (!cards.cards.empty()) cards.cards.back().marked = true;
  return {"Count " + std::to_string(pile.count()), std::move(cards)};
}

std::string prompt_for(const View& view) {
  if (!view.is_discarding()) return "Play a card";
  const std::string whose = view.owns_crib() ? "your own" : seat_name(view.dealer) + "'s";
  return (view.discards.empty() ? "Give the first of two cards to " : "Give one more card to ") +
         whose + " crib";
}

}  // namespace

std::string seat_name(Seat seat) { return seat.index == 0 ? "South" : "North"; }

std::string describe_lay(Seat seat, Card card, int count, const PegScore& score) {
  std::string text = seat_name(seat) + " " + to_string(card) + ": " + std::to_string(count);
  if (score.pairs > 0) text += score.pairs == 2 ? " and a pair" : " and pairs";
  if (score.run > 0) text += " and a run";
  if (score.total() > 0) text += " for " + std::to_string(score.total());
  return text + ".";
}

scene::Scene draw_scene(const View& view, const Commentary& commentary, bool to_move) {
  scene::Scene scene{.tallies = texts_of(view.scores),
                     .news = commentary.news,
                     .prompt = to_move ? prompt_for(view) : ""};
  if (!commentary.last_show.empty()) scene.panels.push_back(show_panel(commentary.last_show));
  if (commentary.over && !commentary.last_show.empty()) return scene;
  for (const Seat seat : {Seat{1}, Seat{0}}) {
    const int held = commentary.held[seat.index];
    if (view.seat == seat || held == 0 || (view.seat && view.is_discarding())) continue;
    scene.panels.push_back({seat_name(seat) + "'s hand", face_down(held)});
  }
  if (view.starter) {
    scene.panels.push_back({"Starter", face_up(std::array{*view.starter})});
    scene.panels.push_back(pile_panel(view.pile));
  }
  if (!view.hand.empty()) scene.panels.push_back(hand_panel(view, to_move));
  if (view.is_discarding() && !view.discards.empty()) {
    scene.panels.push_back({"To the crib", face_up(view.discards)});
  }
  scene.tallies[view.dealer.index] += " (crib)";
  return scene;
}

}  // namespace arbiter::cribbage
