// The rules of Connect Four. `arbiter rules build` makes a library of a copy of this file.
#include <arbiter/connect-four/position.hpp>
#include <arbiter/rules_library.hpp>

namespace arbiter::connect_four {
namespace {

std::string name_of(Seat seat) { return seat.index == 0 ? "Red" : "Yellow"; }

class ConnectFour final : public Copyable<ConnectFour> {
 public:
  [[nodiscard]] Mover mover() const override {
    return position_.is_over() ? Mover{Mover::Nobody} : Mover{Mover::Player, next_seat()};
  }

  [[nodiscard]] std::vector<std::string> legal_moves() const override {
    return texts_of(position_.is_over() ? Columns{} : position_.legal_moves());
  }

  Played apply(std::string_view move) override {
    const auto column = Column::parse(trim(move));
    if (!column) throw illegal_move(quote(move) + " is not a column, 1 to 7");
    const Bitboard landing = position_.landings() & column->cells();
    if (landing == 0) throw illegal_move("column " + to_string(*column) + " is full");
    position_ = position_.play(*column);
    last_ = landing;
    return {to_string(*column)};
  }

  [[nodiscard]] std::string view(Viewer /*viewer*/) const override { return to_string(position_); }

  [[nodiscard]] scene::Scene scene(Viewer viewer) const override {
    const bool moves = is_to_move(*this, viewer);
    scene::Grid grid{.style = scene::GridStyle::Rack,
                     .column_labels = {"1", "2", "3", "4", "5", "6", "7"},
                     .row_labels = std::vector<std::string>(height)};
    for (int row = height - 1; row >= 0; --row) {
      for (int index = 0; index < width; ++index) grid.cells.push_back(cell({index}, row, moves));
    }
    return {.panels = {{"", std::move(grid)}},
            .tallies = {"", ""},
            .news = news(),
            .prompt = moves ? "Drop a disc into a column, 1 to 7" : ""};
  }

  [[nodiscard]] Outcome outcome() const override {
    const int score = position_.is_lost() ? winning_score(position_.disc_count()) : 0;
    return position_.red_moves() ? higher_wins(0, score, true) : higher_wins(score, 0, true);
  }

 private:
  [[nodiscard]] Seat next_seat() const { return {position_.red_moves() ? 0 : 1}; }

  // The cell where a disc would land is named after the move, so that hints and reviews find it.
  [[nodiscard]] scene::Cell cell(Column column, int row, bool offered) const {
    const Bitboard bit = column.cell(row);
    const std::string move = to_string(column);
    scene::Cell result{.name = "column " + move + " row " + std::to_string(row + 1),
                       .description = "empty"};
    if ((position_.landings() & bit) != 0) {
      result.name = move;
      if (offered) result.choices = {{move, move}};
    }
    if ((position_.taken() & bit) == 0) return result;
    result.piece = scene::Piece::Disc;
    result.owner = (position_.mine & bit) != 0 ? next_seat() : other(next_seat());
    result.description = lower_case(name_of(*result.owner));
    result.last = bit == last_;
    result.changed = (full_lines(position_.theirs) & bit) != 0;
    if (offered && !position_.legal_moves().contains(column))
      result.refusal = "That column is full.";
    return result;
  }

  [[nodiscard]] std::string news() const {
    if (last_ == 0) return {};
    return name_of(other(next_seat())) + " dropped a disc into column " +
           to_string(*columns_of(last_).begin()) +
           (position_.is_lost() ? " and connected four." : ".");
  }

  Position position_;
  Bitboard last_ = 0;
};

Rules rules() {
  return {
      .name = "connect-four",
      .title = "Connect Four",
      .how_to_play =
          "Take turns to drop a disc into one of the seven columns, where it falls to the lowest "
          "empty cell. The first with four discs in a line, across, upright or slanting, wins. A "
          "move is a column from 1 to 7.",
      .seats = {"Red", "Yellow"},
      .default_openings = "random:4",
      .easy = "dropper:level=easy",
      .medium = "dropper:level=medium",
      .hard = "dropper",
      .analyst = "dropper",
      .start = [](Options& /*options*/) { return std::make_unique<ConnectFour>(); },
  };
}

}  // namespace
}  // namespace arbiter::connect_four

ARBITER_RULES(arbiter::connect_four::rules)
