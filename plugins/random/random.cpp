#include <string_view>

#include <arbiter/player.hpp>

namespace {

std::string_view choose(const arbiter::AnyView& /*view*/, arbiter::Turn& turn) {
  return turn.random().pick(turn.legal_moves());
}

}  // namespace

ARBITER_PLAYER(choose, "Plays any legal move, in every game")
