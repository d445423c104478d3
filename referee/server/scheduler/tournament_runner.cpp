#include "scheduler/tournament_runner.hpp"

#include <algorithm>
#include <utility>

#include <arbiter/text.hpp>

namespace arbiter::tournament {

std::vector<PendingGame> TournamentRunner::pending_games() {
  const std::scoped_lock lock(mutex_);
  while (!over_) {
    std::erase_if(pending_, [&](const PendingGame& pending) {
      return recorded_[pending.place] || !state_.wants(pending.scheduled);
    });
    if (!pending_.empty()) return pending_;
    const std::vector<ScheduledGame> wave = state_.next_wave();
    over_ = wave.empty();
    open_wave(wave);
  }
  return {};
}

void TournamentRunner::open_wave(const std::vector<ScheduledGame>& wave) {
  recorded_.assign(wave.size(), false);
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

int TournamentRunner::play(Referee& referee, PlayOptions options) {
  options_ = std::move(options);
  played_ = 0;
  const v1::TournamentSpec& spec = state_.spec();
  run_job(referee,
          {.name = "the tournament " + quote(spec.name()),
           .jobs = spec.settings().jobs(),
           .reuse = spec.settings().reuse(),
           .progress_interval = std::chrono::milliseconds(500),
           .stop = options_.stop},
          *this);
  return played_;
}

bool TournamentRunner::next_wave() {
  to_begin_ = options_.only ? std::exchange(*options_.only, {}) : pending_games();
  std::ranges::reverse(to_begin_);
  return !to_begin_.empty();
}

std::optional<GamePlan> TournamentRunner::next_game() {
  const std::scoped_lock lock(mutex_);
  while (!to_begin_.empty() && !state_.wants(to_begin_.back().scheduled)) to_begin_.pop_back();
  if (to_begin_.empty()) return std::nullopt;
  const PendingGame next = to_begin_.back();
  to_begin_.pop_back();
  const Conditions& conditions = state_.conditions();
  GamePlan plan{conditions.new_record(next.scheduled, state_.field()),
                seated(next.scheduled, players_)};
  plan.record.set_event(state_.spec().name());
  plan.record.set_event_key(conditions.key(next.scheduled, state_.field()));
  under_way_[plan.record.event_key()] = next;
  return plan;
}

bool TournamentRunner::add_result(const v1::GameRecord& record) {
  if (!is_decided(record)) return true;
  if (options_.on_game) options_.on_game(record);
  const std::scoped_lock lock(mutex_);
  const PendingGame pending = under_way_.extract(record.event_key()).mapped();
  state_.record(pending.scheduled, result_of(record));
  recorded_[pending.place] = true;
  ++played_;
  return true;
}

void TournamentRunner::report_progress() {
  if (options_.on_progress) options_.on_progress(played_);
}

}  // namespace arbiter::tournament
