#include <cstdio>

#include <arbiter/text.hpp>

#include "terminal/play/pages.hpp"

namespace arbiter::play {

void play_on_screen(const Client& client, const Wishes& wishes) {
  const std::int64_t reviewed = wishes.review ? game_to_review(client, wishes) : 0;
  Exit exit{Exit::Play, wishes.review ? Seating{} : sit_down(client, wishes)};
  {
    terminal::Screen screen;
    const auto try_again = [&](int moves, int seat) {
      return sit_in(client, wishes, reviewed, moves, seat);
    };
    if (wishes.review) exit = run_review_page(screen, client, reviewed, try_again);
    while (exit.kind == Exit::Play) exit = run_game_page(screen, client, exit.seating);
  }
  if (!exit.farewell.empty()) std::puts(printable(exit.farewell).c_str());
}

}  // namespace arbiter::play
