#include <algorithm>
#include <string>

#include <arbiter/cribbage/player.hpp>

#include "discard.hpp"
#include "look_ahead.hpp"

namespace pegger {
namespace {

Card lay_greedily(const View& view) {
  return std::ranges::max(view.legal_cards(), {}, [&](Card card) {
    return view.pile.score(card).total() * Card::king + card.value();
  });
}

class Player {
 public:
  explicit Player(arbiter::Setup& setup)
      : level_(setup.options.choice("level", {"hard", "medium", "easy"})) {}

  Card choose(const View& view, arbiter::Turn& turn) const {
    if (view.is_discarding()) {
      if (level_ == "easy") return turn.random().pick(view.hand);
      return level_ == "medium" ? discard_for_hand(view) : discard_by_expected_value(view);
    }
    if (level_ != "hard") return lay_greedily(view);
    return lay_with_look_ahead(view, turn.random(), [&] { return turn.should_stop(); });
  }

 private:
  std::string level_;
};

}  // namespace
}  // namespace pegger

ARBITER_PLAYER_CLASS(pegger::Player, "Plays Cribbage by expected value (level=easy|medium|hard)")
