// The rules of English draughts. `arbiter rules build` makes a library of a copy of this file.
#include <arbiter/checkers/position.hpp>
#include <arbiter/rules_library.hpp>

namespace arbiter::checkers {
namespace {

std::string name_of(Seat seat) { return seat.index == 0 ? "Black" : "White"; }

// The squares of a move, whatever stands between them.
std::vector<Square> read_path(std::string_view text) {
  std::vector<Square> path;
  for (const std::string_view number : split(text, "-xX: \t\r\n")) {
    const auto square = Square::parse(number);
    if (!square) throw illegal_move(quote(number) + " is not a square, 1 to 32");
    path.push_back(*square);
  }
  if (path.size() < 2) throw illegal_move(quote(text) + " is not a move, such as 11-15 or 22x15x8");
  return path;
}

// Black sees the board from its own side. Everybody else sees it as books print it.
int place_of(Square square, Viewer viewer) {
  const int place = 8 * square.row() + square.column();
  return viewer == Seat{0} ? 63 - place : place;
}

class Checkers final : public Copyable<Checkers> {
 public:
  [[nodiscard]] Mover mover() const override {
    return position_.is_over() ? Mover{Mover::Nobody} : Mover{Mover::Player, next_seat()};
  }

  [[nodiscard]] std::vector<std::string> legal_moves() const override {
    return texts_of(position_.is_over() ? std::vector<Move>{} : position_.legal_moves());
  }

  Played apply(std::string_view text) override {
    const Move move = find_move(read_path(text));
    const bool was_king = position_.kings.contains(move.from());
    position_ = position_.play(move);
    last_ = move;
    crowned_ = !was_king && position_.kings.contains(move.to());
    return {to_string(move)};
  }

  [[nodiscard]] std::string view(Viewer /*viewer*/) const override { return to_string(position_); }

  [[nodiscard]] scene::Scene scene(Viewer viewer) const override {
    scene::Grid grid{.style = scene::GridStyle::Checkered,
                     .column_labels = std::vector<std::string>(8),
                     .row_labels = std::vector<std::string>(8),
                     .cells = std::vector<scene::Cell>(64)};
    for (const Square square : all_squares) grid.cells[place_of(square, viewer)] = cell(square);
    const std::string prompt = is_to_move(*this, viewer) ? offer_moves(grid, viewer) : "";
    std::vector<std::string> tallies(2);
    tallies[next_seat().index] = std::to_string(position_.mine.size());
    tallies[other(next_seat()).index] = std::to_string(position_.theirs.size());
    return {
        .panels = {{"", std::move(grid)}}, .tallies = tallies, .news = news(), .prompt = prompt};
  }

  [[nodiscard]] Outcome outcome() const override {
    const int score = position_.is_lost() ? 1 : 0;
    return position_.black_moves ? higher_wins(0, score, true) : higher_wins(score, 0, true);
  }

 private:
  [[nodiscard]] Seat next_seat() const { return {position_.black_moves ? 0 : 1}; }

  // Books often give only a capture's first and last squares, which will do if just one fits.
  [[nodiscard]] Move find_move(const std::vector<Square>& path) const {
    const std::vector<Move> legal = position_.legal_moves();
    std::vector<Move> fitting;
    for (const Move& move : legal) {
      if (move.from() != path.front() || move.to() != path.back()) continue;
      if (move.path() == path) return move;
      if (path.size() == 2) fitting.push_back(move);
    }
    if (fitting.size() == 1) return fitting.front();
    if (!fitting.empty()) throw illegal_move("say which way: " + join(texts_of(fitting), " or "));
    if (!position_.jumpers().empty()) {
      throw illegal_move("a capture must be made, and to its end: " +
                         join(texts_of(legal), " or "));
    }
    const std::string from = to_string(path.front());
    throw illegal_move(position_.mine.contains(path.front())
                           ? "the piece on " + from + " cannot make that move"
                           : name_of(next_seat()) + " has no piece on " + from);
  }

  [[nodiscard]] scene::Cell cell(Square square) const {
    scene::Cell result{.name = to_string(square), .description = "empty"};
    result.last = last_ && last_->to() == square;
    result.changed = last_ && last_->captured().with(last_->from()).contains(square);
    if (position_.empties().contains(square)) return result;
    const bool is_king = position_.kings.contains(square);
    result.piece = is_king ? scene::Piece::King : scene::Piece::Disc;
    result.owner = position_.mine.contains(square) ? next_seat() : other(next_seat());
    result.description = lower_case(name_of(*result.owner)) + (is_king ? " king" : " man");
    return result;
  }

  // Puts each move on the piece that makes it, and returns the prompt.
  std::string offer_moves(scene::Grid& grid, Viewer viewer) const {
    const std::vector<Move> legal = position_.legal_moves();
    for (const Move& move : legal) {
      scene::Choice choice{to_string(move), to_string(move)};
      for (const Square square : move.path()) choice.covers.push_back(place_of(square, viewer));
      choice.covers.erase(choice.covers.begin());
      grid.cells[place_of(move.from(), viewer)].choices.push_back(std::move(choice));
    }
    const bool must_capture = !position_.jumpers().empty();
    for (const Square square : position_.mine) {
      scene::Cell& own = grid.cells[place_of(square, viewer)];
      if (!own.choices.empty()) continue;
      own.refusal =
          must_capture ? "Another piece can capture, so it must." : "That piece is blocked.";
    }
    return (must_capture ? "Make a capture, such as " : "Move a piece, such as ") +
           to_string(legal.front());
  }

  [[nodiscard]] std::string news() const {
    if (!last_) return {};
    std::string text = name_of(other(next_seat())) + " played " + to_string(*last_);
    if (crowned_) text += " and crowned a king";
    const int left = (quiet_limit - position_.quiet + 1) / 2;
    if (position_.is_lost()) return text + ". " + name_of(next_seat()) + " had no move left.";
    if (left == 0) return text + ". For 40 moves each, no man moved and nothing was taken.";
    if (left > 10) return text + '.';
    return text + ". Moves left before a draw, unless a man moves or a piece is taken: " +
           std::to_string(left) + '.';
  }

  Position position_;
  std::optional<Move> last_;
  bool crowned_ = false;
};

Rules rules() {
  return {
      .name = "checkers",
      .title = "Checkers",
      .how_to_play =
          "Move a piece one square diagonally forward, or jump over an opposing piece to take it. "
          "If you can jump you must, and go on for as long as that piece can. A man that reaches "
          "the "
          "far row becomes a king, which also goes backward. Whoever cannot move loses. It is a "
          "draw "
          "after 40 moves each in which no man moved and nothing was taken. A move is written with "
          "the squares' numbers, such as 11-15 or 22x15x8.",
      .seats = {"Black", "White"},
      .default_openings = "random:3",
      .easy = "jumper:level=easy",
      .medium = "jumper:level=medium",
      .hard = "jumper",
      .analyst = "jumper",
      .unit = "pieces",
      .start = [](Options& /*options*/) { return std::make_unique<Checkers>(); },
  };
}

}  // namespace
}  // namespace arbiter::checkers

ARBITER_RULES(arbiter::checkers::rules)
