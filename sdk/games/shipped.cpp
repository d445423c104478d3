#include "shipped.hpp"

#include "bagels/rules.hpp"
#include "battleship/rules.hpp"
#include "blackjack/rules.hpp"
#include "cribbage/rules.hpp"
#include "dots-and-boxes/rules.hpp"
#include "qubic/rules.hpp"
#include "reversi/rules.hpp"

namespace arbiter {

const RulesRegistry& shipped_games() {
  static const RulesRegistry games({
      reversi::rules(),
      bagels::rules(),
      dots_and_boxes::rules(),
      qubic::rules(),
      battleship::rules(),
      cribbage::rules(),
      blackjack::rules(),
  });
  return games;
}

}  // namespace arbiter
