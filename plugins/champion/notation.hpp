#pragma once

#include <string>

#include <arbiter/reversi/board.hpp>

#include "champion/board.hpp"

namespace arbiter::champion {

inline std::string move_name(int square) {
  return square == no_square ? std::string(reversi::pass_text) : to_string(reversi::Square{square});
}

constexpr double in_discs(Score score) { return static_cast<double>(score) / disc; }

}  // namespace arbiter::champion
