#include "rules.hpp"

#include <algorithm>

#include <arbiter/fields.hpp>
#include <arbiter/reversi/board.hpp>
#include <arbiter/reversi/variant.hpp>

#include "games/common_rules.hpp"

namespace arbiter::reversi {
namespace {

Seat seat_of(Color color) { return {static_cast<int>(color)}; }

using variant::Variant;

constexpr Variant rules_in(Position /*position*/) { return {}; }
constexpr Variant rules_in(const variant::Position& position) { return position.rules; }

// What follows the side to move in a view.
std::string rule_words(Variant rules) {
  return std::string(rules.fewest_wins ? " goal=fewest" : "") +
         (rules.pass_ends_game ? " passes=end" : "");
}

// What people cannot tell from the board.
std::string reminder_of(Variant rules) {
  if (!rules.fewest_wins) return rules.pass_ends_game ? "A pass ends the game" : "";
  return rules.pass_ends_game ? "Fewest discs wins; a pass ends it" : "Fewest discs wins";
}

// `Discs` is either Position: the standard game's is quicker.
template <typename Discs>
class ReversiState final : public Copyable<ReversiState<Discs>> {
  using Set = decltype(Discs{}.empties());
  using Place = typename Set::Iterator::value_type;

 public:
  ReversiState(const Discs& position, Color mover) : position_(position), mover_(mover) {}

  [[nodiscard]] Mover mover() const override {
    if (!position_.legal_moves().empty()) return {Mover::Player, seat_of(mover_)};
    if (position_.must_pass()) return {Mover::Forced, seat_of(mover_)};
    return {Mover::Nobody};
  }

  [[nodiscard]] std::vector<std::string> legal_moves() const override {
    if (position_.must_pass()) return {std::string(pass_text)};
    return texts_of(position_.legal_moves());
  }

  Played apply(std::string_view move) override {
    const std::string text = lower_case(trim(move));
    if (text == pass_text) {
      if (!position_.must_pass()) {
        throw illegal_move(to_string(mover_) + " has a move and may not pass");
      }
      position_ = position_.pass();
      mover_ = opposite(mover_);
      return {text};
    }
    const auto square = Place::parse(text);
    if (!square || std::max(square->column(), square->row()) >= size()) {
      throw illegal_move(quote(move) + " is not a square from a1 to " +
                         to_string(Place::at(size() - 1, size() - 1)));
    }
    if (!position_.empties().contains(*square)) throw illegal_move(text + " is taken");
    const Set flipped = position_.flips(*square);
    if (flipped.empty()) throw illegal_move(text + " flips nothing for " + to_string(mover_));
    last_ = LastMove{mover_, *square, flipped};
    position_ = position_.play(*square);
    mover_ = opposite(mover_);
    return {text};
  }

  [[nodiscard]] std::string view(Viewer /*viewer*/) const override {
    const int squares = size() * size();
    std::string text(squares + 2, '-');
    for (const Place disc : discs(Color::Black)) text[disc.row() * size() + disc.column()] = 'X';
    for (const Place disc : discs(Color::White)) text[disc.row() * size() + disc.column()] = 'O';
    text[squares] = ' ';
    text[squares + 1] = mover_ == Color::Black ? 'X' : 'O';
    text += rule_words(rules_in(position_));
    return text;
  }

  [[nodiscard]] scene::Scene scene(Viewer viewer) const override {
    const bool moves = is_to_move(*this, viewer);
    const Set offered = moves ? position_.legal_moves() : Set{};
    scene::Grid grid{.style = scene::GridStyle::Felt};
    const int squares = size() * size();
    grid.cells.reserve(squares);
    for (int line = 0; line < size(); ++line) {
      grid.column_labels.emplace_back(1, static_cast<char>('a' + line));
      grid.row_labels.push_back(std::to_string(line + 1));
      for (int column = 0; column < size(); ++column) {
        fill(grid.cells.emplace_back(), Place::at(column, line), offered);
      }
    }
    scene::Scene result{.tallies = {tally(Color::Black), tally(Color::White)},
                        .news = news(),
                        .prompt = moves ? "Place a disc" : ""};
    // A list in braces would copy every cell.
    result.panels.push_back({reminder_of(rules_in(position_)), std::move(grid)});
    return result;
  }

  // Where the fewest discs win, each side scores its opponent's discs.
  [[nodiscard]] Outcome outcome() const override {
    const auto points = [&](Color color) {
      const bool fewest_wins = rules_in(position_).fewest_wins;
      return static_cast<double>(discs(fewest_wins ? opposite(color) : color).size());
    };
    if (!position_.is_over()) return {{points(Color::Black), points(Color::White)}};
    const double lead = (mover_ == Color::Black ? position_ : position_.pass()).final_lead();
    const double squares = size() * size();
    Outcome result{{(squares + lead) / 2, (squares - lead) / 2}};
    if (lead != 0) result.winner = seat_of(lead > 0 ? Color::Black : Color::White);
    return result;
  }

