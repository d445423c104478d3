#include "rules.hpp"

#include <arbiter/fields.hpp>
#include <arbiter/reversi/board.hpp>

#include "games/common_rules.hpp"

namespace arbiter::reversi {
namespace {

Seat seat_of(Color color) { return {static_cast<int>(color)}; }

class ReversiState final : public Copyable<ReversiState> {
 public:
  explicit ReversiState(Board start) : board_(start) {}

  [[nodiscard]] Mover mover() const override {
    if (!board_.position.legal_moves().empty()) return {Mover::Player, seat_of(board_.mover)};
    if (board_.position.must_pass()) return {Mover::Forced, seat_of(board_.mover)};
    return {Mover::Nobody};
  }

  [[nodiscard]] std::vector<std::string> legal_moves() const override {
    if (board_.position.must_pass()) return {std::string(pass_text)};
    return texts_of(board_.position.legal_moves());
  }

  Played apply(std::string_view move) override {
    const std::string text = lower_case(trim(move));
    if (text == pass_text) {
      if (!board_.position.must_pass()) {
        throw illegal_move(to_string(board_.mover) + " has a move and may not pass");
      }
      board_ = board_.pass();
      return {text};
    }
    const auto square = Square::parse(text);
    if (!square) throw illegal_move(quote(move) + " is not a square from a1 to h8");
    if (board_.at(*square)) throw illegal_move(text + " is taken");
    const Squares flipped = board_.position.flips(*square);
    if (flipped.empty()) throw illegal_move(text + " flips nothing for " + to_string(board_.mover));
    last_ = LastMove{board_.mover, *square, flipped};
    board_ = board_.play(*square);
    return {text};
  }

  [[nodiscard]] std::string view(Viewer /*viewer*/) const override { return to_string(board_); }

  [[nodiscard]] scene::Scene scene(Viewer viewer) const override {
    const bool moves = is_to_move(*this, viewer);
    scene::Grid grid{.style = scene::GridStyle::Felt,
                     .column_labels = {"a", "b", "c", "d", "e", "f", "g", "h"},
                     .row_labels = {"1", "2", "3", "4", "5", "6", "7", "8"}};
    const Squares offered = moves ? board_.position.legal_moves() : Squares{};
    grid.cells.resize(64);
    for (int index = 0; index < 64; ++index) fill(grid.cells[index], Square{index}, offered);
    scene::Scene result{.tallies = {tally(Color::Black), tally(Color::White)},
                        .news = news(),
                        .prompt = moves ? "Place a disc" : ""};
    result.panels.push_back({"", std::move(grid)});  // a list in braces would copy every cell
    return result;
  }

  [[nodiscard]] Outcome outcome() const override {
    const auto discs = [&](Color color) { return static_cast<double>(board_.discs(color).size()); };
    if (!board_.position.is_over()) return {{discs(Color::Black), discs(Color::White)}};
    const Position black = board_.mover == Color::Black ? board_.position : board_.position.pass();
    const double lead = black.final_lead();
    Outcome result{{32 + lead / 2, 32 - lead / 2}};
    if (lead != 0) result.winner = seat_of(lead > 0 ? Color::Black : Color::White);
    return result;
  }

 private:
  struct LastMove {
    Color color;
    Square square;
    Squares flipped;
  };

  void fill(scene::Cell& cell, Square square, Squares offered) const {
    const auto color = board_.at(square);
    cell.name = to_string(square);
    if (!color) {
      cell.description = "empty";
    } else {
      cell.description = color == Color::Black ? "black" : "white";
      cell.piece = scene::Piece::Disc;
      cell.owner = seat_of(*color);
    }
    if (offered.contains(square)) cell.choices = {{cell.name, cell.name}};
    cell.last = last_ && last_->square == square;
    cell.changed = last_ && last_->flipped.contains(square);
  }

  [[nodiscard]] std::string tally(Color color) const {
    return std::to_string(board_.discs(color).size());
  }

  [[nodiscard]] std::string news() const {
    if (!last_) return {};
    const bool passed = last_->color == board_.mover;
    return to_string(last_->color) + " played " + to_string(last_->square) + " and flipped " +
           std::to_string(last_->flipped.size()) + "." +
           (passed ? " " + to_string(opposite(last_->color)) + " had to pass." : "");
  }

  Board board_;
  std::optional<LastMove> last_;
};

// The option has no default, so that only a game from a set position records it.
Board set_position(std::string marks) {
  const bool well_formed = marks.size() == 65 && marks.back() != '-' &&
                           marks.find_first_not_of("XO-") == std::string::npos;
  if (!well_formed) {
    throw Error(Error::Invalid, "option position must be 64 of X, O and -, and then X or O");
  }
  const Board board = Board::parse(marks.insert(64, 1, ' '));
  if (board.position.empties().size() > 60 || board.position.is_over()) {
    throw Error(Error::Invalid, "a starting position must have four discs and a move to play");
  }
  return board;
}

std::unique_ptr<State> start(Options& options) {
  const bool black_first = options.choice("first", {"black", "white"}) == "black";
  const std::string position = upper_case(options.text("position"));
  if (!position.empty()) return std::make_unique<ReversiState>(set_position(position));
  return std::make_unique<ReversiState>(Board::start(black_first ? Color::Black : Color::White));
}

std::string ladder(int level) { return "ladder:level=" + std::to_string(level); }

}  // namespace

Rules rules() {
  std::vector<std::string> levels;
  for (int level = 1; level <= 9; ++level) levels.push_back(ladder(level));
  return {
      .name = "reversi",
      .title = "Reversi",
      .how_to_play =
          "Place a disc so that it encloses a straight line of your opponent's discs, which then "
          "become yours. A player with no such move passes. When neither can move, whoever has "
          "more discs wins. A move is a square, such as f5.",
      .seats = {"Black", "White"},
      .options = {{"first", "black", "Who moves first: black or white"}},
      .roles = {{"black", Seat{0}}, {"white", Seat{1}}},
      .default_openings = "random:4",
      .easy = ladder(2),
      .medium = ladder(6),
      .hard = "champion:ms=240",
      .levels = levels,
      .analyst = "champion:ms=250",
      .unit = "discs",
      .notation = "othello",
      .start = start,
  };
}

}  // namespace arbiter::reversi
