#include <arbiter/text.hpp>
#include <arbiter/v1/game_service.pb.h>

#include "service/services.hpp"
#include "table/hall.hpp"

namespace arbiter {
namespace {

// Adds a method that runs `change(request, visit, call)` at the game, and holds no thread
// meanwhile.
template <typename Request, typename Response, typename Change>
void add_change(Router& router, Hall& hall, Change change) {
  router.deferred<Request>(Router::Thread::Network,
                           [&hall, change](const Request& request, const CallHandle& call) {
                             const auto response = std::make_shared<Response>();
                             hall.visit(
                                 request.game_id(), request.seat_token(),
                                 [=](const Visit& visit) {
                                   change(request, visit, *call);
                                   response->set_sequence(visit.match.record().sequence());
                                 },
                                 [=](const std::optional<Error>& failure) {
                                   if (!failure) call->send(*response);
                                   call->finish(failure);
                                 });
                           });
}

void resign(const v1::ResignGameRequest& request, const Visit& visit, const Call& /*call*/) {
  constexpr std::size_t longest_reason = 1000;
  const Seat seat = visit.seat();
  const v1::Ending ending = request.ending();
  if (ending == v1::ENDING_UNSPECIFIED || ending == v1::ENDING_RESIGNED) {
    return visit.match.resign(seat);
  }
  const bool is_fault = ending == v1::ENDING_CRASH || ending == v1::ENDING_TIMEOUT ||
                        ending == v1::ENDING_ILLEGAL_MOVE;
  if (!is_fault || visit.match.seat(seat).kind() != v1::SEAT_KIND_PROGRAM) {
    throw Error(
        Error::Invalid,
        "only a program may give an ending, and only a crash, a timeout or an illegal move");
  }
  visit.match.forfeit(
      seat,
      {ending, request.reason().empty() ? "failed" : request.reason().substr(0, longest_reason)});
}

}  // namespace

void add_move_methods(Router& router, Referee& referee) {
  Hall& hall = referee.hall();
  add_change<v1::MakeMoveRequest, v1::MakeMoveResponse>(
      router, hall, [](const auto& request, const Visit& visit, const Call&) {
        visit.match.move(visit.seat(), request.turn(), request.move(), visit.timing);
      });
  add_change<v1::UndoMoveRequest, v1::UndoMoveResponse>(
      router, hall,
      [](const auto&, const Visit& visit, const Call&) { visit.match.undo(visit.seat()); });
  add_change<v1::RedoMoveRequest, v1::RedoMoveResponse>(
      router, hall,
      [](const auto&, const Visit& visit, const Call&) { visit.match.redo(visit.seat()); });
  add_change<v1::ResignGameRequest, v1::ResignGameResponse>(router, hall, resign);
  add_change<v1::AbortGameRequest, v1::AbortGameResponse>(
      router, hall, [](const auto&, const Visit& visit, const Call& call) {
        if (!visit.viewer) call.require_operator("aborting someone else's game");
        visit.match.abort(visit.viewer);
      });
  add_change<v1::LeaveGameRequest, v1::LeaveGameResponse>(
      router, hall, [](const auto&, const Visit& visit, const Call&) {
        visit.match.leave(visit.seat(), visit.timing.charged);
      });
}

}  // namespace arbiter
