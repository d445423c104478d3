#include "api/tournament_watchers.hpp"

#include <span>
#include <utility>

#include <arbiter/text.hpp>

#include "scheduler/stored_standings.hpp"

namespace arbiter {
namespace {

v1::Tournament as_requested(v1::Tournament tournament, bool with_cross_table) {
  if (with_cross_table) return tournament;
  tournament.clear_rounds();
  for (v1::Standing& standing : *tournament.mutable_standings()) {
    standing.clear_half_points_against();
    standing.clear_games_against();
  }
  return tournament;
}

bool is_running(const v1::Tournament& tournament) {
  return tournament.summary().state() == v1::TOURNAMENT_STATE_RUNNING;
}

template <typename Spectators>
void show_tournament(const v1::Tournament& tournament, const Spectators& spectators) {
  std::map<bool, SharedReply> replies;  // with and without the cross table
  for (const auto& [call, with_cross_table] : spectators) {
    if (!replies.contains(with_cross_table)) {
      v1::WatchTournamentResponse response;
      *response.mutable_tournament() = as_requested(tournament, with_cross_table);
      replies.try_emplace(with_cross_table, call->registry(), response);
    }
    call->send_latest(replies.at(with_cross_table));
    if (!is_running(tournament)) call->finish();
  }
}

}  // namespace

v1::Tournament TournamentWatchers::load(const std::string& name) const {
  auto stored = tournament::read_tournament(registry_, store_, name);
  if (!stored) throw Error(Error::NotFound, "there is no tournament " + quote(name));
  return std::move(stored->standings);
}

v1::Tournament TournamentWatchers::get(const v1::GetTournamentRequest& request) const {
  return as_requested(load(request.name()), request.with_cross_table());
}

void TournamentWatchers::watch(const v1::WatchTournamentRequest& request, const CallHandle& call) {
  const Spectator newcomer{call, request.with_cross_table()};
  const std::scoped_lock lock(mutex_);
  auto audience = audiences_.find(request.name());
  if (audience == audiences_.end()) {
    v1::Tournament tournament = load(request.name());
    if (!is_running(tournament)) return show_tournament(tournament, std::span(&newcomer, 1));
    audience = audiences_.emplace(request.name(), Audience{std::move(tournament), {}}).first;
  }
  show_tournament(audience->second.shown, std::span(&newcomer, 1));
  audience->second.spectators.push_back(newcomer);
}

void TournamentWatchers::refresh() {
  const std::scoped_lock lock(mutex_);
  for (auto audience = audiences_.begin(); audience != audiences_.end();) {
    refresh(audience->first, audience->second);
    audience =
        audience->second.spectators.empty() ? audiences_.erase(audience) : std::next(audience);
  }
}

void TournamentWatchers::refresh(const std::string& name, Audience& audience) const {
  std::erase_if(audience.spectators, [](const Spectator& spectator) {
    if (!spectator.call->stop_token().stop_requested()) return false;
    spectator.call->finish(Error(Error::Cancelled, "the watch was ended"));
    return true;
  });
  const auto summary =
      store_.read([&](Database& database) { return load_summary(database, name, store_.lease()); });
  const v1::TournamentSummary& shown = audience.shown.summary();
  if (summary && summary->updated_ms() == shown.updated_ms() && summary->state() == shown.state()) {
    return;
  }
  audience.shown = load(name);
  show_tournament(audience.shown, audience.spectators);
  if (!is_running(audience.shown)) audience.spectators.clear();
}

}  // namespace arbiter
