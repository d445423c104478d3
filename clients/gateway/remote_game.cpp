#include "gateway/remote_game.hpp"

#include <utility>

namespace arbiter::gateway {

RemoteGame::RemoteGame(Context& context, AsyncReferee referee, HeldSeat::Watcher watcher)
    : context_(context),
      referee_(std::move(referee)),
      watcher_(std::move(watcher)),
      timer_(context.loop.make_timer([this] { on_change(); })) {}

void RemoteGame::dial(const Request& request, std::function<void(Reply)> done) {
  on_dialled_ = std::move(done);
  server_name_ =
      "course:host=" + request.remote.host + ",port=" + std::to_string(request.remote.port);
  deadline_ = course::Clock::now() + context_.settings.limits.remote;
  timer_->wake_by(deadline_);
  server_ = std::make_shared<RemoteServer>(context_, request.remote, request.remote_difficulty);
  server_->dial([weak = weak_from_this()] {
    if (const auto self = weak.lock()) self->on_change();
  });
}

void RemoteGame::on_change() {
  const auto self = shared_from_this();
  if (on_dialled_) return finish_dialling();
  const course::Client* client = server_->client();
  if (!latest_ || client == nullptr) return;
  tell_server(*latest_, *client);
  if (latest_->our_turn && !telling_referee_) tell_referee(*latest_, *client);
}

void RemoteGame::finish_dialling() {
  const course::Client* client = server_->client();
  if (client != nullptr && client->confirmed() > 0) {
    return std::exchange(on_dialled_, nullptr)({.color = client->color().value_or(Color::White)});
  }
  // The four openings are one move, turned or reflected, so the AI loses nothing by not choosing.
  if (client != nullptr && client->our_turn()) server_->play(*client->game().legal_moves().begin());
  std::string problem = server_->problem();
  if (client != nullptr && client->failure()) {
    problem = server_->title() + " " + client->failure()->reason + ".";
  } else if (problem.empty() && course::Clock::now() >= deadline_) {
    problem = server_->timeout_message();
  }
  if (problem.empty()) return;
  server_->hang_up();
  std::exchange(on_dialled_, nullptr)({Error(Error::Unavailable, problem)});
}

void RemoteGame::start(const Opponent& opponent, const Done& done) {
  constexpr std::size_t max_name_bytes = 64;
  const course::Client& client = *server_->client();
  v1::SeatSpec seat;
  seat.set_kind(v1::SEAT_KIND_PROGRAM);
  seat.set_name(server_name_.substr(0, max_name_bytes));
  seat.mutable_clock()->set_move_limit_us(context_.settings.limits.remote.count());
  GameCreation creation =
      game_against_ai(client.game().first(), opposite(client.color().value_or(Color::White)), seat,
                      opponent, context_.settings);
  creation.request.add_opening(to_string(client.game().moves().front()));
  const auto on_change = [weak = weak_from_this()](const Snapshot& snapshot) {
    if (const auto self = weak.lock()) self->see(snapshot);
  };
  seat_ = std::make_shared<HeldSeat>(referee_, HeldSeat::Watcher{on_change, watcher_.on_lost});
  seat_->create(creation, done);
}

void RemoteGame::see(Snapshot snapshot) {
  constexpr std::chrono::seconds time_for_last_moves(5);
  if (snapshot.ending && snapshot.ending->kind == Ending::Finished) {
    keep_alive_ = shared_from_this();
    deadline_ = course::Clock::now() + time_for_last_moves;
  } else if (snapshot.ending && snapshot.ending->winner == opposite(snapshot.color)) {
    const auto& failure = server_->client()->failure();
    snapshot.ending->detail =
        "The other server " +
        (failure ? failure->reason : "did not move in time" + server_->client()->not_understood()) +
        ".";
  }
  latest_ = snapshot;
  on_change();
  watcher_.on_change(snapshot);
}

void RemoteGame::tell_server(const Snapshot& snapshot, const course::Client& client) {
  const std::size_t sent = client.game().moves().size();
  if (sent < snapshot.game.moves().size() && client.our_turn()) {
    server_->play(snapshot.game.moves()[sent]);
  }
  if (!snapshot.ending) return;
  if (keep_alive_ && !client.finished() && !client.failure() && course::Clock::now() < deadline_) {
    return timer_->wake_by(deadline_);
  }
  server_->hang_up();
  keep_alive_.reset();
}

// Even a move that we know to be illegal goes to the referee, since only the referee judges.
void RemoteGame::tell_referee(const Snapshot& snapshot, const course::Client& client) {
  const std::size_t known = snapshot.game.moves().size();
  const auto& failure = client.failure();
  const bool has_move = known < client.game().moves().size();
  if (!has_move && !failure) return;
  telling_referee_ = true;
  // After an error the game is over or the referee has gone, and the watcher hears of either.
  const Done done = [weak = weak_from_this()](const std::optional<Error>& error) {
    const auto self = weak.lock();
    if (!self || error) return;
    self->telling_referee_ = false;
    self->on_change();
  };
  if (has_move) return seat_->move(to_string(client.game().moves()[known]), done);
  if (!failure->illegal_move.empty()) return seat_->move(failure->illegal_move, done);
  seat_->forfeit(failure->broke_rules ? v1::ENDING_ILLEGAL_MOVE : v1::ENDING_CRASH, failure->reason,
                 done);
}

void RemoteGame::leave(const std::function<void()>& done) {
  on_dialled_ = nullptr;
  if (keep_alive_) return done();
  latest_.reset();
  server_->hang_up();
  if (!seat_) return done();
  seat_->leave(Leaving::Abort, done, Authority::Operator);
}

}  // namespace arbiter::gateway
