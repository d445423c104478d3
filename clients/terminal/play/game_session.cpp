#include "terminal/play/game_session.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <arbiter/text.hpp>
#include <arbiter/v1/analysis_service.pb.h>
#include <arbiter/v1/record_service.pb.h>

#include "messages/game_spec.hpp"
#include "terminal/play/token_files.hpp"

namespace arbiter::play {

GameSession::GameSession(const Context& context, LocalSeats seats)
    : context_(context), seats_(std::move(seats)) {
  for (const auto& [seat, token] : seats_.tokens) {
    auto request = requests(seat).make<v1::WatchGameRequest>();
    request.set_with_scene(true);
    updates_.follow(context_.referee, request);
  }
  while (!advance(std::chrono::milliseconds(100))) {
    if (context_.stop.stop_requested()) throw Error(Error::Cancelled, "interrupted");
  }
  type_ = game_type(context_, view_);
  fetch_profile();
}

bool GameSession::our_turn() const {
  return sequence_.caught_up() && view_.status() == v1::STATUS_PLAYING && view_.has_to_move() &&
         view_.to_move() == view_.viewer();
}

std::optional<Duration> GameSession::time_left(int seat) const {
  if (!view_.seats(seat).has_time_left_us()) return std::nullopt;
  Duration left(view_.seats(seat).time_left_us());
  if (view_.has_to_move() && view_.to_move() == seat) {
    left -= std::chrono::duration_cast<Duration>(std::chrono::steady_clock::now() - viewed_at_);
  }
  return std::max(left, Duration::zero());
}

const v1::Pause* GameSession::pause() const {
  for (const v1::Pause& pause : view_.pauses()) {
    if (pause.move_count() > seen_moves_) return &pause;
  }
  return nullptr;
}

const v1::Scene& GameSession::scene() const {
  return pause() != nullptr ? pause()->scene() : view_.scene();
}

bool GameSession::advance(std::chrono::milliseconds timeout) {
  if (over()) return false;
  try {
    auto update = updates_.next(timeout);
    while (update && !is_change(update->game())) update = updates_.next(timeout);
    if (!update && updates_.finished()) {
      throw Error(Error::Unavailable, "the referee has suspended the game");
    }
    if (!update) return false;
    view_ = std::move(*update->mutable_game());
    sequence_.saw_view(view_.sequence());
    seen_moves_ = std::min(seen_moves_, view_.moves_size());  // after an undo
  } catch (const Error& error) {
    throw Error(error.kind(), fmt::format("{}; continue with: {}", error.what(), resume_command()));
  }
  viewed_at_ = std::chrono::steady_clock::now();
  if (over()) {
    delete_tokens(context_, seats_.game_id);
    fetch_profile();
  }
  return true;
}

void GameSession::move(const std::string& text) {
  change<v1::MakeMoveResponse>(requests(view_.viewer()).move(view_.turn(), text));
}

// Between two people, the move to take back is that of whoever moved last.
void GameSession::undo() {
  int seat = view_.viewer();
  for (const v1::MoveRecord& move : view_.moves()) {
    const bool chosen = move.source() == v1::MOVE_SOURCE_UNSPECIFIED;
    if (chosen && seats_.tokens.contains(move.seat())) seat = move.seat();
  }
  change<v1::UndoMoveResponse>(requests(seat).make<v1::UndoMoveRequest>());
}

void GameSession::redo() {
  change<v1::RedoMoveResponse>(requests(view_.viewer()).make<v1::RedoMoveRequest>());
}

void GameSession::resign() {
  change<v1::ResignGameResponse>(requests(view_.viewer()).make<v1::ResignGameRequest>());
}

void GameSession::discard() {
  auto request = requests(view_.viewer()).make<v1::AbortGameRequest>();
  request.set_discard(true);
  change<v1::AbortGameResponse>(request);
}

std::string GameSession::hint() const {
  const auto request = requests(view_.viewer()).make<v1::GetHintRequest>();
  return context_.referee.call<v1::GetHintResponse>(request).move();
}

v1::GameRecord GameSession::record() const {
  const auto request = requests(view_.viewer()).make<v1::GetRecordRequest>();
  return context_.referee.call<v1::GetRecordResponse>(request).record();
}

std::string GameSession::leave() {
  while (advance()) {
  }
  if (over()) return {};
  context_.referee.call<v1::LeaveGameResponse>(
      requests(view_.viewer()).make<v1::LeaveGameRequest>());
  return "The game is suspended. Continue it with: " + resume_command();
}

std::string GameSession::resume_command() const {
  return fmt::format("{} --resume {}", context_.command, seats_.game_id);
}

// Each seat played here has a stream of its own, and each stream brings every update, even
// one that changes nothing to be seen, as after a hint.
bool GameSession::is_change(const v1::GameView& view) const {
  const bool moves_here = view.has_to_move() && seats_.tokens.contains(view.to_move());
  const int watcher = moves_here ? view.to_move() : seats_.tokens.begin()->first;
  const bool changed = view.turn() != view_.turn() || view.status() != view_.status();
  return view.viewer() == watcher && changed && view.sequence() >= view_.sequence();
}

void GameSession::fetch_profile() {
  v1::GetProfileRequest request;
  request.set_name(view_.seats(view_.viewer()).name());
  request.set_game(game_spec(view_.game(), view_.rules_hash()));
  if (shared() || request.name().empty()) return;
  profile_ = context_.referee.call<v1::GetProfileResponse>(request).profile();
}

}  // namespace arbiter::play
