#include "gateway/held_seat.hpp"

namespace arbiter::gateway {

template <typename Request>
Request HeldSeat::signed_request() const {
  Request request;
  request.set_game_id(game_id_);
  request.set_seat_token(token_);
  return request;
}

// The answer and the update come by different ways, in either order.
template <typename Response>
void HeldSeat::change(const Connection::Message& request, const Done& done) {
  caller_.call<Response>(
      request, [self = shared_from_this(), done](const Response& response, const auto& error) {
        if (self->left_) return;
        if (error || self->ended_ || response.sequence() <= self->sequence_) return done(error);
        self->awaited_sequence_ = response.sequence();
        self->on_awaited_ = done;
      });
}

// The stream stays open until the referee has heard, or it would see a drop-out first.
template <typename Request, typename Response>
void HeldSeat::depart(const std::function<void()>& done) {
  caller_.call<Response>(signed_request<Request>(),
                         [self = shared_from_this(), done](const auto&, const auto&) {
                           self->watching_.request_stop();
                           done();
                         });
}

void HeldSeat::create(const GameOrder& order, const Done& done) {
  asking_for_seat_ = true;
  const auto on_created = [self = shared_from_this(), done, explain = order.explain](
                              const v1::CreateGameResponse& response, const auto& error) {
    const std::string token = response.tickets().empty() ? "" : response.tickets(0).seat_token();
    self->seated(response.game_id(), token, error ? explain(*error) : error, done);
  };
  caller_.call<v1::CreateGameResponse>(order.request, on_created, order.authority);
}

void HeldSeat::join_queue(const std::string& name, const Done& done) {
  asking_for_seat_ = true;
  v1::JoinQueueRequest request;
  request.set_name(name);
  (*request.mutable_options())["first"] = "white";
  caller_.call<v1::JoinQueueResponse>(
      request, [self = shared_from_this(), done](const auto& response, const auto& error) {
        self->seated(response.game_id(), response.ticket().seat_token(), error, done);
      });
}

void HeldSeat::seated(std::int64_t game_id, const std::string& token,
                      const std::optional<Error>& error, const Done& done) {
  asking_for_seat_ = false;
  game_id_ = game_id;
  token_ = token;
  if (leave_once_seated_) return std::exchange(leave_once_seated_, nullptr)();
  if (!error) watch();
  done(error);
}

void HeldSeat::watch() {
  const auto self = shared_from_this();
  watching_ = caller_.stream<v1::WatchGameResponse, Update>(
      signed_request<v1::WatchGameRequest>(),
      [](const v1::WatchGameResponse& response) { return to_update(response.game()); },
      [self](const Update& update) { self->see(update); },
      [self](const std::optional<Error>& error) {
        if (self->left_ || self->ended_) return;
        if (error) return self->watcher_.on_lost(*error);
        self->see_last_view();
      });
}

// For a stream that ended without showing the end. The client must not be left waiting.
void HeldSeat::see_last_view() {
  caller_.call<v1::GetGameResponse>(
      signed_request<v1::GetGameRequest>(),
      [self = shared_from_this()](const v1::GetGameResponse& response, const auto& error) {
        if (!error) self->see(to_update(response.game()));
        if (self->left_ || self->ended_) return;
        self->watcher_.on_lost(error.value_or(Error(Error::Unavailable, "the stream has ended")));
      });
}

void HeldSeat::see(const Update& update) {
  turn_ = update.turn;
  sequence_ = update.sequence;
  const auto& snapshot = update.snapshot;
  ended_ = snapshot && snapshot->ending;
  if (snapshot && !left_) watcher_.on_change(*snapshot);
  if (on_awaited_ && (ended_ || sequence_ >= awaited_sequence_) && !left_) {
    std::exchange(on_awaited_, nullptr)(std::nullopt);
  }
}

void HeldSeat::move(const std::string& move, const Done& done) {
  auto request = signed_request<v1::MakeMoveRequest>();
  request.set_turn(turn_);
  request.set_move(move);
  change<v1::MakeMoveResponse>(request, done);
}

void HeldSeat::undo(const Done& done) {
  change<v1::UndoMoveResponse>(signed_request<v1::UndoMoveRequest>(), done);
}

void HeldSeat::redo(const Done& done) {
  change<v1::RedoMoveResponse>(signed_request<v1::RedoMoveRequest>(), done);
}

void HeldSeat::forfeit(v1::Ending ending, const std::string& reason, const Done& done) {
  auto request = signed_request<v1::ResignGameRequest>();
  request.set_ending(ending);
  request.set_reason(reason);
  change<v1::ResignGameResponse>(request, done);
}

void HeldSeat::leave(Leaving leaving, const std::function<void()>& done, Authority authority) {
  left_ = true;
  if (asking_for_seat_) {
    leave_once_seated_ = [this, leaving, done, authority] { leave(leaving, done, authority); };
    return;
  }
  if (token_.empty() || leaving == Leaving::Vanish) {
    watching_.request_stop();
    return done();
  }
  if (leaving == Leaving::Resign) {
    return depart<v1::ResignGameRequest, v1::ResignGameResponse>(done);
  }
  if (leaving == Leaving::Suspend) return depart<v1::LeaveGameRequest, v1::LeaveGameResponse>(done);
  if (authority == Authority::Visitor) {
    return depart<v1::AbortGameRequest, v1::AbortGameResponse>(done);
  }
  v1::AbortGameRequest request;
  request.set_game_id(game_id_);
  caller_.call<v1::AbortGameResponse>(
      request,
      [self = shared_from_this(), done](const auto&, const auto& error) {
        self->leave(error ? Leaving::Abort : Leaving::Vanish, done);
      },
      Authority::Operator);
}

}  // namespace arbiter::gateway
