#include "rules.hpp"

#include <arbiter/qubic/position.hpp>

#include "games/common_rules.hpp"

namespace arbiter::qubic {
namespace {

std::string mark_of(Seat seat) { return seat.index == 0 ? "X" : "O"; }

class QubicState final : public Copyable<QubicState> {
 public:
  [[nodiscard]] Mover mover() const override {
    return position_.is_over() ? Mover{Mover::Nobody} : Mover{Mover::Player, next_seat()};
  }

  [[nodiscard]] std::vector<std::string> legal_moves() const override {
    return texts_of(position_.is_over() ? Cells{} : position_.empties());
  }

  Played apply(std::string_view move) override {
    const auto cell = Cell::parse(join(split(move), ""));
    if (!cell) throw illegal_move(quote(move) + " is not a layer, column and row, 1a1 to 4d4");
    if (!position_.empties().contains(*cell)) throw illegal_move(to_string(*cell) + " is taken");
    position_ = position_.play(*cell);
    last_ = cell;
    return {to_string(*cell)};
  }

  [[nodiscard]] std::string view(Viewer /*viewer*/) const override { return to_string(position_); }

  [[nodiscard]] scene::Scene scene(Viewer viewer) const override {
    const bool moves = is_to_move(*this, viewer);
    scene::Scene scene{.tallies = {"", ""},
                       .news = news(),
                       .prompt = moves ? "Mark a cell: layer, column and row, such as 2b3" : ""};
    for (int layer = 0; layer < 4; ++layer) {
      scene::Grid grid{.column_labels = {"a", "b", "c", "d"}, .row_labels = {"1", "2", "3", "4"}};
      for (int index = 0; index < 16; ++index) {
        grid.cells.push_back(cell({layer * 16 + index}, moves));
      }
      scene.panels.push_back({"Layer " + std::to_string(layer + 1), std::move(grid)});
    }
    return scene;
  }

  [[nodiscard]] Outcome outcome() const override {
    if (!position_.is_lost()) return {{0, 0}};
    return position_.x_moves() ? higher_wins(0, 1, true) : higher_wins(1, 0, true);
  }

 private:
  [[nodiscard]] Seat next_seat() const { return {position_.x_moves() ? 0 : 1}; }

  [[nodiscard]] scene::Cell cell(Cell place, bool offered) const {
    scene::Cell result{.name = to_string(place), .description = "empty"};
    if (position_.empties().contains(place)) {
      if (offered) result.choices = {{result.name, result.name}};
      return result;
    }
    const Seat owner = position_.mine.contains(place) ? next_seat() : other(next_seat());
    result.owner = owner;
    result.piece = owner.index == 0 ? scene::Piece::Cross : scene::Piece::Ring;
    result.description = mark_of(owner);
    result.last = last_ == place;
    result.changed = full_lines(position_.theirs).contains(place);
    return result;
  }

  [[nodiscard]] std::string news() const {
    if (!last_) return {};
    const std::string played = mark_of(other(next_seat())) + " played " + to_string(*last_);
    if (!position_.is_lost()) return played + ".";
    return played + " and completed " + join(texts_of(full_lines(position_.theirs)), " ") + ".";
  }

  Position position_;
  std::optional<Cell> last_;
};

std::unique_ptr<State> start(Options& /*options*/) { return std::make_unique<QubicState>(); }

}  // namespace

Rules rules() {
  return {
      .name = "qubic",
      .title = "Qubic",
      .how_to_play =
          "Tic-tac-toe in a cube of four layers. Take turns to mark a cell; the first with four in "
          "a straight line wins. A line may lie in one layer or pass through all four, straight or "
          "diagonally. A move is a layer, a column and a row, such as 2b3.",
      .seats = {"X", "O"},
      .roles = {{"x", Seat{0}}, {"o", Seat{1}}},
      .easy = "cubist:level=easy",
      .medium = "cubist:level=medium",
      .hard = "cubist",
      .start = start,
  };
}

}  // namespace arbiter::qubic