 private:
  struct LastMove {
    Color color;
    Place square;
    Set flipped;
  };

  [[nodiscard]] int size() const { return rules_in(position_).size; }

  [[nodiscard]] Set discs(Color color) const {
    return Set{color == mover_ ? position_.mine : position_.theirs};
  }

  void fill(scene::Cell& cell, Place square, const Set& offered) const {
    cell.name = to_string(square);
    if (position_.empties().contains(square)) {
      cell.description = "empty";
    } else {
      const bool black = discs(Color::Black).contains(square);
      cell.description = black ? "black" : "white";
      cell.piece = scene::Piece::Disc;
      cell.owner = seat_of(black ? Color::Black : Color::White);
    }
    if (offered.contains(square)) cell.choices = {{cell.name, cell.name}};
    cell.last = last_ && last_->square == square;
    cell.changed = last_ && last_->flipped.contains(square);
  }

  [[nodiscard]] std::string tally(Color color) const { return std::to_string(discs(color).size()); }

  [[nodiscard]] std::string news() const {
    if (!last_) return {};
    const std::string played = to_string(last_->color) + " played " + to_string(last_->square) +
                               " and flipped " + std::to_string(last_->flipped.size()) + ".";
    if (last_->color == mover_) return played + " " + to_string(opposite(mover_)) + " had to pass.";
    const bool ended_by_pass =
        rules_in(position_).pass_ends_game && position_.is_over() && !position_.empties().empty();
    return ended_by_pass ? played + " " + to_string(mover_) + " had no move." : played;
  }

  Discs position_;
  Color mover_;
  std::optional<LastMove> last_;
};

// The option has no default, so that only a game from a set position records it.
template <typename Discs>
std::unique_ptr<State> start_at(std::string marks, Variant rules) {
  const int squares = rules.size * rules.size;
  const bool well_formed = std::ssize(marks) == squares + 1 && marks.back() != '-' &&
                           marks.find_first_not_of("XO-") == std::string::npos;
  if (!well_formed) {
    throw Error(Error::Invalid, "option position must be " + std::to_string(squares) +
                                    " of X, O and -, and then X or O");
  }
  const Color mover = marks.back() == 'X' ? Color::Black : Color::White;
  const Discs position = Discs::parse(marks.insert(squares, 1, ' ') + rule_words(rules));
  if (position.empties().size() > squares - 4 || position.is_over()) {
    throw Error(Error::Invalid, "a starting position must have four discs and a move to play");
  }
  return std::make_unique<ReversiState<Discs>>(position, mover);
}

template <typename Discs>
std::unique_ptr<State> start_from(const Discs& usual, Options& options) {
  const bool black_first = options.choice("first", {"black", "white"}) == "black";
  const std::string marks = upper_case(options.text("position"));
  if (!marks.empty()) return start_at<Discs>(marks, rules_in(usual));
  return std::make_unique<ReversiState<Discs>>(black_first ? usual : usual.pass(),
                                               black_first ? Color::Black : Color::White);
}

std::unique_ptr<State> start(Options& options) {
  const Variant rules{.size = options.integer("size", 8, variant::min_size, variant::max_size),
                      .fewest_wins = options.choice("goal", {"most", "fewest"}) == "fewest",
                      .pass_ends_game = options.choice("passes", {"play", "end"}) == "end"};
  // A variant is known by the text of its options, so each has one spelling.
  if (options.text("size").starts_with('0')) {
    throw Error(Error::Invalid, "option size must not begin with 0");
  }
  if (rules == Variant{}) return start_from(Position::start(), options);
  return start_from(variant::Position::start(rules), options);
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
          "more discs wins, unless the goal is the fewest. A move is a square, such as f5.",
      .seats = {"Black", "White"},
      .options = {{"first", "black", "Who moves first: black or white"},
                  {"size", "8", "Squares along each side of the board: 4 to 12", true},
                  {"goal", "most", "Who wins: the side with the most discs, or the fewest", true},
                  {"passes", "play", "With no move: play on after a pass, or end the game", true}},
      .roles = {{"black", Seat{0}}, {"white", Seat{1}}},
      .default_openings = "random:4",
      .easy = ladder(2),
      .medium = ladder(6),
      .hard = "champion:ms=240",
      .variant_hard = "ladder:ms=240",
      .levels = levels,
      .analyst = "champion:depth=10,solve=18,hash=4",
      .unit = "discs",
      .notation = "othello",
      .start = start,
  };
}

}  // namespace arbiter::reversi
