#include "scheduler/tournament_runner.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include <arbiter/text.hpp>

namespace arbiter::tournament {
namespace {

std::vector<std::string> names_in(const ScheduledGame& scheduled, const Field& field) {
  std::vector<std::string> names;
  for (const int index : scheduled.seats) {
    if (index != nobody) names.push_back(field[index].name);
  }
  return names;
}

}  // namespace

std::vector<PendingGame> TournamentRunner::pending_games() {
  const std::scoped_lock lock(mutex_);
  while (!over_) {
    std::erase_if(pending_, [&](const PendingGame& pending) {
      return recorded_[pending.place] || !wants(pending);
    });
    if (!pending_.empty()) return pending_;
    const std::vector<ScheduledGame> wave = state_.next_wave();
    over_ = wave.empty();
    open_wave(wave);
  }
  return {};
}

bool TournamentRunner::forgo_extra_games() {
  const std::scoped_lock lock(mutex_);
  over_ = state_.forgo_extra_games();
  return over_;
}

void TournamentRunner::open_wave(const std::vector<ScheduledGame>& wave) {
  const auto program = [&](int competitor) {
    return competitor == nobody ? nobody : state_.scoreboard().program(competitor);
  };
  std::map<std::tuple<int, int, int>, int> places;
  for (const ScheduledGame& scheduled : wave) {
    const auto [found, added] = places.try_emplace(
        {scheduled.deal, program(scheduled.seats[0]), program(scheduled.seats[1])},
        static_cast<int>(pending_.size()));
    if (added) pending_.push_back({{}, found->second});
    pending_[found->second].alike.push_back(scheduled);
  }
  recorded_.clear();
  for (const PendingGame& pending : pending_) recorded_.push_back(record_if_known(pending));
}

bool TournamentRunner::wants(const PendingGame& pending) const {
  return std::ranges::any_of(pending.alike, [&](const auto& game) { return state_.wants(game); });
}

// The first result that is known counts for all the games.
bool TournamentRunner::record_if_known(const PendingGame& pending) {
  std::vector<std::string> keys;
  std::optional<GameResult> result;
  for (const ScheduledGame& scheduled : pending.alike) {
    const auto known =
        known_.find(keys.emplace_back(state_.conditions().key(scheduled, state_.field())));
    if (!result && known != known_.end()) result = known->second;
  }
  if (!result) return false;
  for (std::size_t index = 0; index < keys.size(); ++index) {
    const ScheduledGame& scheduled = pending.alike[index];
    GameResult own = *result;
    if (const auto known = known_.extract(keys[index]);
        known && known.mapped().fingerprint == result->fingerprint) {
      own = known.mapped();
    } else if (copy_) {
      own.game_id = copy_(*result, keys[index], names_in(scheduled, state_.field()));
    }
    state_.record(scheduled, own);
  }
  return true;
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
  while (!to_begin_.empty() && !wants(to_begin_.back())) to_begin_.pop_back();
  if (to_begin_.empty()) return std::nullopt;
  const PendingGame next = to_begin_.back();
  to_begin_.pop_back();
  const Conditions& conditions = state_.conditions();
  const ScheduledGame& scheduled = next.alike.front();
  GamePlan plan{conditions.new_record(scheduled, state_.field()), seated(scheduled, players_)};
  plan.record.set_event(state_.spec().name());
  plan.record.set_event_key(conditions.key(scheduled, state_.field()));
  under_way_[plan.record.event_key()] = next;
  return plan;
}

bool TournamentRunner::add_result(const v1::GameRecord& record) {
  if (!is_decided(record)) return true;
  if (options_.on_game) options_.on_game(record);
  const std::scoped_lock lock(mutex_);
  const PendingGame pending = under_way_.extract(record.event_key()).mapped();
  known_[record.event_key()] = result_of(record);
  recorded_[pending.place] = record_if_known(pending);
  ++played_;
  return true;
}

void TournamentRunner::report_progress() {
  if (options_.on_progress) options_.on_progress(played_);
}

}  // namespace arbiter::tournament
