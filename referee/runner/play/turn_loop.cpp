#include "play/turn_loop.hpp"

#include <algorithm>

#include <arbiter/text.hpp>

#include "errors/catch_error.hpp"
#include "game/fault_report.hpp"

namespace arbiter {
namespace {

// Returns whether to go on.
bool play_turn(Game& game, SeatAgent& agent, GameObserver& observer) {
  const std::int64_t turn = game.record().turn();
  try {
    observer.before_move();
    const Answer answer = agent.answer(game.question(), observer);
    observer.after_thinking(game.state().mover().seat, agent);
    game.judge(answer);
    return observer.after_move(answer);
  } catch (const Error& error) {
    const bool turn_has_passed = !game.is_playing() || game.record().turn() != turn;
    if (error.kind() != Error::Cancelled || !turn_has_passed) throw;
    return true;
  }
}

void append_log(Game& game, Seat seat, const std::string& log) {
  if (log.empty()) return;
  std::string whole = game.seat(seat).log() + log;
  whole.erase(0, whole.size() - std::min(whole.size(), max_seat_log));
  game.annotate().mutable_seats(seat.index)->set_log(printable(whole, "\n\t"));
}

}  // namespace

void play_game(Game& game, std::span<const PlayerHandle> players, GameObserver& observer,
               AgentPool* pool) {
  std::vector<SeatAgent> agents;
  agents.reserve(players.size());
  for (Seat seat; seat.index < std::ssize(players); ++seat.index) {
    agents.emplace_back(players[seat.index], assignment_of(game, seat), pool);
  }
  const auto failure = catch_error([&] {
    observer.begin();
    while (game.is_playing()) {
      const Seat seat = game.state().mover().seat;
      if (!players[seat.index]) {
        observer.await_move(seat);
      } else if (!play_turn(game, agents[seat.index], observer)) {
        break;
      }
    }
  });
  if (failure) observer.failed(*failure);
  for (Seat seat; seat.index < std::ssize(players); ++seat.index) {
    append_log(game, seat, agents[seat.index].finish(game.history(seat)));
  }
  finish_record(game);
  // A player that has only one seat is somebody's server, and a command cannot start it afresh.
  const v1::Result& result = game.record().result();
  if (result.has_fault() && players[result.loser()] && players[result.loser()]->facts().only_seat) {
    game.annotate().mutable_result()->mutable_fault()->clear_replay_command();
  }
}

void finish_record(Game& game) {
  if (!game.is_over()) return;
  game.annotate().set_ended_ms(calendar_ms());
  report_fault(game);
}

}  // namespace arbiter
