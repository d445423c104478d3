#include "api/server.hpp"

#include "api/arena_methods.hpp"
#include "api/services.hpp"
#include "auth/authenticator.hpp"
#include "live/game_manager.hpp"

namespace arbiter {
namespace {

Router all_services(Referee& referee, arena::ArenaJobs& arena_jobs,
                    const RefereeSettings& settings) {
  Router router(referee.registry());
  add_game_service(router, referee);
  add_match_service(router, referee);
  add_tune_service(router, referee);
  add_tournament_service(router, referee, settings);
  add_record_service(router, referee);
  add_analysis_service(router, referee);
  add_profile_service(router, referee);
  add_plugin_service(router, referee);
  arena::add_arena_service(router, referee, arena_jobs);
  return router;
}

}  // namespace

Server::Server(const RulesRegistry& registry, const RefereeSettings& referee,
               const TransportSettings& transport)
    : referee_(registry, referee),
      arena_jobs_(std::make_unique<arena::ArenaJobs>(referee_, referee)),
      operator_token_(transport.operator_token),
      authenticator_(std::make_unique<Authenticator>(referee_.store(), referee.database)),
      transport_(all_services(referee_, *arena_jobs_, referee), *authenticator_, transport) {
  if (!referee.is_shared) return;
  health_.emplace(referee_, referee.database,
                  [this](bool healthy) { transport_.set_healthy(healthy); });
}

Server::~Server() { suspend_games(); }

void Server::suspend_games() {
  if (health_) health_->set_stopping();
  arena_jobs_->stop();
  referee_.games().close();
}

}  // namespace arbiter
