#pragma once

#include <algorithm>
#include <array>
#include <bitset>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <arbiter/dots-and-boxes/line.hpp>
#include <arbiter/fields.hpp>
#include <arbiter/seat.hpp>

namespace arbiter::dots_and_boxes {

inline constexpr Size largest{longest_side, longest_side};

// Copy it freely in a search.
struct Position {
  static constexpr std::string_view game = "dots-and-boxes";

  Size size;
  std::bitset<largest.line_count()> drawn{};                // by Size::index_of
  std::array<std::bitset<largest.box_count()>, 2> owned{};  // for each seat
  Seat mover{};

  static Position parse(std::string_view text) {
    const Fields fields(text);
    Position position{.size = fields.one<Size>("size"), .mover = {fields.integer("mover", 0, 1)}};
    const auto lines = fields.symbols("lines", "#-", position.size.line_count());
    const auto boxes = fields.symbols("boxes", "01-", position.size.box_count());
    for (int index = 0; index < std::ssize(lines); ++index) {
      position.drawn[index] = lines[index] == '#';
    }
    for (int index = 0; index < std::ssize(boxes); ++index) {
      if (boxes[index] != '-') position.owned[boxes[index] - '0'].set(index);
    }
    return position;
  }

  [[nodiscard]] bool is_drawn(Line line) const { return drawn[size.index_of(line)]; }
  [[nodiscard]] int score(Seat seat) const { return static_cast<int>(owned[seat.index].count()); }
  [[nodiscard]] bool is_over() const { return score({0}) + score({1}) == size.box_count(); }

  [[nodiscard]] std::optional<Seat> owner(Dot box) const {
    for (const Seat seat : {Seat{0}, Seat{1}}) {
      if (owned[seat.index][size.index_of(box)]) return seat;
    }
    return std::nullopt;
  }

  [[nodiscard]] std::vector<Line> legal_moves() const {
    std::vector<Line> moves;
    for (int index = 0; index < size.line_count(); ++index) {
      if (!drawn[index]) moves.push_back(size.line_at(index));
    }
    return moves;
  }

  // How many sides of a box are drawn. 0 for one that is off the board.
  [[nodiscard]] int sides(Dot box) const {
    if (!size.has_box(box)) return 0;
    const auto drawn_here = [&](Line side) { return is_drawn(side); };
    return static_cast<int>(std::ranges::count_if(sides_of(box), drawn_here));
  }

  // Whether an undrawn line would be a box's fourth side, and whether its third.
  [[nodiscard]] bool closes_box(Line line) const { return borders(line, 3); }
  [[nodiscard]] bool offers_box(Line line) const { return borders(line, 2); }

  // After a legal move. Whoever closes a box moves again.
  [[nodiscard]] Position play(Line line) const {
    Position next = *this;
    next.drawn.set(size.index_of(line));
    for (const Dot box : line.boxes()) {
      if (next.sides(box) == 4) next.owned[mover.index].set(size.index_of(box));
    }
    if (next.owned == owned) next.mover = {1 - mover.index};
    return next;
  }

 private:
  [[nodiscard]] bool borders(Line line, int drawn_sides) const {
    return std::ranges::any_of(line.boxes(), [&](Dot box) { return sides(box) == drawn_sides; });
  }
};

inline std::string to_string(const Position& position) {
  std::string lines;
  std::string boxes(position.size.box_count(), '-');
  for (int index = 0; index < position.size.line_count(); ++index) {
    lines += position.drawn[index] ? '#' : '-';
  }
  for (int index = 0; index < position.size.box_count(); ++index) {
    if (position.owned[0][index]) boxes[index] = '0';
    if (position.owned[1][index]) boxes[index] = '1';
  }
  return write_fields(
      {{"size", position.size}, {"lines", lines}, {"boxes", boxes}, {"mover", position.mover}});
}

}  // namespace arbiter::dots_and_boxes
