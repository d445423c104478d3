#include "scheduler/tournament_runner.hpp"

#include <map>
#include <optional>

namespace arbiter::tournament {

std::vector<PendingGame> TournamentRunner::pending_games() {
  const std::scoped_lock lock(mutex_);
  while (true) {
    std::erase_if(pending_, [&](const PendingGame& pending) {
      return filled_[pending.place] || !state_.wants(pending.scheduled);
    });
    if (!pending_.empty()) return pending_;
    const std::vector<ScheduledGame> wave = state_.next_wave();
    if (wave.empty()) return {};
    open_wave(wave);
  }
}

void TournamentRunner::open_wave(const std::vector<ScheduledGame>& wave) {
  filled_.assign(wave.size(), false);
  for (int place = 0; place < std::ssize(wave); ++place) {
    const ScheduledGame& scheduled = wave[place];
    if (const auto known = known_.extract(state_.conditions().key(scheduled, state_.field()))) {
      state_.record(scheduled, known.mapped());
    } else {
      pending_.push_back({scheduled, place});
    }
  }
}

void TournamentRunner::set_players(const Players& players) {
  for (int index = 0; index < std::ssize(state_.field()); ++index) {
    players_.push_back(players.at(state_.field()[index].name));
    state_.set_player(index, players_.back()->facts());
  }
}

void TournamentRunner::play(Referee& referee, const std::vector<PendingGame>& games,
                            const std::stop_token& stop, const OnGame& on_game) {
  const Conditions& conditions = state_.conditions();
  std::map<std::string, PendingGame> under_way;
  auto next = games.begin();
  const auto plan_next = [&]() -> std::optional<GamePlan> {
    const std::scoped_lock lock(mutex_);
    while (next != games.end() && !state_.wants(next->scheduled)) ++next;
    if (next == games.end()) return std::nullopt;
    GamePlan plan{conditions.new_record(next->scheduled, state_.field()),
                  seated(next->scheduled, players_)};
    plan.record.set_event(state_.spec().name());
    plan.record.set_event_key(conditions.key(next->scheduled, state_.field()));
    under_way[plan.record.event_key()] = *next++;
    return plan;
  };
  const auto take_result = [&](const v1::GameRecord& record) {
    if (!is_decided(record)) return;
    if (on_game) on_game(record);
    const std::scoped_lock lock(mutex_);
    const PendingGame pending = under_way.extract(record.event_key()).mapped();
    state_.record(pending.scheduled, result_of(record));
    filled_[pending.place] = true;
  };
  play_series(
      referee,
      {.jobs = conditions.settings().jobs(), .reuse = conditions.settings().reuse(), .stop = stop},
      plan_next, take_result);
}

}  // namespace arbiter::tournament
