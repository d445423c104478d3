#include "play/turn_loop.hpp"

#include <algorithm>

#include <arbiter/text.hpp>

#include "errors/catch_error.hpp"
#include "game/fault_report.hpp"
#include "game/replay.hpp"
#include "games/registry.hpp"
#include "rules/hosted_rules.hpp"

namespace arbiter {
namespace {

// A player that searches runs the rules itself, so it meets a fault in them before the referee
// does. Its word is not taken for that: the game is void only if we find one too.
void void_if_rules_are_to_blame(Game& game) {
  if (game.rules().has_secrets) return;
  try {
    try_random_games(game.state());
  } catch (const RulesFailure& failure) {
    game.note_rules_failure(failure.what());
    game.void_if_rules_failed();
  }
}

// Returns whether to go on.
bool play_turn(Game& game, SeatAgent& agent, GameObserver& observer) {
  const std::int64_t turn = game.record().turn();
  try {
    observer.before_move();
    const Answer answer = agent.answer(game.question(), observer);
    observer.after_thinking(game.state().mover().seat, agent);
    if (answer.fault) void_if_rules_are_to_blame(game);
    if (!game.is_over()) game.judge(answer);
    return observer.after_move(answer);
  } catch (const Error& error) {
    const bool turn_has_passed = !game.is_playing() || game.record().turn() != turn;
    if (error.kind() != Error::Cancelled || !turn_has_passed) throw;
    return true;
  }
}

// Lets the agent go, adds what it printed to the seat's log, and gives each move its part.
void append_log(Game& game, Seat seat, SeatAgent& agent) {
  const std::string log = agent.finish(game.history(seat));
  if (log.empty()) return;
  const std::int64_t before = std::ranges::count(game.seat(seat).log(), '\n');
  const std::string whole = game.seat(seat).log() + log;
  const std::size_t cut = whole.size() - std::min(whole.size(), max_seat_log);
  const std::int64_t lost = std::ranges::count(std::string_view(whole).substr(0, cut), '\n');
  v1::GameRecord& record = game.annotate();
  record.mutable_seats(seat.index)->set_log(printable(whole.substr(cut), "\n\t"));

  const auto set_lines = [&](v1::MoveRecord& move, std::int64_t begin, std::int64_t end) {
    if (!is_chosen(move) || move.seat() != seat.index) return;
    move.set_log_begin(static_cast<int>(std::max<std::int64_t>(begin, 0)));
    move.set_log_end(static_cast<int>(std::max<std::int64_t>(end, 0)));
  };
  for (v1::MoveRecord& move : *record.mutable_moves()) {
    set_lines(move, move.log_begin() - lost, move.log_end() - lost);
  }
  for (const auto& [index, begin, end] : agent.turn_logs()) {
    if (index >= record.moves_size()) break;
    set_lines(*record.mutable_moves(index), before + begin - lost, before + end - lost);
  }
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
      const bool goes_on = players[seat.index] ? play_turn(game, agents[seat.index], observer)
                                               : observer.await_move(seat);
      if (!goes_on) break;
    }
  });
  if (failure) observer.failed(*failure);
  for (Seat seat; seat.index < std::ssize(players); ++seat.index) {
    append_log(game, seat, agents[seat.index]);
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
