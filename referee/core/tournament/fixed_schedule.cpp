// The formats in which no game depends on the result of another.
#include <algorithm>

#include "tournament/schedule.hpp"

namespace arbiter::tournament {
namespace {

class FixedSchedule final : public Schedule {
 public:
  FixedSchedule(std::vector<Pairing> pairings, int games, int games_per_wave)
      : pairings_(std::move(pairings)), games_(games), games_per_wave_(games_per_wave) {}

  std::vector<ScheduledGame> next_wave(const Scoreboard& /*scoreboard*/) override {
    std::vector<ScheduledGame> wave;
    const int end = std::min(games_, next_ + games_per_wave_);
    while (next_ < end) {
      const int end_of_pair = std::min(next_ + 2, games_);
      for (const Pairing& pairing : pairings_) {
        for (int number = next_; number < end_of_pair; ++number) {
          wave.push_back(game(pairing, number));
        }
      }
      next_ = end_of_pair;
    }
    return wave;
  }

  [[nodiscard]] Progress progress() const override { return {std::ssize(pairings_) * games_}; }

  [[nodiscard]] RankKey rank_key(int competitor, const Scoreboard& scoreboard) const override {
    const v1::Tally tally = scoreboard.tally(competitor);
    return {score_of(tally).value_or(-1), 0};
  }

 private:
  [[nodiscard]] ScheduledGame game(const Pairing& pairing, int number) const {
    if (pairing.second == nobody) return {.seats = {pairing.first, nobody}, .deal = number};
    return game_between(pairing.first, pairing.second, number, games_);
  }

  std::vector<Pairing> pairings_;
  int games_;
  int games_per_wave_;
  int next_ = 0;
};

}  // namespace

std::vector<Pairing> round_robin_pairings(int competitors) {
  std::vector<Pairing> pairings;
  for (int gap = 1; 2 * gap <= competitors; ++gap) {
    const int count = 2 * gap == competitors ? gap : competitors;
    for (int i = 0; i < count; ++i) pairings.emplace_back(i, (i + gap) % competitors);
  }
  return pairings;
}

std::vector<Pairing> gauntlet_pairings(const std::vector<bool>& is_baseline) {
  std::vector<Pairing> pairings;
  for (int baseline = 0; baseline < std::ssize(is_baseline); ++baseline) {
    for (int other = 0; is_baseline[baseline] && other < std::ssize(is_baseline); ++other) {
      if (!is_baseline[other]) pairings.emplace_back(other, baseline);
    }
  }
  return pairings;
}

std::unique_ptr<Schedule> fixed_schedule(std::vector<Pairing> pairings, int games,
                                         int games_per_wave) {
  return std::make_unique<FixedSchedule>(std::move(pairings), games, games_per_wave);
}

std::unique_ptr<Schedule> solo_schedule(int competitors, int games) {
  std::vector<Pairing> alone;
  alone.reserve(competitors);
  for (int i = 0; i < competitors; ++i) alone.emplace_back(i, nobody);
  return fixed_schedule(std::move(alone), games, games);
}

}  // namespace arbiter::tournament
