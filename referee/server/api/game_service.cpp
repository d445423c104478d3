#include <fmt/format.h>

#include <arbiter/v1/game_service.pb.h>

#include "api/entry_filter.hpp"
#include "api/paging.hpp"
#include "api/services.hpp"
#include "errors/catch_error.hpp"
#include "game/game_type.hpp"
#include "game/status.hpp"
#include "game/views.hpp"
#include "games/registry.hpp"
#include "live/game_manager.hpp"
#include "live/lobby.hpp"
#include "store/claimed_names.hpp"

namespace arbiter {
namespace {

v1::ListGameTypesResponse list_game_types(Referee& referee,
                                          const v1::ListGameTypesRequest& request) {
  std::vector<v1::GameType> types;
  std::ranges::transform(referee.registry().all(), std::back_inserter(types), game_type);
  v1::ListGameTypesResponse response;
  response.set_next_page_token(fill_page(request, types, *response.mutable_game_types()));
  return response;
}

bool passes(const GameFilter& filter, const v1::GameSummary& game) {
  const auto is_named = [&](const std::string& name) { return fits_name(filter, name); };
  return game.status() == filter.status && (filter.after_id == 0 || game.id() < filter.after_id) &&
         (filter.game.empty() || game.game() == filter.game) &&
         (filter.event.empty() || fits_event(filter, game.event())) &&
         (filter.name.empty() || std::ranges::any_of(game.names(), is_named));
}

v1::ListGamesResponse list_games(Referee& referee, const v1::ListGamesRequest& request) {
  const GameFilter filter{.status = request.status(),
                          .game = referee.stored_game_name(request.game()),
                          .name = request.name(),
                          .event = request.event(),
                          .newest_first = true,
                          .after_id = page_start(request),
                          .search = request.search()};
  v1::ListGamesResponse response;
  EntryFilter entry_filter(request);
  const auto add = [&, size = page_size(request)](v1::GameSummary game) {
    if (response.games_size() == size || entry_filter.is_spent()) {
      response.set_next_page_token(std::to_string(game.id() + 1));
      return false;
    }
    if (entry_filter.admits(game)) *response.add_games() = std::move(game);
    return true;
  };
  if (filter.status == v1::STATUS_PLAYING) {
    for (v1::GameSummary& game : referee.games().summaries()) {
      if (passes(filter, game) && !add(std::move(game))) break;
    }
  } else {
    std::ignore = catch_error([&] { referee.games().recover(); });  // the disk may be full
    referee.store().read([&](Database& database) {
      visit_games(
          database, filter,
          [&](const v1::GameRecord& record) {
            v1::GameSummary game = referee.games().summary_of_stored(database, record);
            game.set_superseded(is_superseded(database, record.id()));
            game.set_extra(is_extra(database, record.id()));
            return add(std::move(game));
          },
          note_damage_in(response));
    });
  }
  return response;
}

v1::GetGameResponse get_game(GameManager& games, const v1::GetGameRequest& request) {
  v1::GetGameResponse response;
  games.access_and_wait(request.game_id(), request.seat_token(), [&](const GameAccess& access) {
    *response.mutable_game() =
        request.has_move_count()
            ? make_past_view(access.game, access.viewer, request.with_scene(), request.move_count())
            : access.view(request.with_scene());
  });
  return response;
}

void watch_game(GameManager& games, const v1::WatchGameRequest& request, const CallHandle& call) {
  const Watcher watcher{.with_scene = request.with_scene(),
                        .brief = request.brief(),
                        .after_sequence = request.after_sequence(),
                        .send = [call](const auto& update) { call->send_latest(update); },
                        .end = [call](const auto& failure) { call->finish(failure); }};
  const auto live_game = games.find(request.game_id());
  if (live_game && live_game->watch(request.seat_token(), watcher, call->stop_token())) return;

  const auto last = std::make_shared<v1::WatchGameResponse>();
  games.access(
      request.game_id(), request.seat_token(),
      [last, with_scene = request.with_scene()](const GameAccess& access) {
        *last->mutable_game() = access.view(with_scene);
      },
      [&games, request, call, last, watcher](const std::optional<Error>& failure) {
        if (failure) return watcher.end(failure);
        const v1::GameView& game = last->game();
        const bool just_resumed = is_live(game.status()) && games.find(game.id());
        if (just_resumed) return watch_game(games, request, call);
        if (game.sequence() > watcher.after_sequence) {
          watcher.send(SharedReply(call->registry(), *last));
        }
        if (!is_live(game.status())) return watcher.end({});
        watcher.end(Error(Error::Refused,
                          fmt::format("game {} is being played in another process", game.id())));
      },
      call->principal().caller());
}

}  // namespace

void add_game_service(Router& router, Referee& referee) {
  GameManager& games = referee.games();
  Lobby& lobby = referee.lobby();
  router.unary<v1::ListGameTypesRequest>(
      [&](const auto& request, Call&) { return list_game_types(referee, request); },
      Router::Thread::Network);
  router.unary<v1::GetGameTypeRequest>([&](const auto& request, Call& call) {
    v1::GetGameTypeResponse response;
    *response.mutable_game_type() = game_type(referee.rules(request.game(), call.principal()));
    return response;
  });
  router.unary<v1::CreateGameRequest>(
      [&](const auto& request, Call& call) { return lobby.create(request, call.principal()); });
  router.unary<v1::JoinGameRequest>([&](const auto& request, Call&) {
    require_name_key(referee.store(), request.name(), request.name_keys());
    v1::JoinGameResponse response;
    *response.mutable_ticket() =
        lobby.join(request.game_id(), {request.invitation(), request.name()});
    return response;
  });
  router.unary<v1::JoinQueueRequest>(
      [&](const auto& request, Call& call) { return lobby.join_queue(request, call.principal()); });
  router.unary<v1::RematchRequest>([&](const auto& request, Call& call) {
    return lobby.rematches().answer(request, call.principal());
  });
  router.unary<v1::GetRematchRequest>(
      [&](const auto& request, Call&) { return lobby.rematches().offer_after(request.game_id()); });
  router.unary<v1::ResumeGameRequest>(
      [&](const auto& request, Call& call) { return lobby.resume(request, call.principal()); });
  router.unary<v1::GetGameRequest>(
      [&](const auto& request, Call&) { return get_game(games, request); });
  router.unary<v1::ListGamesRequest>(
      [&](const auto& request, Call&) { return list_games(referee, request); });
  router.deferred<v1::WatchGameRequest>(
      Router::Thread::Network,
      [&](const auto& request, const CallHandle& call) { watch_game(games, request, call); });
  add_move_methods(router, referee);
}

}  // namespace arbiter
