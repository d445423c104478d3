#include "scene.hpp"

#include "games/cards.hpp"

namespace arbiter::cribbage {
namespace {

std::string breakdown(const HandScore& score) {
  std::vector<std::string> parts;
  const auto add = [&](int points, const std::string& name) {
    if (points > 0) parts.push_back(std::to_string(points) + " for " + name);
  };
  add(score.fifteens, "fifteens");
  add(score.pairs, "pairs");
  add(score.runs, "runs");
  add(score.flush, "a flush");
  add(score.nobs, "the jack");
  return join(parts, ", ");
}

// The starter is the fifth card of each hand.
scene::Panel show_panel(const Shown& shown) {
  const std::string parts = breakdown(score_hand(shown.cards, shown.starter, shown.show));
  scene::Cards cards = face_up(shown.cards);
  cards.cards.push_back({.face = to_string(shown.starter), .marked = true});
  return {describe_show(shown) + (parts.empty() ? "" : " (" + parts + ")"), std::move(cards)};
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
  std::string text = seat_name(seat) + " laid " + to_string(card) + ": " + std::to_string(count);
  if (score.pairs > 0) text += score.pairs == 2 ? " and a pair" : " and pairs";
  if (score.run > 0) text += " and a run";
  if (score.total() > 0) text += ", for " + counted(score.total(), "point", "points");
  return text + ".";
}

std::string describe_show(const Shown& shown) {
  return seat_name(shown.owner) + (shown.show == Show::Crib ? "'s crib" : "'s hand") + " scored " +
         std::to_string(score_hand(shown.cards, shown.starter, shown.show).total());
}

scene::Scene draw_scene(const View& view, const Commentary& commentary, bool to_move) {
  scene::Scene scene{.tallies = texts_of(view.scores),
                     .news = commentary.news,
                     .prompt = to_move ? prompt_for(view) : ""};
  if (!commentary.show.empty()) {
    for (const Shown& shown : commentary.show) scene.panels.push_back(show_panel(shown));
    scene.news +=
        " Each hand counts with the starter, " + to_string(commentary.show[0].starter) + ".";
    scene.pause = !commentary.over;
    return scene;
  }
  for (const Seat seat : {Seat{1}, Seat{0}}) {
    const CardSet held = commentary.hands[seat.index];
    if (view.seat == seat || held.empty()) continue;
    if (view.seat && view.is_discarding() && !commentary.open) continue;
    scene.panels.push_back(
        {seat_name(seat) + "'s hand", commentary.open ? face_up(held) : face_down(held.size())});
  }
  if (view.starter) {
    scene.panels.push_back({"Starter", face_up(std::array{*view.starter})});
    scene.panels.push_back(pile_panel(view.pile));
  }
  if (!view.hand.empty()) scene.panels.push_back(hand_panel(view, to_move));
  if (commentary.open && !commentary.crib.empty()) {
    scene.panels.push_back({seat_name(view.dealer) + "'s crib", face_up(commentary.crib)});
  } else if (view.is_discarding() && !view.discards.empty()) {
    scene.panels.push_back({"To the crib", face_up(view.discards)});
  }
  scene.tallies[view.dealer.index] += " (crib)";
  return scene;
}

}  // namespace arbiter::cribbage
