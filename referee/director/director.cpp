// A tournament on one machine.
#include "director/director.hpp"

#include <optional>

#include <arbiter/text.hpp>

#include "director/bulletin.hpp"
#include "store/games.hpp"
#include "support/pulse.hpp"
#include "support/scratch_folder.hpp"

namespace arbiter::tournament {
namespace {

// Under a test the jobs wait for each other after each wave, so a wave is many games for each.
constexpr int pairs_per_wave_and_job = 50;

}  // namespace

Players Director::prepare(v1::TournamentSpec& spec, const std::filesystem::path& shelf) const {
  const auto earlier = earlier_run(referee.store(), spec.name());
  v1::MatchSettings& settings = *spec.mutable_settings();
  if (earlier && !settings.has_seed()) settings.set_seed(earlier->standings.settings().seed());
  const Conditions conditions(settings);
  settings.set_seed(conditions.settings().seed());
  validate(spec, conditions);
  if (earlier && earlier->conditions != conditions.identity()) {
    v1::TournamentUpdate update;
    update.set_notice("the last run of " + quote(spec.name()) +
                      " had another game, clock, openings or seed, so its games do not count here");
    send(update);
  }
  return Intake{referee.roster(), conditions, shelf, referee_settings.roster.trusted, stop}.admit(
      spec, [&](int ready) {
        v1::TournamentUpdate update;
        update.set_entries_ready(ready);
        send(update);
      });
}

void Director::run(const v1::RunTournamentRequest& request) const {
  Store& store = referee.store();
  std::optional<ScratchFolder> scratch;
  const std::filesystem::path shelf =
      referee_settings.database == in_memory
          ? scratch.emplace().path()
          : std::filesystem::absolute(referee_settings.database).concat("-entries");
  v1::TournamentSpec spec = request.spec();
  const Players players = prepare(spec, shelf);
  Contest contest(spec, pairs_per_wave_and_job * std::max(spec.settings().jobs(), core_count()));
  contest.set_players(players);
  Campaign campaign(std::move(contest), stored_results(store, spec.name()));
  auto vacancies = campaign.vacancies();
  Bulletin bulletin(store, campaign);
  v1::TournamentUpdate update;
  *update.mutable_progress() = campaign.read(std::mem_fn(&Contest::summary));
  send(update);

  int played = 0;
  std::optional<Pulse> pulse(std::in_place, std::chrono::milliseconds(500), [&] {
    if (const auto news = bulletin.post_news()) {
      *update.mutable_progress() = news->summary();
      send(update);
    }
  });
  for (; !vacancies.empty(); vacancies = campaign.vacancies()) {
    require_going();
    campaign.play(referee, vacancies, stop, [&](const v1::GameRecord& /*record*/) { ++played; });
  }
  pulse.reset();

  update.Clear();
  update.set_games_played(played);
  *update.mutable_tournament() = bulletin.post_last();
  send(update);
  if (request.with_records()) send_records(campaign);
}

void Director::send_records(const Campaign& campaign) const {
  constexpr std::size_t full_message = 1 << 20;
  v1::TournamentUpdate update;
  std::size_t bytes = 0;
  for (const std::int64_t id : campaign.read(std::mem_fn(&Contest::game_ids))) {
    auto record = referee.store().read([&](Database& database) { return load_game(database, id); });
    bytes += record.ByteSizeLong();
    *update.add_records() = std::move(record);
    if (bytes < full_message) continue;
    require_going();
    send(std::exchange(update, {}));
    bytes = 0;
  }
  send(update);
}

void Director::require_going() const {
  if (stop.stop_requested()) throw Error(Error::Cancelled, "the tournament was stopped");
}

}  // namespace arbiter::tournament
