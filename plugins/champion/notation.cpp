#include "champion/notation.hpp"

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

namespace arbiter::champion {

int parse_move(std::string_view text) {
  const std::string name = lower_case(trim(text));
  if (name == reversi::pass_text || name == "pa") return no_square;
  if (const auto square = reversi::Square::parse(name)) return square->index;
  throw Error(Error::BadData, quote(text) + " is not a move: use a1 to h8, or pass");
}

}  // namespace arbiter::champion
