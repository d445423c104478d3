#include "terminal/play/sitting.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <arbiter/text.hpp>
#include <arbiter/v1/analysis_service.pb.h>
#include <arbiter/v1/record_service.pb.h>

#include "terminal/play/tickets.hpp"

namespace arbiter::play {

template <typename Request>
Request Sitting::request_for(int seat) const {
  Request request;
  request.set_game_id(seating_.game_id);
  request.set_seat_token(seating_.tokens.at(seat));
  return request;
}

Sitting::Sitting(const Client& client, Seating seating)
    : client_(client), seating_(std::move(seating)) {
  for (const auto& [seat, token] : seating_.tokens) {
    auto request = request_for<v1::WatchGameRequest>(seat);
    request.set_with_scene(true);
    updates_.follow(client_.referee, request);
  }
  while (!advance(std::chrono::milliseconds(100))) {
    if (client_.stop.stop_requested()) throw Error(Error::Cancelled, "interrupted");
  }
  type_ = game_type(client_, view_.game());
  fetch_profile();
}

bool Sitting::our_turn() const {
  return view_.sequence() >= awaited_sequence_ && view_.status() == v1::STATUS_PLAYING &&
         view_.has_to_move() && view_.to_move() == view_.viewer();
}

std::optional<Duration> Sitting::time_left(int seat) const {
  if (!view_.seats(seat).has_time_left_us()) return std::nullopt;
  Duration left(view_.seats(seat).time_left_us());
  if (view_.has_to_move() && view_.to_move() == seat) {
    left -= std::chrono::duration_cast<Duration>(std::chrono::steady_clock::now() - viewed_at_);
  }
  return std::max(left, Duration::zero());
}

bool Sitting::advance(std::chrono::milliseconds patience) {
  if (over()) return false;
  try {
    auto update = updates_.next(patience);
    while (update && !is_news(update->game())) update = updates_.next(patience);
    if (!update && updates_.finished()) {
      throw Error(Error::Unavailable, "the referee has suspended the game");
    }
    if (!update) return false;
    view_ = std::move(*update->mutable_game());
  } catch (const Error& error) {
    throw Error(error.kind(), fmt::format("{}; continue with: {}", error.what(), resume_command()));
  }
  viewed_at_ = std::chrono::steady_clock::now();
  if (over()) {
    forget_tickets(client_, seating_.game_id);
    fetch_profile();
  }
  return true;
}

void Sitting::move(const std::string& text) {
  auto request = request_for<v1::MakeMoveRequest>(view_.viewer());
  request.set_turn(view_.turn());
  request.set_move(printable(text, "\t"));
  awaited_sequence_ = client_.referee.call<v1::MakeMoveResponse>(request).sequence();
}

// Between two people, the move to take back is that of whoever moved last.
void Sitting::undo() {
  int seat = view_.viewer();
  for (const v1::MoveRecord& move : view_.moves()) {
    const bool chosen = move.source() == v1::MOVE_SOURCE_UNSPECIFIED;
    if (chosen && seating_.tokens.contains(move.seat())) seat = move.seat();
  }
  const auto request = request_for<v1::UndoMoveRequest>(seat);
  awaited_sequence_ = client_.referee.call<v1::UndoMoveResponse>(request).sequence();
}

void Sitting::redo() {
  const auto request = request_for<v1::RedoMoveRequest>(view_.viewer());
  awaited_sequence_ = client_.referee.call<v1::RedoMoveResponse>(request).sequence();
}

void Sitting::resign() {
  const auto request = request_for<v1::ResignGameRequest>(view_.viewer());
  awaited_sequence_ = client_.referee.call<v1::ResignGameResponse>(request).sequence();
}

std::string Sitting::hint() const {
  const auto request = request_for<v1::GetHintRequest>(view_.viewer());
  return client_.referee.call<v1::GetHintResponse>(request).move();
}

v1::GameRecord Sitting::record() const {
  const auto request = request_for<v1::GetRecordRequest>(view_.viewer());
  return client_.referee.call<v1::GetRecordResponse>(request).record();
}

std::string Sitting::leave() {
  while (advance()) {
  }
  if (over()) return {};
  client_.referee.call<v1::LeaveGameResponse>(request_for<v1::LeaveGameRequest>(view_.viewer()));
  return "The game is suspended. Continue it with: " + resume_command();
}

std::string Sitting::resume_command() const {
  return fmt::format("{} --resume {}", client_.command, seating_.game_id);
}

// Each seat played here has a stream of its own, and each stream brings every update, even
// one that changes nothing to be seen, as after a hint.
bool Sitting::is_news(const v1::GameView& view) const {
  const bool moves_here = view.has_to_move() && seating_.tokens.contains(view.to_move());
  const int watcher = moves_here ? view.to_move() : seating_.tokens.begin()->first;
  const bool changed = view.turn() != view_.turn() || view.status() != view_.status();
  return view.viewer() == watcher && changed && view.sequence() >= view_.sequence();
}

void Sitting::fetch_profile() {
  v1::GetProfileRequest request;
  request.set_name(view_.seats(view_.viewer()).name());
  request.set_game(view_.game());
  if (shared() || request.name().empty()) return;
  profile_ = client_.referee.call<v1::GetProfileResponse>(request).profile();
}

}  // namespace arbiter::play
