// English draughts. Black starts on squares 1 to 12, and moves first.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <arbiter/bit_set.hpp>
#include <arbiter/fields.hpp>

namespace arbiter::checkers {

// The game is drawn after this many plies in a row in which a king moved and took nothing.
inline constexpr int quiet_limit = 80;

struct Square {
  // One is skipped after every eighth square, so that a diagonal step is always 4 or 5.
  int index = 0;

  static constexpr Square numbered(int number) { return {number - 1 + (number - 1) / 8}; }

  static std::optional<Square> parse(std::string_view text) {
    const auto number = parse_number<int>(text);
    if (!number || *number < 1 || *number > 32) return std::nullopt;
    return numbered(*number);
  }

  [[nodiscard]] constexpr int number() const { return index - index / 9 + 1; }
  // From 0 at the top left, with Black's side at the top.
  [[nodiscard]] constexpr int row() const { return (number() - 1) / 4; }
  [[nodiscard]] constexpr int column() const { return (number() - 1) % 4 * 2 + 1 - row() % 2; }

  friend constexpr bool operator==(Square, Square) = default;
};

inline std::string to_string(Square square) { return std::to_string(square.number()); }

using Squares = BitSet<Square>;

constexpr Squares squares_numbered(int first, int last) {
  Squares found;
  for (int number = first; number <= last; ++number) found = found.with(Square::numbered(number));
  return found;
}

inline constexpr Squares all_squares = squares_numbered(1, 32);
inline constexpr Squares black_back_row = squares_numbered(1, 4);
inline constexpr Squares white_back_row = squares_numbered(29, 32);

// The diagonal steps, in the order of the squares that they lead to. Black's men take the last two.
inline constexpr std::array steps{-5, -4, 4, 5};

// Each square one step on, unless that is off the board.
constexpr Squares stepped(Squares squares, int step) {
  return Squares{step > 0 ? squares.bits << step : squares.bits >> -step} & all_squares;
}

// A step, or a whole capture.
class Move {
 public:
  constexpr explicit Move(Square from) : path_{static_cast<std::uint8_t>(from.index)} {}

  // The same move, carried on to `landing` over `jumped`.
  [[nodiscard]] constexpr Move then(Square landing, Squares jumped = {}) const {
    Move longer = *this;
    longer.path_[++longer.length_] = static_cast<std::uint8_t>(landing.index);
    longer.captured_ = captured_ | jumped;
    return longer;
  }

  [[nodiscard]] constexpr Square from() const { return {path_[0]}; }
  [[nodiscard]] constexpr Square to() const { return {path_[length_]}; }
  [[nodiscard]] constexpr Squares captured() const { return captured_; }

  // Where the piece starts, and each square that it lands on.
  [[nodiscard]] std::vector<Square> path() const {
    std::vector<Square> squares(length_ + 1);
    for (int at = 0; at <= length_; ++at) squares[at] = {path_[at]};
    return squares;
  }

  friend constexpr bool operator==(const Move&, const Move&) = default;

  // "11-15", or "22x15x8".
  friend std::string to_string(const Move& move) {
    std::string text = to_string(move.from());
    for (int at = 1; at <= move.length_; ++at) {
      text += move.captured_.empty() ? '-' : 'x';
      text += to_string(Square{move.path_[at]});
    }
    return text;
  }

 private:
  // A piece keeps to a quarter of the squares as it jumps, from which it can pass over only nine.
  std::array<std::uint8_t, 10> path_;
  std::uint8_t length_ = 0;
  Squares captured_;
};

// The pieces as the player to move sees them. Copy it freely in a search.
struct Position {
  static constexpr std::string_view game = "checkers";

  Squares mine = squares_numbered(1, 12);
  Squares theirs = squares_numbered(21, 32);
  Squares kings{};  // of both sides
  bool black_moves = true;
  int quiet = 0;  // plies since a man moved or a piece was taken

