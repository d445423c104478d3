#include "notation/moves.hpp"

#include <algorithm>
#include <array>
#include <cctype>

#include <arbiter/error.hpp>
#include <arbiter/reversi/square.hpp>
#include <arbiter/text.hpp>

#include "games/registry.hpp"
#include "notation/positions.hpp"
#include "text/encoding.hpp"

namespace arbiter::notation {
namespace {

constexpr std::array<std::string_view, 4> pass_spellings{"pass", "pa", "ps", "--"};
constexpr std::size_t max_move_bytes = 256;
constexpr std::size_t max_name_bytes = 256;

// Spreadsheets add quotes and commas, commentators ! and ?, and Logistello a sign to each move.
constexpr std::string_view othello_separators = " \t\r\n\f\v,;\"'!?+";
constexpr std::string_view move_separators = " \t\r\n\f\v,;\"";

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return std::isalpha(static_cast<unsigned char>(c)) != 0; }
bool is_row(char c) { return c >= '1' && c <= '8'; }

bool starts_with_square(std::string_view text) {
  return reversi::Square::parse(text.substr(0, 2)).has_value();
}

// A square, or a slip for one such as "z9".
bool starts_like_square(std::string_view text) {
  return text.size() > 1 && is_letter(text[0]) && is_digit(text[1]);
}

// "12. f5", "12) f5" and "12...f5" lose their number.
std::string_view without_number(std::string_view word) {
  const auto end = word.find_first_not_of("0123456789");
  if (end == std::string_view::npos || (word[end] != '.' && word[end] != ')')) return word;
  return word.substr(std::min(word.find_first_not_of(".)", end), word.size()));
}

// The length of the move, or of the slip, that starts `word`.
std::size_t othello_move_length(std::string_view word) {
  if (starts_like_square(word)) {
    const std::string_view row = word.substr(1, 2);
    return row == "10" || row == "11" || row == "12" ? 3 : 2;
  }
  for (const std::string_view pass : pass_spellings) {
    if (lower_case(word.substr(0, pass.size())) == pass) return pass.size();
  }
  return word.size();
}

// The length of the longest of `moves` that `text` begins with, or 0.
std::size_t matching_length(std::string_view text, const std::vector<std::string>& moves) {
  const std::string start = lower_case(text.substr(0, max_move_bytes));
  std::size_t length = 0;
  for (const std::string& move : moves) {
    if (start.starts_with(lower_case(move))) length = std::max(length, move.size());
  }
  return length;
}

std::string shape_of(std::string_view text) {
  std::string shape(text.substr(0, max_move_bytes));
  std::ranges::replace_if(shape, is_letter, 'a');
  std::ranges::replace_if(shape, is_digit, '0');
  return shape;
}

std::size_t lookalike_length(std::string_view text, std::vector<std::string> moves) {
  std::ranges::transform(moves, moves.begin(), shape_of);
  return matching_length(shape_of(text), moves);
}

// Cuts text into moves by playing them, since only the rules know where one ends.
class MoveSplitter {
 public:
  explicit MoveSplitter(std::unique_ptr<State> state) : state_(std::move(state)) {}

  std::vector<std::string> split_all(std::span<const std::string> words) {
    for (const std::string& word : words) {
      if (!try_move(word) && !take_pieces(fold_width(word))) break;
    }
    return std::move(moves_);
  }

 private:
  bool try_move(std::string_view move) {
    if (state_->mover().kind == Mover::Nobody) return false;
    if (state_->mover().kind != Mover::Chance && move.size() > max_move_bytes) return false;
    try {
      state_->apply(move);
    } catch (const Error&) {
      return false;
    }
    moves_.emplace_back(move);
    return true;
  }

  // False once it has added something that is not a legal move.
  bool take_pieces(std::string_view word) {
    for (std::string_view piece : split(word, move_separators)) {
      for (piece = without_number(piece); !piece.empty();) {
        if (try_move(piece)) break;
        if (!take_first_move(piece)) return false;
      }
    }
    return true;
  }

