#include <algorithm>

#include <arbiter/text.hpp>
#include <arbiter/v1/game_service.pb.h>

#include "api/services.hpp"
#include "game/interruption.hpp"
#include "game/replay.hpp"
#include "live/game_manager.hpp"

namespace arbiter {
namespace {

// Adds a method that runs `change(request, access, call)` on the game, and holds no thread
// meanwhile.
template <typename Request, typename Response, typename Change>
void add_change(Router& router, GameManager& games, Change change) {
  router.deferred<Request>(Router::Thread::Network,
                           [&games, change](const Request& request, const CallHandle& call) {
                             const auto response = std::make_shared<Response>();
                             games.access(
                                 request.game_id(), request.seat_token(),
                                 [=](const GameAccess& access) {
                                   change(request, access, *call);
                                   response->set_sequence(access.game.record().sequence());
                                 },
                                 [=](const std::optional<Error>& failure) {
                                   if (!failure) call->send(*response);
                                   call->finish(failure);
                                 },
                                 call->principal().caller());
                           });
}

void resign(const v1::ResignGameRequest& request, const GameAccess& access, const Call& /*call*/) {
  constexpr std::size_t max_reason_bytes = 1000;
  const Seat seat = access.seat();
  const v1::Ending ending = request.ending();
  if (ending == v1::ENDING_UNSPECIFIED || ending == v1::ENDING_RESIGNED) {
    return access.game.resign(seat);
  }
  const bool is_fault = ending == v1::ENDING_CRASH || ending == v1::ENDING_TIMEOUT ||
                        ending == v1::ENDING_ILLEGAL_MOVE;
  if (!is_fault || access.game.seat(seat).kind() != v1::SEAT_KIND_PROGRAM) {
    throw Error(
        Error::Invalid,
        "only a program may give an ending, and only a crash, a timeout or an illegal move");
  }
  access.game.forfeit(
      seat,
      {ending, request.reason().empty() ? "failed" : request.reason().substr(0, max_reason_bytes)});
}

void discard(Game& game, Seat seat) {
  const auto is_own = [&](const v1::MoveRecord& move) {
    return is_chosen(move) && move.seat() == seat.index;
  };
  if (game.is_over()) throw Error(Error::Refused, "the game is over");
  if (!game.record().casual() && std::ranges::any_of(game.record().moves(), is_own)) {
    throw Error(Error::Refused, "a rated game cannot be discarded once you have moved");
  }
  call_off(game.annotate(), v1::ENDING_ABORTED, display_name(game, seat) + " discarded the game");
}

}  // namespace

void add_move_methods(Router& router, Referee& referee) {
  GameManager& games = referee.games();
  add_change<v1::MakeMoveRequest, v1::MakeMoveResponse>(
      router, games, [](const auto& request, const GameAccess& access, const Call&) {
        access.game.move(access.seat(), request.turn(), request.move(), access.timing,
                         request.has_report() ? std::optional(request.report()) : std::nullopt);
      });
  add_change<v1::UndoMoveRequest, v1::UndoMoveResponse>(
      router, games,
      [](const auto&, const GameAccess& access, const Call&) { access.game.undo(access.seat()); });
  add_change<v1::RedoMoveRequest, v1::RedoMoveResponse>(
      router, games,
      [](const auto&, const GameAccess& access, const Call&) { access.game.redo(access.seat()); });
  add_change<v1::ResignGameRequest, v1::ResignGameResponse>(router, games, resign);
  add_change<v1::AbortGameRequest, v1::AbortGameResponse>(
      router, games, [](const auto& request, const GameAccess& access, const Call& call) {
        if (request.discard()) return discard(access.game, access.seat());
        if (!access.viewer) call.principal().require(Permission::AbortAnyGame);
        access.game.abort(access.viewer);
      });
  add_change<v1::LeaveGameRequest, v1::LeaveGameResponse>(
      router, games, [](const auto&, const GameAccess& access, const Call&) {
        access.game.leave(access.seat(), access.timing.charged);
      });
}

}  // namespace arbiter
