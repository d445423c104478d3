// How good a position with no capture due looks to the mover. A man is worth 100.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <initializer_list>

#include <arbiter/checkers/position.hpp>

namespace jumper {

using arbiter::checkers::Move;
using arbiter::checkers::Position;
using arbiter::checkers::Square;
using arbiter::checkers::Squares;

constexpr Squares numbered(std::initializer_list<int> numbers) {
  Squares squares;
  for (const int number : numbers) squares = squares.with(Square::numbered(number));
  return squares;
}

inline int material(const Position& position) {
  return 100 * position.mine.size() + 35 * (position.mine & position.kings).size();
}

// Men guard their back row while the opponent has men to crown, and race on once the board is open.
inline int placement(const Position& position) {
  constexpr Squares centre = numbered({10, 11, 14, 15, 18, 19, 22, 23});
  constexpr Squares sides = numbered({4, 5, 12, 13, 20, 21, 28, 29});
  constexpr Squares black_guards = numbered({1, 2, 3});
  constexpr Squares white_guards = numbered({30, 31, 32});
  const Squares men = position.mine - position.kings;
  const Squares kings = position.mine & position.kings;
  int value = 4 * (men & centre).size() - 2 * (men & sides).size() + 8 * (kings & centre).size() -
              6 * (kings & sides).size() + 2 * position.steppers().size();
  const int guards = (men & (position.black_moves ? black_guards : white_guards)).size();
  value += guards * 3 * std::min((position.theirs - position.kings).size(), 4);
  if ((position.mine | position.theirs).size() > 14) return value;
  for (const Square man : men) value += 3 * (position.black_moves ? man.row() : 7 - man.row());
  return value;
}

// How far the mover's kings are from the opponent's pieces, on average, in quarters of a step.
inline int king_distance(const Position& position) {
  int sum = 0;
  for (const Square king : position.mine & position.kings) {
    for (const Square prey : position.theirs) {
      sum += std::max(std::abs(king.row() - prey.row()), std::abs(king.column() - prey.column()));
    }
  }
  return 4 * sum / std::max((position.mine & position.kings).size() * position.theirs.size(), 1);
}

// The side that is ahead gains by trading pieces, by closing in, and by keeping clear of the draw.
inline int evaluate(const Position& position) {
  const Position opposed = position.swapped();
  const int pieces = (position.mine | position.theirs).size();
  const int lead = material(position) - material(opposed);
  int value = lead + lead * 6 / (pieces + 2) + placement(position) - placement(opposed);
  if (pieces <= 10 && std::abs(lead) >= 65) {
    value += lead > 0 ? -king_distance(position) : king_distance(opposed);
  }
  return value * (160 - std::max(position.quiet - 16, 0)) / 160;
}

}  // namespace jumper
