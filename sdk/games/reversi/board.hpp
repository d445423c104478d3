#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <arbiter/reversi/position.hpp>

namespace arbiter::reversi {

// A colour's value is its seat.
enum class Color { Black, White };

constexpr Color opposite(Color color) {
  return color == Color::Black ? Color::White : Color::Black;
}

inline std::string to_string(Color color) { return color == Color::Black ? "Black" : "White"; }

inline constexpr std::string_view pass_text = "pass";

// A position with its colours, for following a game rather than searching it.
struct Board {
  Position position = Position::start();
  Color mover = Color::Black;

  static constexpr Board start(Color first = Color::Black) {
    return first == Color::Black ? Board{} : Board{}.pass();
  }

  static Board parse(std::string_view text) {
    const Position parsed = Position::parse(text);
    return {parsed, text[65] == 'X' ? Color::Black : Color::White};
  }

  [[nodiscard]] constexpr Squares discs(Color color) const {
    return {color == mover ? position.mine : position.theirs};
  }

  [[nodiscard]] constexpr std::optional<Color> at(Square square) const {
    if (position.empties().contains(square)) return std::nullopt;
    return discs(Color::Black).contains(square) ? Color::Black : Color::White;
  }

  [[nodiscard]] constexpr Board play(Square move) const {
    return {position.play(move), opposite(mover)};
  }

  [[nodiscard]] constexpr Board pass() const { return {position.pass(), opposite(mover)}; }

  friend constexpr bool operator==(const Board&, const Board&) = default;
};

// The view that `parse` reads.
inline std::string to_string(const Board& board) {
  std::string text(64, '-');
  for (const Square square : board.discs(Color::Black)) text[square.index] = 'X';
  for (const Square square : board.discs(Color::White)) text[square.index] = 'O';
  return text + (board.mover == Color::Black ? " X" : " O");
}

}  // namespace arbiter::reversi
