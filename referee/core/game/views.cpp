#include "game/views.hpp"

#include <fmt/format.h>

#include <arbiter/error.hpp>

#include "game/people_scenes.hpp"
#include "log/log.hpp"
#include "messages/game_spec.hpp"

namespace arbiter {
namespace {

v1::SeatView seat_view(const Game& game, Seat seat, Duration used) {
  v1::SeatView view;
  view.set_kind(game.seat(seat).kind());
  view.set_name(game.seat(seat).name());
  view.set_role(game.rules().seats[seat.index]);
  *view.mutable_clock() = game.seat(seat).clock();
  if (game.seat(seat).has_owner()) *view.mutable_owner() = game.seat(seat).owner();
  const Budget budget = game.budget(seat);
  const v1::Result& result = game.record().result();
  if (result.ending() == v1::ENDING_TIMEOUT && result.has_loser() && result.loser() == seat.index) {
    used = budget.allowance().value_or(used);
  }
  const auto left = [&](Duration limit) { return std::max(limit - used, Duration{}).count(); };
  if (budget.bank) view.set_time_left_us(left(*budget.bank));
  if (budget.move_limit) view.set_move_time_left_us(left(*budget.move_limit));
  return view;
}

void add_moves(v1::GameView& view, const Game& game, Viewer viewer, int left_out) {
  const auto& moves = game.record().moves();
  view.set_moves_left_out(left_out);
  view.mutable_moves()->Add(moves.begin() + left_out, moves.end());
  if (game.is_over()) return;
  auto seen = game.history(viewer).begin() + left_out;
  for (v1::MoveRecord& move : *view.mutable_moves()) {
    move.set_text(*seen++);
    move.clear_report();  // it could give away a secret, or tell the opponent what to play
  }
}

void add_scenes(v1::GameView& view, const Game& game, Viewer viewer) {
  *view.mutable_scene() = scene_for(game, viewer);
  if (!viewer) return;
  for (v1::Pause& pause : pauses_for(game, *viewer)) *view.add_pauses() = std::move(pause);
}

void add_seat_fields(v1::GameView& view, const Game& game, Seat seat) {
  view.set_viewer(seat.index);
  view.set_seed(game.seat(seat).seed());
  view.set_can_undo(game.can_undo(seat));
  view.set_can_redo(game.can_redo(seat));
  if (!game.is_playing() || game.to_move() != seat) return;
  for (std::string& move : game.state().legal_moves()) view.add_legal_moves(std::move(move));
}

// A spectator must not be able to void a game by looking at it.
void show_failure(v1::GameView& view, const Game& game, Viewer viewer, const Error& failure) {
  log_warning("game {} cannot be shown: {}", game.record().id(), failure.what());
  if (viewer) game.note_rules_failure(failure.what());
  view.mutable_scene()->Clear();
  view.mutable_scene()->set_news("The rules of this game failed to show the position.");
  while (view.scene().tallies_size() < view.seats_size()) view.mutable_scene()->add_tallies();
}

}  // namespace

v1::GameView make_view(const Game& game, Viewer viewer, bool with_scene, Duration used,
                       int moves_left_out) {
  const v1::GameRecord& record = game.record();
  v1::GameView view;
  view.set_id(record.id());
  view.set_sequence(record.sequence());
  view.set_game(record.game());
  view.set_rules_hash(library_hash(record));
  *view.mutable_options() = record.options();
  view.set_status(record.status());
  for (Seat seat; seat.index < record.seats_size(); ++seat.index) {
    *view.add_seats() = seat_view(game, seat, game.to_move() == seat ? used : Duration{});
  }
  add_moves(view, game, viewer, moves_left_out);
  if (viewer) add_seat_fields(view, game, *viewer);
  if (const auto mover = game.to_move()) view.set_to_move(mover->index);
  view.set_turn(record.turn());
  try {
    view.set_view(game.state().view(viewer));
    if (with_scene) add_scenes(view, game, viewer);
  } catch (const Error& failure) {
    show_failure(view, game, viewer, failure);
  }
  if (record.has_result()) *view.mutable_result() = record.result();
  view.set_casual(record.casual());
  view.set_assisted(record.assisted());
  view.set_level(record.level());
  view.set_event(record.event());
  view.set_started_ms(record.started_ms());
  return view;
}

v1::GameView make_past_view(const Game& game, Viewer viewer, bool with_scene, int move_count) {
  const v1::GameRecord& record = game.record();
  v1::GameView view = make_view(past_game(game.rules(), record, move_count), viewer, with_scene);
  view.set_status(record.status());
  if (game.is_over()) {
    *view.mutable_result() = record.result();
    view.mutable_moves()->Assign(record.moves().begin(), record.moves().begin() + move_count);
  }
  return view;
}

v1::GameSummary summarize(const v1::GameRecord& record) {
  v1::GameSummary summary;
  summary.set_id(record.id());
  summary.set_game(record.game());
  summary.set_rules_hash(library_hash(record));
  summary.set_status(record.status());
  for (const v1::SeatRecord& seat : record.seats()) {
    summary.add_names(seat.name());
    summary.add_kinds(seat.kind());
  }
  summary.set_move_count(record.moves_size());
  if (record.has_result()) {
    *summary.mutable_result() = record.result();
    summary.mutable_result()->clear_fault();
  }
  summary.set_event(record.event());
  summary.set_started_ms(record.started_ms());
  summary.set_level(record.level());
  return summary;
}

Game past_game(const Rules& rules, const v1::GameRecord& record, int move_count) {
  if (move_count < 0 || move_count > record.moves_size()) {
    throw Error(Error::Invalid,
                fmt::format("game {} has {} moves, so there is no position after {}", record.id(),
                            record.moves_size(), move_count));
  }
  v1::GameRecord past = record;
  past.mutable_moves()->DeleteSubrange(move_count, record.moves_size() - move_count);
  past.set_status(v1::STATUS_SUSPENDED);
  past.clear_result();
  past.clear_undone();
  for (v1::SeatRecord& seat : *past.mutable_seats()) seat.clear_pending_us();
  return {rules, std::move(past)};
}

}  // namespace arbiter
