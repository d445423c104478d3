#include "rules.hpp"

#include <arbiter/dots-and-boxes/position.hpp>

#include "games/common_rules.hpp"

namespace arbiter::dots_and_boxes {
namespace {

std::string seat_name(Seat seat) { return seat.index == 0 ? "First" : "Second"; }

class DotsAndBoxesState final : public Copyable<DotsAndBoxesState> {
 public:
  explicit DotsAndBoxesState(Size size) : position_{size}, drawn_by_(size.line_count()) {}

  [[nodiscard]] Mover mover() const override {
    return position_.is_over() ? Mover{Mover::Nobody} : Mover{Mover::Player, position_.mover};
  }

  [[nodiscard]] std::vector<std::string> legal_moves() const override {
    return texts_of(position_.legal_moves());
  }

  Played apply(std::string_view move) override {
    const auto line = Line::parse(trim(move));
    if (!line) throw illegal_move(quote(move) + " is not two neighbouring dots, such as a1-b1");
    const std::string text = to_string(*line);
    if (!position_.size.has(*line)) throw illegal_move(text + " is off the board");
    if (position_.is_drawn(*line)) throw illegal_move(text + " is already drawn");
    if (!streak_ || streak_->before.mover != position_.mover) streak_ = {position_};
    streak_->last = *line;
    drawn_by_[position_.size.index_of(*line)] = position_.mover;
    position_ = position_.play(*line);
    return {text};
  }

  [[nodiscard]] std::string view(Viewer /*viewer*/) const override { return to_string(position_); }

  [[nodiscard]] scene::Scene scene(Viewer viewer) const override {
    const bool moves = is_to_move(*this, viewer);
    return {.panels = {{"", grid(moves)}},
            .tallies = {std::to_string(position_.score({0})), std::to_string(position_.score({1}))},
            .news = news(),
            .prompt = moves ? "Draw a line, such as " + legal_moves().front() : ""};
  }

  [[nodiscard]] Outcome outcome() const override {
    return higher_wins(position_.score({0}), position_.score({1}), position_.is_over());
  }

 private:
  // The moves that one seat has just made in a row.
  struct Streak {
    Position before;
    Line last{};
  };

  [[nodiscard]] scene::Grid grid(bool offered) const {
    scene::Grid grid{.style = scene::GridStyle::Lattice};
    for (int x = 0; x <= 2 * position_.size.columns; ++x) {
      grid.column_labels.emplace_back(x % 2 == 0 ? 1 : 0, static_cast<char>('a' + x / 2));
    }
    for (int y = 0; y <= 2 * position_.size.rows; ++y) {
      grid.row_labels.push_back(y % 2 == 0 ? std::to_string(y / 2 + 1) : "");
      for (int x = 0; x <= 2 * position_.size.columns; ++x) {
        grid.cells.push_back(cell({x / 2, y / 2}, x % 2 == 1, y % 2 == 1, offered));
      }
    }
    return grid;
  }

  [[nodiscard]] scene::Cell cell(Dot dot, bool to_right, bool below, bool offered) const {
    if (to_right && below) return box_cell(dot);
    if (to_right || below) return line_cell({dot, below}, offered);
    return {.piece = scene::Piece::Dot, .name = to_string(dot), .description = "dot"};
  }

  [[nodiscard]] scene::Cell box_cell(Dot box) const {
    scene::Cell cell{.owner = position_.owner(box), .name = "box " + to_string(box)};
    cell.description = cell.owner ? "taken by " + seat_name(*cell.owner) : "open";
    if (cell.owner) cell.piece = scene::Piece::Box;
    cell.changed = cell.owner && streak_ && !streak_->before.owner(box);
    return cell;
  }

  [[nodiscard]] scene::Cell line_cell(Line line, bool offered) const {
    scene::Cell cell{.owner = drawn_by_[position_.size.index_of(line)], .name = to_string(line)};
    cell.description = cell.owner ? "drawn" : "not drawn";
    if (cell.owner) cell.piece = scene::Piece::Line;
    if (!cell.owner && offered) cell.choices = {{cell.name, cell.name}};
    cell.last = streak_ && streak_->last == line;
    return cell;
  }

  [[nodiscard]] std::string news() const {
    if (!streak_) return {};
    const Seat seat = streak_->before.mover;
    const int closed = position_.score(seat) - streak_->before.score(seat);
    const std::string drew = " drew " + to_string(streak_->last) + ".";
    if (closed == 0) return seat_name(seat) + drew;
    const std::string took = seat_name(seat) + " closed " + counted(closed, "box", "boxes");
    if (position_.mover != seat) return took + " and" + drew;
    return took + (position_.is_over() ? "." : " and earned another move.");
  }

  Position position_;
  std::vector<std::optional<Seat>> drawn_by_;
  std::optional<Streak> streak_;
};

std::unique_ptr<State> start(Options& options) {
  const std::string text = options.text("size");
  if (const auto size = Size::parse(text)) return std::make_unique<DotsAndBoxesState>(*size);
  throw Error(Error::Invalid, "option size must be from 1x1 to 9x9 boxes, not " + quote(text));
}

}  // namespace

Rules rules() {
  return {
      .name = "dots-and-boxes",
      .title = "Dots and Boxes",
      .how_to_play =
          "Take turns to draw a line between two neighbouring dots. Whoever draws the fourth side "
          "of a box takes it and must move again. When every line is drawn, whoever has more boxes "
          "wins. A move is two dots, such as a1-b1.",
      .seats = {seat_name({0}), seat_name({1})},
      .options = {{"size", "5x5", "Columns by rows of boxes, from 1x1 to 9x9"}},
      .roles = {{"first", Seat{0}}, {"second", Seat{1}}},
      .easy = "boxer:level=easy",
      .medium = "boxer:level=medium",
      .hard = "boxer",
      .start = start,
  };
}

}  // namespace arbiter::dots_and_boxes
