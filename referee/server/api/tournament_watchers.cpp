#include "api/tournament_watchers.hpp"

#include <span>
#include <utility>

#include <arbiter/text.hpp>

#include "store/tournaments.hpp"

namespace arbiter {
namespace {

// The seed foretells the deals, and a compiler's words quote an author's source.
v1::Tournament shown_to(v1::Tournament tournament, Privilege privilege, bool with_cross_table) {
  if (privilege != Privilege::Operator) {
    v1::MatchSettings& settings = *tournament.mutable_settings();
    settings.clear_seed();
    settings.set_openings(settings.openings().substr(settings.openings().rfind('/') + 1));
    for (v1::Entry& entry : *tournament.mutable_excluded()) entry.set_problem("it cannot play");
  }
  if (with_cross_table) return tournament;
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
  std::map<std::pair<Privilege, bool>, std::string> forms;
  for (const auto& [call, with_cross_table] : spectators) {
    const auto [form, is_new] = forms.try_emplace({call->privilege(), with_cross_table});
    if (is_new) {
      v1::WatchTournamentResponse response;
      *response.mutable_tournament() = shown_to(tournament, call->privilege(), with_cross_table);
      form->second = response.SerializeAsString();
    }
    call->send_latest(form->second);
    if (!is_running(tournament)) call->finish();
  }
}

}  // namespace

v1::Tournament TournamentWatchers::load(const std::string& name) const {
  auto stored = store_.read(
      [&](Database& database) { return load_tournament(database, name, store_.lease()); });
  if (!stored) throw Error(Error::NotFound, "there is no tournament " + quote(name));
  return std::move(stored->standings);
}

v1::Tournament TournamentWatchers::get(const v1::GetTournamentRequest& request,
                                       Privilege privilege) const {
  return shown_to(load(request.name()), privilege, request.with_cross_table());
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
