#include <arbiter/player.hpp>

// Plays any legal move. `view.text` is the position, as the game's rules write it.
std::string_view choose(const arbiter::AnyView& /*view*/, arbiter::Turn& turn) {
  return turn.random().pick(turn.legal_moves());
}

ARBITER_PLAYER(choose)
