// A whole game for Arbiter: take turns to mark a cell, and the first with enough in a row wins.
// docs/adding-a-game.md explains each part.
#include <arbiter/rules_library.hpp>

using namespace arbiter;

namespace {

class InARow final : public Copyable<InARow> {
 public:
  InARow(int size, int goal)
      : size_(size), goal_(goal), cells_(static_cast<std::size_t>(size) * size, '-') {}

  [[nodiscard]] Mover mover() const override {
    const bool is_full = cells_.find('-') == std::string::npos;
    return winner_ || is_full ? Mover{Mover::Nobody} : Mover{Mover::Player, next_};
  }

  [[nodiscard]] std::vector<std::string> legal_moves() const override {
    std::vector<std::string> moves;
    for (int cell = 0; cell < size_ * size_ && !winner_; ++cell) {
      if (cells_[cell] == '-') moves.push_back(name_of(cell));
    }
    return moves;
  }

  Played apply(std::string_view text) override {
    const std::string move = listed_move(*this, text);  // throws unless it is legal
    const int x = move[0] - 'a';
    const int y = move[1] - '1';
    last_ = y * size_ + x;
    cells_[last_] = mark_of(next_);
    for (const auto& [dx, dy] : {std::pair{1, 0}, {0, 1}, {1, 1}, {1, -1}}) {
      if (1 + run(x, y, dx, dy) + run(x, y, -dx, -dy) >= goal_) winner_ = next_;
    }
    next_ = other(next_);
    return {move};
  }

  // What a program is shown: the cells row by row, and the mark that goes next.
  [[nodiscard]] std::string view(Viewer /*viewer*/) const override {
    return write_fields({{"size", size_}, {"cells", cells_}, {"next", name_of(next_)}});
  }

  // What a person is shown. Without this function, they get the view and a button for each move.
  [[nodiscard]] scene::Scene scene(Viewer viewer) const override {
    const bool moves = is_to_move(*this, viewer);
    scene::Grid grid;
    for (int line = 0; line < size_; ++line) {
      grid.column_labels.push_back(name_of(line).substr(0, 1));
      grid.row_labels.push_back(std::to_string(line + 1));
    }
    for (int index = 0; index < size_ * size_; ++index) {
      scene::Cell cell{.name = name_of(index), .description = "empty", .last = index == last_};
      if (cells_[index] != '-') {
        cell.owner = Seat{cells_[index] == 'X' ? 0 : 1};
        cell.piece = cells_[index] == 'X' ? scene::Piece::Cross : scene::Piece::Ring;
        cell.description = name_of(*cell.owner);
      } else if (moves) {
        cell.choices = {{cell.name, cell.name}};
      }
      grid.cells.push_back(cell);
    }
    return {.panels = {{"", grid}},
            .news = last_ < 0 ? "" : name_of(other(next_)) + " marked " + name_of(last_) + ".",
            .prompt = moves ? "Mark a cell" : ""};
  }

  [[nodiscard]] Outcome outcome() const override {
    return {{winner_ == Seat{0} ? 1.0 : 0.0, winner_ == Seat{1} ? 1.0 : 0.0}, winner_};
  }

 private:
  static char mark_of(Seat seat) { return seat.index == 0 ? 'X' : 'O'; }
  static std::string name_of(Seat seat) { return {mark_of(seat)}; }

  [[nodiscard]] std::string name_of(int cell) const {
    return {static_cast<char>('a' + cell % size_), static_cast<char>('1' + cell / size_)};
  }

  // How many of the mover's marks follow the cell (x, y) in one direction.
  [[nodiscard]] int run(int x, int y, int dx, int dy) const {
    x += dx;
    y += dy;
    const bool is_on_board = x >= 0 && x < size_ && y >= 0 && y < size_;
    return is_on_board && cells_[y * size_ + x] == mark_of(next_) ? 1 + run(x, y, dx, dy) : 0;
  }

  int size_;
  int goal_;
  std::string cells_;
  Seat next_{0};
  int last_ = -1;
  std::optional<Seat> winner_;
};

Rules rules() {
  return {.name = "new-game",
          .title = "New Game",
          .how_to_play = "Take turns to mark a cell, such as b3. Enough marks in a line win.",
          .seats = {"X", "O"},
          .options = {{"size", "5", "Cells on a side: 3 to 9"},
                      {"goal", "4", "Marks in a line that win: 3 to 9"}},
          .start = [](Options& options) {
            const int size = options.integer("size", 5, 3, 9);
            return std::make_unique<InARow>(size, options.integer("goal", 4, 3, 9));
          }};
}

}  // namespace

ARBITER_RULES(rules)
