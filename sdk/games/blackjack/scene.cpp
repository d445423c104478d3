#include "scene.hpp"

#include <algorithm>

#include "games/cards.hpp"

namespace arbiter::blackjack {
namespace {

std::string with_sign(Winnings winnings) {
  return (winnings.halves > 0 ? "+" : "") + to_string(winnings);
}

std::string total_text(std::span<const Card> cards, bool may_be_natural) {
  const Total total = Total::of(cards);
  if (may_be_natural && cards.size() == 2 && total.best() == 21) return "blackjack";
  const std::string number = std::to_string(total.best());
  if (total.is_bust()) return "bust " + number;
  return total.is_soft() && total.best() < 21 ? "soft " + number : number;
}

std::string hand_text(const View& view, const Hand& hand) {
  return total_text(hand.cards, view.hands.size() == 1) + (hand.doubled ? " doubled" : "");
}

std::string ranks_of(std::span<const Card> cards) {
  std::vector<std::string> ranks;
  for (const Card card : cards) ranks.push_back(to_string(card).substr(0, 1));
  return join(ranks, " ");
}

scene::Panel results_panel(std::span<const SettledRound> settled) {
  scene::Table table{.headings = {"Round", "Player", "Dealer", "Won"}};
  for (const auto& [view, gain] : settled.last(std::min<std::size_t>(settled.size(), 3))) {
    std::vector<std::string> hands;
    hands.reserve(view.hands.size());
    for (const Hand& hand : view.hands) hands.push_back(ranks_of(hand.cards));
    table.rows.push_back(
        {{std::to_string(view.round), join(hands, " / "), ranks_of(view.dealer), with_sign(gain)}});
  }
  return {"Last rounds", std::move(table)};
}

std::string news_of(const SettledRound& last) {
  std::vector<std::string> hands;
  hands.reserve(last.view.hands.size());
  for (const Hand& hand : last.view.hands) hands.push_back(hand_text(last.view, hand));
  const Winnings size{std::abs(last.gain.halves)};
  const std::string result = (last.gain.halves > 0 ? "won " : "lost ") + to_string(size);
  return "Round " + std::to_string(last.view.round) + ": " + join(hands, ", ") +
         " against the dealer's " + total_text(last.view.dealer, true) + ", " +
         (size.halves == 0 ? "even" : result) + ".";
}

std::string closing_news(Winnings total, int rounds) {
  const std::string size = to_string(Winnings{std::abs(total.halves)});
  const std::string standing = total.halves > 0   ? size + " ahead"
                               : total.halves < 0 ? size + " behind"
                                                  : "even";
  return "Player finished " + standing + " after " + counted(rounds, "round", "rounds") + ".";
}

void add_cards(scene::Scene& scene, const View& view) {
  scene::Cards dealer = face_up(view.dealer);
  const bool hidden = view.dealer.size() == 1;
  if (hidden) dealer.cards.emplace_back();
  scene.panels.push_back({hidden ? "Dealer" : "Dealer: " + total_text(view.dealer, true), dealer});
  const bool split = view.hands.size() > 1;
  for (int index = 0; index < std::ssize(view.hands); ++index) {
    scene::Cards cards = face_up(view.hands[index].cards);
    for (scene::Card& card : cards.cards) card.marked = split && index == view.active;
    const std::string name = split ? "Hand " + std::to_string(index + 1) : "Player's hand";
    scene.panels.push_back({name + ": " + hand_text(view, view.hands[index]), std::move(cards)});
  }
}

}  // namespace

scene::Scene draw_scene(const View& view, std::span<const SettledRound> settled, int rounds,
                        bool to_move) {
  scene::Scene scene{.tallies = {with_sign(view.winnings)}};
  if (!view.hands.empty()) add_cards(scene, view);
  if (to_move) {
    scene::Buttons buttons;
    for (const std::string& move : texts_of(view.legal_actions())) {
      buttons.choices.push_back({move, upper_case(move.substr(0, 1)) + move.substr(1)});
    }
    scene.panels.push_back({"", std::move(buttons)});
    scene.prompt = "Round " + std::to_string(view.round) + " of " + std::to_string(rounds) +
                   (view.hands.size() > 1 ? ", hand " + std::to_string(view.active + 1) : "") +
                   ": " + join(texts_of(view.legal_actions()), ", ") + "?";
  }
  if (settled.empty()) return scene;
  scene.panels.push_back(results_panel(settled));
  if (!view.is_settled()) return scene;
  scene.news = news_of(settled.back());
  scene.pause = view.round < rounds;
  if (!scene.pause) scene.news += " " + closing_news(view.winnings, rounds);
  return scene;
}

}  // namespace arbiter::blackjack
