#include "gateway/held_seat.hpp"

namespace arbiter::gateway {

template <typename Response>
void HeldSeat::change(const Connection::Message& request, const Done& done) {
  referee_.call<Response>(
      request, [self = shared_from_this(), done](const Response& response, const auto& error) {
        if (self->left_) return;
        self->sequence_.saw_response(response.sequence());
        if (error || self->ended_ || self->sequence_.caught_up()) return done(error);
        self->on_caught_up_ = done;
      });
}

// The stream stays open until the referee has answered, or it would count the seat as dropped out.
template <typename Request, typename Response>
void HeldSeat::depart(const std::function<void()>& done) {
  referee_.call<Response>(requests_.make<Request>(),
                          [self = shared_from_this(), done](const auto&, const auto&) {
                            self->watching_.request_stop();
                            done();
                          });
}

void HeldSeat::create(const GameCreation& creation, const Done& done) {
  asking_for_seat_ = true;
  const auto on_created = [self = shared_from_this(), done, explain = creation.explain](
                              const v1::CreateGameResponse& response, const auto& error) {
    const std::string token = response.tickets().empty() ? "" : response.tickets(0).seat_token();
    self->seated(response.game_id(), token, error ? explain(*error) : error, done);
  };
  referee_.call<v1::CreateGameResponse>(creation.request, on_created, creation.authority);
}

void HeldSeat::join_queue(const std::string& name, const std::string& name_key, const Done& done) {
  asking_for_seat_ = true;
  v1::JoinQueueRequest request;
  request.set_game(course_game);
  request.set_name(name);
  request.add_name_keys(name_key);
  (*request.mutable_options())["first"] = "white";
  referee_.call<v1::JoinQueueResponse>(
      request, [self = shared_from_this(), done](const auto& response, const auto& error) {
        self->seated(response.game_id(), response.ticket().seat_token(), error, done);
      });
}

void HeldSeat::seated(std::int64_t game_id, const std::string& token,
                      const std::optional<Error>& error, const Done& done) {
  asking_for_seat_ = false;
  requests_ = {game_id, token};
  if (leave_once_seated_) return std::exchange(leave_once_seated_, nullptr)();
  if (!error) watch();
  done(error);
}

void HeldSeat::watch() {
  const auto self = shared_from_this();
  watching_ = referee_.stream<v1::WatchGameResponse, Update>(
      requests_.make<v1::WatchGameRequest>(),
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
  referee_.call<v1::GetGameResponse>(
      requests_.make<v1::GetGameRequest>(),
      [self = shared_from_this()](const v1::GetGameResponse& response, const auto& error) {
        if (!error) self->see(to_update(response.game()));
        if (self->left_ || self->ended_) return;
        self->watcher_.on_lost(error.value_or(Error(Error::Unavailable, "the stream has ended")));
      });
}

void HeldSeat::see(const Update& update) {
  turn_ = update.turn;
  sequence_.saw_view(update.sequence);
  const auto& snapshot = update.snapshot;
  ended_ = snapshot && snapshot->ending;
  if (snapshot && !left_) watcher_.on_change(*snapshot);
  if (on_caught_up_ && (ended_ || sequence_.caught_up()) && !left_) {
    std::exchange(on_caught_up_, nullptr)(std::nullopt);
  }
}

void HeldSeat::move(const std::string& move, const Done& done) {
  change<v1::MakeMoveResponse>(requests_.move(turn_, move), done);
}

void HeldSeat::undo(const Done& done) {
  change<v1::UndoMoveResponse>(requests_.make<v1::UndoMoveRequest>(), done);
}

void HeldSeat::redo(const Done& done) {
  change<v1::RedoMoveResponse>(requests_.make<v1::RedoMoveRequest>(), done);
}

void HeldSeat::forfeit(v1::Ending ending, const std::string& reason, const Done& done) {
  change<v1::ResignGameResponse>(requests_.forfeit(ending, reason), done);
}

void HeldSeat::leave(Leaving leaving, const std::function<void()>& done, Authority authority) {
  left_ = true;
  if (asking_for_seat_) {
    leave_once_seated_ = [this, leaving, done, authority] { leave(leaving, done, authority); };
    return;
  }
  if (requests_.token.empty() || leaving == Leaving::Disconnect) {
    watching_.request_stop();
    return done();
  }
  if (leaving == Leaving::Resign) {
    return depart<v1::ResignGameRequest, v1::ResignGameResponse>(done);
  }
  if (leaving == Leaving::Suspend) return depart<v1::LeaveGameRequest, v1::LeaveGameResponse>(done);
  if (authority == Authority::Anonymous) {
    return depart<v1::AbortGameRequest, v1::AbortGameResponse>(done);
  }
  v1::AbortGameRequest request;
  request.set_game_id(requests_.game_id);
  referee_.call<v1::AbortGameResponse>(
      request,
      [self = shared_from_this(), done](const auto&, const auto& error) {
        self->leave(error ? Leaving::Abort : Leaving::Disconnect, done);
      },
      Authority::Operator);
}

}  // namespace arbiter::gateway
