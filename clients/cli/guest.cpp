#include "cli/guest.hpp"

#include <algorithm>
#include <thread>

#include <arbiter/text.hpp>

#include "errors/catch_error.hpp"
#include "games/registry.hpp"

namespace arbiter::cli {
namespace {

using namespace std::chrono_literals;

constexpr Duration patience = 1min;

// The referee's clock runs until the move reaches it, so the player is told of a little less.
Duration less_travel(std::int64_t microseconds, Duration spent) {
  const Duration left = std::max(Duration(microseconds) - spent, Duration{});
  return left - std::min<Duration>(left / 8, 100ms);
}

Budget budget_in(const v1::SeatView& seat, Duration spent) {
  Budget budget{.increment = Duration(seat.clock().increment_us())};
  if (seat.has_time_left_us()) budget.bank = less_travel(seat.time_left_us(), spent);
  if (seat.has_move_time_left_us()) {
    budget.move_limit = less_travel(seat.move_time_left_us(), spent);
  }
  if (!budget.allowance()) budget.move_limit = 1s;  // a person's seat has no clock
  return budget;
}

}  // namespace

Guest::Guest(Connection connection, const Player& player, std::int64_t game_id, v1::Ticket ticket,
             const std::stop_token& stop)
    : connection_(std::move(connection)),
      agent_(player.make_agent()),
      game_id_(game_id),
      ticket_(std::move(ticket)),
      stop_(stop),
      waiter_(stop) {}

v1::GameView Guest::play() {
  while (view_.status() != v1::STATUS_OVER) {
    const auto failure = catch_error([&] { follow(); });
    if (failure && !stop_.stop_requested() && failure->kind() == Error::Unavailable &&
        now() - heard_ < patience) {
      std::this_thread::sleep_for(200ms);
    } else if (failure) {
      catch_error(
          [&] { connection_.call<v1::LeaveGameResponse>(about_seat<v1::LeaveGameRequest>()); });
      throw Error(*failure);
    }
  }
  return view_;
}

// Until the game is over or suspended, or the connection breaks.
void Guest::follow() {
  if (started_) connection_.call<v1::ResumeGameResponse>(about_seat<v1::ResumeGameRequest>());
  answered_.reset();
  bool connected = false;
  const auto on_update = [&](const v1::WatchGameResponse& update) {
    connected = true;
    see(update.game());
  };
  const auto failure = catch_error([&] {
    connection_.stream<v1::WatchGameResponse>(about_seat<v1::WatchGameRequest>(), on_update, stop_);
  });
  if (connected) heard_ = now();
  if (failure) throw Error(*failure);
}

void Guest::see(const v1::GameView& view) {
  view_ = view;
  const int own = ticket_.seat();
  if (own < 0 || own >= view.seats_size()) throw Error(Error::BadData, "the game lacks our seat");
  if (view.status() == v1::STATUS_OVER) return;
  const Instant seen = now();
  if (!std::exchange(started_, true)) {
    start_fault_ = agent_->start({&find_game(view.game()),
                                  {view.options().begin(), view.options().end()},
                                  Seat{own},
                                  view.seats(own).clock()},
                                 waiter_);
  }
  const bool to_move = view.status() == v1::STATUS_PLAYING && !view.legal_moves().empty();
  if (!to_move || std::exchange(answered_, view.turn()) == view.turn()) return;
  if (start_fault_) return send({.fault = start_fault_}, view.turn());

  std::vector<std::string> history;
  for (const v1::MoveRecord& move : view.moves()) history.push_back(move.text());
  send(agent_->answer({view.view(),
                       history,
                       {view.legal_moves().begin(), view.legal_moves().end()},
                       budget_in(view.seats(own), now() - seen),
                       view.seed()},
                      waiter_),
       view.turn());
}

void Guest::send(const Answer& answer, std::int64_t turn) {
  auto move = about_seat<v1::MakeMoveRequest>();
  move.set_turn(turn);
  move.set_move(printable(answer.move));
  auto resignation = about_seat<v1::ResignGameRequest>();
  if (answer.fault) {
    resignation.set_ending(answer.fault->ending);
    resignation.set_reason(answer.fault->reason);
  }
  const auto failure = catch_error([&] {
    if (answer.fault) {
      connection_.call<v1::ResignGameResponse>(resignation);
    } else {
      connection_.call<v1::MakeMoveResponse>(move);
    }
  });
  // If it is refused the game has ended meanwhile, as the next view will show.
  if (failure && failure->kind() != Error::Refused) throw Error(*failure);
}

}  // namespace arbiter::cli
