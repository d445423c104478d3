#include <memory>

#include <arbiter/v1/tournament_service.pb.h>

#include "api/paging.hpp"
#include "api/services.hpp"
#include "api/tournament_watchers.hpp"
#include "scheduler/stored_standings.hpp"
#include "scheduler/tournament_handlers.hpp"

namespace arbiter {
namespace {

using tournament::TournamentHandlers;

v1::ListTournamentsResponse tournaments_page(Referee& referee,
                                             const v1::ListTournamentsRequest& request) {
  std::int64_t token = page_start(request);
  const auto summaries =
      tournament::read_tournaments(referee.registry(), referee.store(), page_size(request), token);
  v1::ListTournamentsResponse response;
  response.mutable_tournaments()->Add(summaries.begin(), summaries.end());
  if (token != 0) response.set_next_page_token(std::to_string(token));
  return response;
}

template <typename Response, typename Request>
void add_operator_stream(Router& router, Referee& referee, const RefereeSettings& settings,
                         void (TournamentHandlers::*method)(const Request&) const) {
  router.stream<Request>([&referee, settings, method](const Request& request, Call& call) {
    call.principal().require(Permission::RunTournaments);
    const auto send = [&call](v1::TournamentUpdate update) {
      Response response;
      v1::TournamentUpdate& sent = *response.mutable_update();
      sent = std::move(update);
      call.send(std::move(response));
    };
    (TournamentHandlers{referee, settings, send, call.stop_token()}.*method)(request);
  });
}

}  // namespace

void add_tournament_service(Router& router, Referee& referee, const RefereeSettings& settings) {
  const auto watchers = std::make_shared<TournamentWatchers>(referee.registry(), referee.store());
  router.unary<v1::ListTournamentsRequest>([&referee](const auto& request, Call& /*call*/) {
    return tournaments_page(referee, request);
  });
  router.unary<v1::GetTournamentRequest>([watchers](const auto& request, Call& /*call*/) {
    v1::GetTournamentResponse response;
    *response.mutable_tournament() = watchers->get(request);
    return response;
  });
  router.deferred<v1::WatchTournamentRequest>(
      Router::Thread::Pool,
      [watchers](const auto& request, const CallHandle& call) { watchers->watch(request, call); });
  add_operator_stream<v1::RunTournamentResponse>(router, referee, settings,
                                                 &TournamentHandlers::run);
  add_operator_stream<v1::PlanTournamentResponse>(router, referee, settings,
                                                  &TournamentHandlers::plan);
  add_operator_stream<v1::PlayShardResponse>(router, referee, settings,
                                             &TournamentHandlers::play_shard);
  add_operator_stream<v1::MergeShardsResponse>(router, referee, settings,
                                               &TournamentHandlers::merge);
}

}  // namespace arbiter
