#include <string>

#include <arbiter/bagels/player.hpp>

using arbiter::bagels::View;

// Answers honestly, and guesses any number that could still be the secret.
std::string choose(const View& view, arbiter::Turn& turn) {
  if (view.guess) return to_string(answer_to(*view.guess, secret_for(view, turn.seed())));
  return to_string(turn.random().pick(candidates(view.clues)));
}

ARBITER_PLAYER(choose)
