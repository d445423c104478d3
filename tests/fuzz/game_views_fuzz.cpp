#include <string>

#include <arbiter/bagels/view.hpp>
#include <arbiter/battleship/view.hpp>
#include <arbiter/blackjack/view.hpp>
#include <arbiter/cribbage/view.hpp>
#include <arbiter/dots-and-boxes/position.hpp>
#include <arbiter/qubic/position.hpp>
#include <arbiter/reversi/board.hpp>

#include "fuzz.hpp"

namespace {

// Whatever a view accepts, it writes as text that it accepts too.
template <typename View>
void read_twice(std::string_view input) {
  std::string written;
  try {
    written = to_string(View::parse(input));
    View::parse(written);
  } catch (const arbiter::Error&) {
    require(written.empty());
  }
}

}  // namespace

void fuzz(std::string_view input) {
  read_twice<arbiter::reversi::Board>(input);
  read_twice<arbiter::bagels::View>(input);
  read_twice<arbiter::dots_and_boxes::Position>(input);
  read_twice<arbiter::qubic::Position>(input);
  read_twice<arbiter::battleship::View>(input);
  read_twice<arbiter::cribbage::View>(input);
  read_twice<arbiter::blackjack::View>(input);
}