  // Takes the move that `piece` begins with off it, or plays a forced one that was left out.
  bool take_first_move(std::string_view& piece) {
    const auto kind = state_->mover().kind;
    const bool is_listed = kind == Mover::Player || kind == Mover::Forced;
    const auto legal = is_listed ? state_->legal_moves() : std::vector<std::string>();
    if (const auto length = matching_length(piece, legal); length > 0) {
      const std::string_view move = piece.substr(0, length);
      piece.remove_prefix(length);
      return try_move(move);
    }
    if (kind == Mover::Forced) {
      state_->apply(legal.front());
      return true;
    }
    const auto length = lookalike_length(piece, legal);
    moves_.emplace_back(length > 0 ? piece.substr(0, length) : piece);
    return false;
  }

  std::unique_ptr<State> state_;
  std::vector<std::string> moves_;
};

}  // namespace

std::string standard_othello_move(std::string_view move) {
  const std::string text = lower_case(trim(fold_width(move)));
  if (std::ranges::count(pass_spellings, text) > 0) return "pass";
  return starts_like_square(text) ? text : std::string(move);
}

std::vector<std::string> split_othello_moves(std::string_view text) {
  const std::string folded = fold_width(text);
  std::vector<std::string> moves;
  for (std::string_view word : split(folded, othello_separators)) {
    for (word = without_number(word); !word.empty() && word != "-";) {
      if (word.starts_with('-') && !word.starts_with("--")) word.remove_prefix(1);
      const std::size_t length = othello_move_length(word);
      moves.push_back(standard_othello_move(word.substr(0, length)));
      word.remove_prefix(length);
    }
  }
  return moves;
}

std::string typed_move(std::string_view text, const Rules& rules) {
  if (text.size() > max_move_bytes) return std::string(text);
  if (is_othello(rules)) {
    if (auto moves = split_othello_moves(text); moves.size() == 1) return moves.front();
  }
  return fold_width(text);
}

bool could_be_othello_game(std::string_view line) {
  const std::string folded = fold_width(line.substr(0, 1024));
  std::string text;
  for (const std::string_view word : split(folded, othello_separators))
    text += without_number(word);
  std::erase_if(text, [](unsigned char c) { return std::ispunct(c) != 0; });
  if (starts_like_square(text) || looks_like_position(folded)) return true;
  if (text.size() >= 6 && std::ranges::all_of(text, is_row)) return true;  // squares as numbers
  int lone_rows = 0;  // as in "f5", whatever the alphabet
  for (std::string_view rest = text; rest.size() >= 2; rest.remove_prefix(1)) {
    if (starts_with_square(rest) && starts_with_square(rest.substr(2))) return true;
    const bool number_ends = rest.size() == 2 || !is_digit(rest[2]);
    if (!is_digit(rest[0]) && is_row(rest[1]) && number_ends) ++lone_rows;
  }
  return lone_rows > 3;
}

bool starts_like_move(std::string_view word, const State& state) {
  return lookalike_length(without_number(word), state.legal_moves()) > 0;
}

Opening parse_opening(std::span<const std::string> words, const Rules& rules, OptionMap options) {
  Opening opening{.options = std::move(options), .moves = {}, .name = {}};
  if (const auto mark = std::ranges::find(words, "#"); mark != words.end()) {
    opening.name = printable(join(std::span(mark + 1, words.end()), " ").substr(0, max_name_bytes));
    words = {words.begin(), mark};
  }
  if (words.empty()) return opening;
  if (!is_othello(rules)) {
    opening.moves = MoveSplitter(start_game(rules, opening.options)).split_all(words);
    return opening;
  }
  if (looks_like_position(words.front())) {
    if (const auto size = opening.options.find("size");
        size != opening.options.end() && size->second != "8") {
      throw Error(Error::Invalid, "only an opening on an 8 by 8 board can be a position");
    }
    opening.options.erase("position");
    for (const auto& [key, value] : options_starting_at(parse_position(words.front()))) {
      opening.options[key] = value;
    }
    words = words.subspan(1);
  }
  opening.moves = split_othello_moves(join(words, " "));
  return opening;
}

}  // namespace arbiter::notation
