#include "director/campaign.hpp"

#include <map>
#include <optional>

namespace arbiter::tournament {

std::vector<Vacancy> Campaign::vacancies() {
  const std::scoped_lock lock(mutex_);
  while (true) {
    std::erase_if(vacancies_, [&](const Vacancy& vacancy) {
      return filled_[vacancy.place] || !contest_.wants(vacancy.fixture);
    });
    if (!vacancies_.empty()) return vacancies_;
    const std::vector<Fixture> wave = contest_.next_wave();
    if (wave.empty()) return {};
    open_wave(wave);
  }
}

void Campaign::open_wave(const std::vector<Fixture>& wave) {
  filled_.assign(wave.size(), false);
  for (int place = 0; place < std::ssize(wave); ++place) {
    const Fixture& fixture = wave[place];
    if (const auto known = known_.extract(contest_.conditions().key(fixture, contest_.field()))) {
      contest_.record(fixture, known.mapped());
    } else {
      vacancies_.push_back({fixture, place});
    }
  }
}

void Campaign::play(Referee& referee, const std::vector<Vacancy>& games,
                    const std::stop_token& stop, const OnGame& on_game) {
  const Conditions& conditions = contest_.conditions();
  std::map<std::string, Vacancy> under_way;
  auto next = games.begin();
  const auto plan_next = [&]() -> std::optional<GamePlan> {
    const std::scoped_lock lock(mutex_);
    while (next != games.end() && !contest_.wants(next->fixture)) ++next;
    if (next == games.end()) return std::nullopt;
    GamePlan plan = conditions.plan(next->fixture, contest_.field());
    plan.record.set_event(contest_.spec().name());
    plan.record.set_event_key(conditions.key(next->fixture, contest_.field()));
    under_way[plan.record.event_key()] = *next++;
    return plan;
  };
  const auto take_result = [&](const v1::GameRecord& record) {
    if (!is_decided(record)) return;
    if (on_game) on_game(record);
    const std::scoped_lock lock(mutex_);
    const Vacancy vacancy = under_way.extract(record.event_key()).mapped();
    contest_.record(vacancy.fixture, result_of(record));
    filled_[vacancy.place] = true;
  };
  play_series(
      referee,
      {.jobs = conditions.settings().jobs(), .reuse = conditions.settings().reuse(), .stop = stop},
      plan_next, take_result);
}

}  // namespace arbiter::tournament
