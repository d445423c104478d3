#include "champion/tool/game.hpp"

#include <string>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "champion/notation.hpp"

namespace arbiter::champion {
namespace {

char standard_mark(char mark) {
  if (std::string_view("XB*").find(mark) != std::string_view::npos) return 'X';
  if (mark == 'O' || mark == 'W') return 'O';
  if (mark == '-' || mark == '.') return '-';
  throw Error(Error::BadData, quote({&mark, 1}) + " is not a square of a position: use X, O and -");
}

void apply_ggf_property(Game& game, std::string_view name, std::string_view value) {
  if (name == "BO") {
    if (!trim(value).starts_with("8 ")) throw Error(Error::BadData, "the board must be 8 by 8");
    game = Game(parse_position(trim(value).substr(2)));
  } else if (name == "B" || name == "W") {
    game.play(parse_move(value.substr(0, value.find('/'))));
  }
}

}  // namespace

reversi::Board parse_position(std::string_view text) {
  std::string marks = upper_case(join(split(text), ""));
  for (char& mark : marks) mark = standard_mark(mark);
  if (marks.size() != square_count + 1 || marks.back() == '-') {
    throw Error(Error::BadData, "a position is 64 squares and then X or O to move, but this has " +
                                    std::to_string(marks.size()) + " marks" +
                                    (marks.ends_with('-') ? " and ends in -" : ""));
  }
  const auto board = reversi::Board::parse(marks.insert(square_count, " "));
  if (board.position.empties().size() > opening_board.empties()) {
    throw Error(Error::BadData, "a position has at least four discs");
  }
  return board;
}

int parse_move(std::string_view text) {
  const std::string name = lower_case(trim(text));
  if (name == reversi::pass_text || name == "pa") return no_square;
  if (const auto square = reversi::Square::parse(name)) return square->index;
  throw Error(Error::BadData, quote(text) + " is not a move: use a1 to h8, or pass");
}

void Game::play(int square) {
  const bool passes = now_.position.must_pass();
  const reversi::Board mover = passes ? now_.pass() : now_;
  if (square == no_square ? !passes : !mover.position.legal_moves().contains({square})) {
    throw Error(Error::BadData,
                move_name(square) + (now_.position.is_over()
                                         ? " comes after the end of the game"
                                         : " is not legal for " + to_string(mover.mover)));
  }
  if (passes) plies_.push_back({now_, no_square});
  if (square != no_square) plies_.push_back({mover, square});
  now_ = square == no_square ? mover : mover.play({square});
}

void Game::play_all(std::string_view transcript) {
  const std::string moves = lower_case(join(split(transcript, " \t\r\n,"), ""));
  Game game = *this;
  int number = 1;
  for (std::string_view left = moves; !left.empty(); ++number) {
    const std::string_view move = left.substr(0, left.starts_with(reversi::pass_text) ? 4 : 2);
    try {
      game.play(parse_move(move));
    } catch (const Error& error) {
      throw error.at("move " + std::to_string(number));
    }
    left.remove_prefix(move.size());
  }
  *this = game;
}

Game parse_ggf(std::string_view text) {
  if (!trim(text).starts_with("(;") || !trim(text).ends_with(";)")) {
    throw Error(Error::BadData, "a GGF game begins with (; and ends with ;)");
  }
  Game game;
  for (const std::string_view property : split(trim(text).substr(2), "]")) {
    const auto bracket = property.find('[');
    if (bracket == std::string_view::npos) continue;
    apply_ggf_property(game, trim(property.substr(0, bracket)), property.substr(bracket + 1));
  }
  return game;
}

}  // namespace arbiter::champion
