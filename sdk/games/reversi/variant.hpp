// Reversi on any board from 4 by 4 to 12 by 12, with either goal and either rule for passes. The
// Position and Square here have the names and the functions of the 8 by 8 ones, which are quicker.
// A plugin that takes this Position plays the standard game and every variant:
//
//   using namespace arbiter::reversi::variant;
//   Square choose(const Position& position, arbiter::Turn& turn);
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string>
#include <string_view>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

namespace arbiter::reversi::variant {

inline constexpr int min_size = 4;
inline constexpr int max_size = 12;

// Rows are this many indexes apart on every board. The unused columns keep lines from wrapping.
inline constexpr int row_length = 16;

struct Square {
  int index = 0;

  static constexpr Square at(int column, int row) { return {row * row_length + column}; }

  // "f5" or "L12". It may be off a smaller board.
  static std::optional<Square> parse(std::string_view text) {
    if (text.size() < 2 || text[1] == '0') return std::nullopt;
    const int column = text[0] - (text[0] >= 'a' ? 'a' : 'A');
    const int row = parse_number<int>(text.substr(1)).value_or(0);
    if (column < 0 || column >= max_size || row < 1 || row > max_size) return std::nullopt;
    return at(column, row - 1);
  }

  [[nodiscard]] constexpr int column() const { return index % row_length; }
  [[nodiscard]] constexpr int row() const { return index / row_length; }

  friend constexpr bool operator==(Square, Square) = default;
};

inline std::string to_string(Square square) {
  return static_cast<char>('a' + square.column()) + std::to_string(square.row() + 1);
}

// A set of squares, which a range-based for visits row by row from a1.
struct Squares {
  using Words = std::array<std::uint64_t, 3>;

  class Iterator {
   public:
    using iterator_category = std::input_iterator_tag;
    using value_type = Square;
    using difference_type = std::ptrdiff_t;
    using pointer = void;
    using reference = Square;

    constexpr explicit Iterator(const Words& left = {}) : left_(left) {}
    constexpr Square operator*() const { return {64 * word() + std::countr_zero(left_[word()])}; }
    constexpr Iterator& operator++() {
      std::uint64_t& bits = left_[word()];
      bits &= bits - 1;
      return *this;
    }
    constexpr Iterator operator++(int) {
      const Iterator before = *this;
      ++*this;
      return before;
    }
    friend constexpr bool operator==(const Iterator&, const Iterator&) = default;

   private:
    [[nodiscard]] constexpr int word() const {
      if (left_[0] != 0) return 0;
      return left_[1] != 0 ? 1 : 2;
    }

    Words left_;
  };

  Words words{};

  [[nodiscard]] constexpr Iterator begin() const { return Iterator(words); }
  [[nodiscard]] static constexpr Iterator end() { return Iterator(); }
  [[nodiscard]] constexpr bool empty() const { return (words[0] | words[1] | words[2]) == 0; }
  [[nodiscard]] constexpr int size() const {
    return std::popcount(words[0]) + std::popcount(words[1]) + std::popcount(words[2]);
  }
  [[nodiscard]] constexpr bool contains(Square square) const {
    return (words[square.index / 64] >> square.index % 64 & 1U) != 0;
  }
  [[nodiscard]] constexpr Squares with(Square square) const {
    Squares more = *this;
    more.words[square.index / 64] |= std::uint64_t{1} << square.index % 64;
    return more;
  }

  // Each square moved by `step` indexes, which is from -63 to 63 and not 0.
  [[nodiscard]] constexpr Squares shifted(int step) const {
    const auto [low, middle, high] = words;
    if (step > 0) {
      return {
          {low << step, middle << step | low >> (64 - step), high << step | middle >> (64 - step)}};
    }
    return {{low >> -step | middle << (64 + step), middle >> -step | high << (64 + step),
             high >> -step}};
  }

  friend constexpr Squares operator|(const Squares& a, const Squares& b) {
    return {{a.words[0] | b.words[0], a.words[1] | b.words[1], a.words[2] | b.words[2]}};
  }
  friend constexpr Squares operator&(const Squares& a, const Squares& b) {
    return {{a.words[0] & b.words[0], a.words[1] & b.words[1], a.words[2] & b.words[2]}};
  }
  friend constexpr Squares operator-(const Squares& a, const Squares& b) {
    return {{a.words[0] & ~b.words[0], a.words[1] & ~b.words[1], a.words[2] & ~b.words[2]}};
  }
  friend constexpr bool operator==(const Squares&, const Squares&) = default;
};

namespace detail {

inline constexpr std::array<int, 8> steps{1,
                                          -1,
                                          row_length,
                                          -row_length,
                                          row_length - 1,
                                          1 - row_length,
                                          row_length + 1,
                                          -row_length - 1};

// The squares of the board of each size.
inline constexpr auto boards = [] {
  std::array<Squares, max_size + 1> all{};
  for (int size = min_size; size <= max_size; ++size) {
    for (int index = 0; index < size * size; ++index) {
      all[size] = all[size].with(Square::at(index % size, index / size));
    }
  }
  return all;
}();

// The unbroken lines of `discs` that start one step from a square of `from`.
constexpr Squares lines(const Squares& from, const Squares& discs, int step) {
  Squares found;
  for (Squares edge = from.shifted(step) & discs; !edge.empty();
       edge = edge.shifted(step) & discs) {
    found = found | edge;
  }
  return found;
}

}  // namespace detail

// The game's options `size`, `goal` and `passes`.
struct Variant {
  int size = 8;
  bool fewest_wins = false;
  bool pass_ends_game = false;

