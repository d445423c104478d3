// The one include of a Bagels plugin, whose function is
//
//   std::string choose(const View& view, arbiter::Turn& turn);
//
// It returns an answer if `view.guess` is set, and otherwise a guess.
#pragma once

#include <algorithm>
#include <cstdint>

#include <arbiter/bagels/view.hpp>
#include <arbiter/player.hpp>

namespace arbiter::bagels {

// An honest secret: the same on every turn of a game, and known only to the seat that has `seed`.
// A player that takes over from another gets one that fits the answers already given.
inline Code secret_for(const View& view, std::uint64_t seed) {
  auto codes = all_codes;
  Random(seed, UINT64_MAX).shuffle(codes);
  for (const Code code : codes) {
    if (std::ranges::all_of(view.clues, [&](const Clue& clue) { return clue.fits(code); })) {
      return code;
    }
  }
  throw Fields::bad("clues");
}

}  // namespace arbiter::bagels
