#include <algorithm>
#include <array>
#include <string>

#include <arbiter/bagels/view.hpp>
#include <arbiter/battleship/view.hpp>
#include <arbiter/blackjack/view.hpp>
#include <arbiter/checkers/position.hpp>
#include <arbiter/connect-four/position.hpp>
#include <arbiter/cribbage/view.hpp>
#include <arbiter/dots-and-boxes/position.hpp>
#include <arbiter/qubic/position.hpp>
#include <arbiter/reversi/board.hpp>
#include <arbiter/reversi/variant.hpp>

#include "fuzz.hpp"

namespace {

// Whatever a view accepts, it writes as text that it accepts too.
template <typename View>
bool read_twice(std::string_view input) {
  std::string written;
  try {
    written = to_string(View::parse(input));
    View::parse(written);
  } catch (const arbiter::Error&) {
    require(written.empty());
  }
  return !written.empty();
}

}  // namespace

void fuzz(std::string_view input) {
  using namespace arbiter;
  const std::array accepted{
      read_twice<reversi::Board>(input),           read_twice<bagels::View>(input),
      read_twice<dots_and_boxes::Position>(input), read_twice<qubic::Position>(input),
      read_twice<battleship::View>(input),         read_twice<cribbage::View>(input),
      read_twice<blackjack::View>(input),          read_twice<checkers::Position>(input),
      read_twice<connect_four::Position>(input)};
  if (std::ranges::count(accepted, true) > 0) return;
  // Only the rules write this view. It throws if the input is no view at all.
  const auto position = reversi::variant::Position::parse(input);
  require((position.legal_moves() - position.rules.squares()).empty());
}
