#include "join/remote_seat.hpp"

#include <algorithm>
#include <thread>

#include "errors/catch_error.hpp"
#include "sandbox/stop_waiter.hpp"
#include "traces/backtrace.hpp"

namespace arbiter {
namespace {

using namespace std::chrono_literals;

constexpr Duration reconnect_timeout = 1min;

// The referee's clock runs until the move reaches it, so the player is told of a little less.
Duration less_travel_time(std::int64_t microseconds, Duration spent) {
  const Duration left = std::max(Duration(microseconds) - spent, Duration{});
  return left - std::min<Duration>(left / 8, 100ms);
}

Budget budget_in(const v1::SeatView& seat, Duration spent) {
  Budget budget{.increment = Duration(seat.clock().increment_us())};
  if (seat.has_time_left_us()) budget.bank = less_travel_time(seat.time_left_us(), spent);
  if (seat.has_move_time_left_us()) {
    budget.move_limit = less_travel_time(seat.move_time_left_us(), spent);
  }
  if (!budget.allowance()) budget.move_limit = 1s;  // a person's seat has no clock
  return budget;
}

}  // namespace

RemoteSeat::RemoteSeat(Connection connection, const Rules& rules, PlayerHandle player,
                       std::int64_t game_id, const v1::Ticket& ticket, std::stop_token stop)
    : connection_(std::move(connection)),
      rules_(&rules),
      player_(std::move(player)),
      requests_{game_id, ticket.seat_token()},
      seat_{ticket.seat()},
      stop_(std::move(stop)) {}

v1::GameView RemoteSeat::play(const std::stop_token& stop_waiting) {
  while (view_.status() != v1::STATUS_OVER) {
    const auto failure = catch_error([&] { follow(stop_waiting); });
    const bool may_pass =
        failure && (failure->kind() == Error::Unavailable || failure->kind() == Error::OverLimit);
    if (may_pass && !stop_.stop_requested() && now() - last_contact_ < reconnect_timeout) {
      std::this_thread::sleep_for(200ms);
    } else if (failure) {
      catch_error(
          [&] { connection_.call<v1::LeaveGameResponse>(requests_.make<v1::LeaveGameRequest>()); });
      throw Error(*failure);
    }
  }
  return view_;
}

std::string RemoteSeat::finish() {
  const std::string log = agent_ ? agent_->finish(history_) : "";
  return backtrace_.empty() ? log
                            : log + traces::with_backtrace("Where it was:", backtrace_) + '\n';
}

// Until the game is over or suspended, or the connection breaks.
void RemoteSeat::follow(const std::stop_token& stop_waiting) {
  if (agent_) connection_.call<v1::ResumeGameResponse>(requests_.make<v1::ResumeGameRequest>());
  answered_turn_.reset();
  Updates updates;
  const std::stop_callback on_stop(stop_, [&] { updates.cancel(); });
  auto request = requests_.make<v1::WatchGameRequest>();
  request.set_brief(true);
  updates.follow(connection_, request);
  bool connected = false;
  const auto failure = catch_error([&] {
    while (!updates.finished()) {
      const bool waits = view_.status() == v1::STATUS_WAITING && view_.started_ms() == 0;
      if (auto update = updates.next(waits ? 200ms : 1h)) {
        connected = true;
        keep(std::move(*update->mutable_game()));
        answer_view(updates);
      } else if (waits && stop_waiting.stop_requested()) {
        throw Error(Error::Cancelled, "the game did not begin");
      }
    }
  });
  if (connected) last_contact_ = now();
  if (failure && view_.status() != v1::STATUS_OVER) throw Error(*failure);
}

void RemoteSeat::keep(v1::GameView view) {
  if (std::cmp_greater(view.moves_left_out(), history_.size()) || view.moves_left_out() < 0) {
    throw Error(Error::BadData, "the referee left out moves that it had not sent");
  }
  if (seat_.index < 0 || seat_.index >= view.seats_size()) {
    throw Error(Error::BadData, "the game lacks our seat");
  }
  history_.resize(view.moves_left_out());
  for (const v1::MoveRecord& move : view.moves()) history_.push_back(move.text());
  view_ = std::move(view);
}

void RemoteSeat::answer_view(Updates& updates) {
  const v1::GameView& view = view_;
  if (view.status() == v1::STATUS_OVER) return;
  const Instant seen = now();
  const v1::SeatView& own = view.seats(seat_.index);
  if (!agent_) {
    const OptionMap options(view.options().begin(), view.options().end());
    agent_.emplace(player_, SeatAssignment{rules_, options, seat_, own.clock()});
  }
  StopWaiter waiter(stop_);
  agent_->start(waiter);  // before the seat's turn if possible, since the referee would charge it
  const bool to_move = view.status() == v1::STATUS_PLAYING && !view.legal_moves().empty();
  if (!to_move || std::exchange(answered_turn_, view.turn()) == view.turn()) return;

  const Question question{view.view(),
                          history_,
                          {view.legal_moves().begin(), view.legal_moves().end()},
                          budget_in(own, now() - seen),
                          view.seed()};
  const Answer answer = agent_->answer(question, waiter);
  if (answer.fault) backtrace_ = answer.fault->backtrace;
  send(answer, view.turn(), updates);
}

// If it is refused the game has ended meanwhile, as the next view will show.
void RemoteSeat::send(const Answer& answer, std::int64_t turn, Updates& updates) const {
  if (const auto& fault = answer.fault) {
    return updates.send(connection_, requests_.forfeit(fault->ending, fault->reason),
                        Error::Refused);
  }
  v1::MakeMoveRequest request = requests_.move(turn, answer.move);
  if (answer.report) *request.mutable_report() = *answer.report;
  updates.send(connection_, request, Error::Refused);
}

}  // namespace arbiter