  [[nodiscard]] constexpr Squares squares() const { return detail::boards[size]; }
  [[nodiscard]] constexpr Squares corners() const { return inset_corners(0); }
  // Diagonally next to a corner.
  [[nodiscard]] constexpr Squares x_squares() const { return inset_corners(1); }

  friend constexpr bool operator==(Variant, Variant) = default;

 private:
  [[nodiscard]] constexpr Squares inset_corners(int near) const {
    const int far = size - 1 - near;
    const Squares top = Squares{}.with(Square::at(near, near)).with(Square::at(far, near));
    return top.with(Square::at(near, far)).with(Square::at(far, far));
  }
};

// The discs as the player to move sees them, and the rules. Copy it freely in a search.
struct Position {
  static constexpr std::string_view game = "reversi+";

  Squares mine{};
  Squares theirs{};
  Variant rules{};

  // Black to move. On a board of odd size, the four discs lie nearer to a1.
  static constexpr Position start(Variant rules = {}) {
    const int near = rules.size / 2 - 1;
    const int far = near + 1;
    return {Squares{}.with(Square::at(far, near)).with(Square::at(near, far)),
            Squares{}.with(Square::at(near, near)).with(Square::at(far, far)), rules};
  }

  // A view: the squares row by row (X black, O white, - empty), a space, and who moves (X or O).
  // The words goal=fewest and passes=end follow where they hold.
  static Position parse(std::string_view text) {
    const std::string_view marks = text.substr(0, text.find_first_not_of("XO-"));
    const std::string_view mover = text.substr(marks.size(), 2);
    int size = min_size;
    while (size < max_size && size * size != std::ssize(marks)) ++size;
    if (size * size != std::ssize(marks) || (mover != " X" && mover != " O")) {
      throw Error(Error::BadData,
                  quote(text) + " is not a square board of X, O and -, a space, and X or O");
    }
    const auto words = split(text);
    const auto says = [&](std::string_view word) { return std::ranges::count(words, word) > 0; };
    Position position{.rules = {size, says("goal=fewest"), says("passes=end")}};
    for (int index = 0; index < size * size; ++index) {
      if (marks[index] == '-') continue;
      Squares& discs = marks[index] == mover[1] ? position.mine : position.theirs;
      discs = discs.with(Square::at(index % size, index / size));
    }
    return position;
  }

  [[nodiscard]] constexpr Squares empties() const { return rules.squares() - (mine | theirs); }

  [[nodiscard]] constexpr Squares legal_moves() const {
    Squares ends;
    for (const int step : detail::steps) {
      ends = ends | detail::lines(mine, theirs, step).shifted(step);
    }
    return ends & empties();
  }

  // The discs that a move on an empty square turns over.
  [[nodiscard]] constexpr Squares flips(Square move) const {
    Squares flipped;
    for (const int step : detail::steps) {
      const Squares line = detail::lines(Squares{}.with(move), theirs, step);
      if (!(line.shifted(step) & mine).empty()) flipped = flipped | line;
    }
    return flipped;
  }

  // After a legal move, as the opponent sees it.
  [[nodiscard]] constexpr Position play(Square move) const {
    const Squares flipped = flips(move);
    return {theirs - flipped, (mine | flipped).with(move), rules};
  }

  [[nodiscard]] constexpr Position pass() const { return {theirs, mine, rules}; }

  [[nodiscard]] constexpr bool must_pass() const {
    return !rules.pass_ends_game && legal_moves().empty() && !pass().legal_moves().empty();
  }

  [[nodiscard]] constexpr bool is_over() const {
    return legal_moves().empty() && (rules.pass_ends_game || pass().legal_moves().empty());
  }

  [[nodiscard]] constexpr int disc_lead() const { return mine.size() - theirs.size(); }

  // The lead in points at the end of a game, where the empty squares go to the winner. More is
  // better for the player to move, whatever the goal.
  [[nodiscard]] constexpr int final_lead() const {
    const int lead = rules.fewest_wins ? -disc_lead() : disc_lead();
    if (lead == 0) return 0;
    return lead > 0 ? lead + empties().size() : lead - empties().size();
  }

  friend constexpr bool operator==(const Position&, const Position&) = default;
};

}  // namespace arbiter::reversi::variant