  static Position parse(std::string_view text) {
    const Fields fields(text);
    const std::string_view board = fields.symbols("board", "bBwW-", 32);
    Position position{.mine = {},
                      .theirs = {},
                      .black_moves = fields.symbols("mover", "bw", 1) == "b",
                      .quiet = fields.integer("quiet", 0, quiet_limit)};
    for (const Square square : all_squares) {
      const char piece = board[square.number() - 1];
      if (piece == '-') continue;
      const bool is_black = piece == 'b' || piece == 'B';
      Squares& side = is_black == position.black_moves ? position.mine : position.theirs;
      side = side.with(square);
      if (piece == 'B' || piece == 'W') position.kings = position.kings.with(square);
    }
    return position;
  }

  [[nodiscard]] constexpr Squares empties() const { return all_squares - mine - theirs; }

  // The mover's pieces that could step to an empty square, if no capture were due.
  [[nodiscard]] constexpr Squares steppers() const {
    Squares found;
    for (const int step : steps) found = found | (going(step) & stepped(empties(), -step));
    return found;
  }

  // The mover's pieces that can capture. If there are any, one of them must.
  [[nodiscard]] constexpr Squares jumpers() const {
    Squares found;
    for (const int step : steps) {
      found = found | (going(step) & stepped(theirs & stepped(empties(), -step), -step));
    }
    return found;
  }

  // In the order of their squares' numbers. It does not heed the draw rule: see `is_over`.
  [[nodiscard]] std::vector<Move> legal_moves() const {
    std::vector<Move> moves;
    moves.reserve(16);
    add_legal_moves(moves);
    return moves;
  }

  // The same, for a search that keeps its own lists.
  void add_legal_moves(std::vector<Move>& moves) const {
    if (const Squares due = jumpers(); !due.empty()) {
      for (const Square from : due) add_captures(Move(from), moves);
      return;
    }
    for (const Square from : steppers()) {
      for (const int step : steps) {
        const Squares landing = stepped(going(step) & Squares{}.with(from), step) & empties();
        if (!landing.empty()) moves.push_back(Move(from).then(*landing.begin()));
      }
    }
  }

  // After a legal move, as the opponent sees it.
  [[nodiscard]] constexpr Position play(const Move& move) const {
    const bool was_king = kings.contains(move.from());
    const bool is_king = was_king || (black_back_row | white_back_row).contains(move.to());
    const Squares other_kings = kings.without(move.from()) - move.captured();
    return {theirs - move.captured(), mine.without(move.from()).with(move.to()),
            is_king ? other_kings.with(move.to()) : other_kings, !black_moves,
            was_king && move.captured().empty() ? quiet + 1 : 0};
  }

  // The same pieces, as the opponent sees them.
  [[nodiscard]] constexpr Position swapped() const {
    return {theirs, mine, kings, !black_moves, quiet};
  }

  // A player who cannot move has lost, even on the ply that would have drawn.
  [[nodiscard]] constexpr bool is_lost() const { return steppers().empty() && jumpers().empty(); }
  [[nodiscard]] constexpr bool is_over() const { return quiet >= quiet_limit || is_lost(); }

  friend constexpr bool operator==(const Position&, const Position&) = default;

 private:
  // The mover's pieces that may go in this direction.
  [[nodiscard]] constexpr Squares going(int step) const {
    return (step > 0) == black_moves ? mine : mine & kings;
  }

  // A man stays a man until the move is over, so reaching the far row ends its capture.
  void add_captures(const Move& begun, std::vector<Move>& moves) const {
    bool goes_on = false;
    for (const int step : steps) {
      if (!going(step).contains(begun.from())) continue;
      const Squares jumped =
          stepped(Squares{}.with(begun.to()), step) & (theirs - begun.captured());
      const Squares landing = stepped(jumped, step) & empties().with(begun.from());
      if (landing.empty()) continue;
      goes_on = true;
      add_captures(begun.then(*landing.begin(), jumped), moves);
    }
    if (!goes_on) moves.push_back(begun);
  }
};

inline std::string to_string(const Position& position) {
  std::string board(32, '-');
  for (const Square square : position.mine | position.theirs) {
    const bool is_black = position.mine.contains(square) == position.black_moves;
    const std::string_view letters = position.kings.contains(square) ? "WB" : "wb";
    board[square.number() - 1] = letters[is_black ? 1 : 0];
  }
  return write_fields(
      {{"board", board}, {"mover", position.black_moves ? "b" : "w"}, {"quiet", position.quiet}});
}

}  // namespace arbiter::checkers
