#include <bit>

#include <arbiter/random.hpp>

#include "tournament/schedule.hpp"

namespace arbiter::tournament {
namespace {

constexpr int max_tie_breaks = 4;

// The draw from top to bottom, such that the first two can meet only in the final.
std::vector<int> seeded_bracket(int competitors) {
  std::vector<int> bracket = {0};
  while (std::ssize(bracket) < competitors) {
    const int last = 2 * static_cast<int>(bracket.size()) - 1;
    std::vector<int> wider;
    for (const int seed : bracket) {
      wider.insert(wider.end(), {seed, last - seed < competitors ? last - seed : nobody});
    }
    bracket = wider;
  }
  return bracket;
}

class KnockoutSchedule final : public Schedule {
 public:
  KnockoutSchedule(int competitors, int games, std::uint64_t seed)
      : bracket_(seeded_bracket(competitors)), survived_(competitors), games_(games), lots_(seed) {
    progress_ = {std::int64_t{competitors - 1} * games, 0, std::countr_zero(bracket_.size())};
  }

  std::vector<ScheduledGame> next_wave(const Scoreboard& scoreboard) override {
    if (bracket_.size() == 1) return {};
    if (progress_.round > 0) {
      if (auto wave = tie_breaks(scoreboard); !wave.empty()) return wave;
      advance(scoreboard);
      if (bracket_.size() == 1) return {};
    }
    ++progress_.round;
    tie_breaks_ = 0;
    Round& round = begun_.emplace_back();
    for (std::size_t i = 0; i < bracket_.size(); i += 2) {
      round.push_back({bracket_[i], bracket_[i + 1]});
    }
    return games_of([](int, int) { return true; }, games_);
  }

  [[nodiscard]] Progress progress() const override { return progress_; }

  [[nodiscard]] RankKey rank_key(int competitor, const Scoreboard& /*scoreboard*/) const override {
    return {survived_[competitor], 0};
  }

  [[nodiscard]] std::span<const Round> rounds() const override { return begun_; }

 private:
  static int lead(int first, int second, const Scoreboard& scoreboard) {
    const HeadToHead head_to_head = scoreboard.head_to_head(first, second);
    return head_to_head.half_points - head_to_head.games;
  }

  template <typename Filter>
  std::vector<ScheduledGame> games_of(Filter plays, int games) {
    std::vector<ScheduledGame> wave;
    for (RoundPairing& pairing : begun_.back()) {
      int first = pairing.first;
      int second = pairing.second;
      if (second == nobody || !plays(first, second)) continue;
      if (tie_breaks_ > 0) pairing.tie_break_games += games;
      if (progress_.round % 2 == 0) std::swap(first, second);
      for (int n = 0; n < games; ++n) wave.push_back(game_between(first, second, n, games, deal_));
    }
    deal_ += (games + 1) / 2;
    return wave;
  }

  std::vector<ScheduledGame> tie_breaks(const Scoreboard& scoreboard) {
    if (tie_breaks_++ == max_tie_breaks) return {};
    auto wave =
        games_of([&](int first, int second) { return lead(first, second, scoreboard) == 0; }, 2);
    progress_.games += std::ssize(wave);
    return wave;
  }

  void advance(const Scoreboard& scoreboard) {
    std::vector<int> winners;
    for (RoundPairing& pairing : begun_.back()) {
      const int margin =
          pairing.second == nobody ? 1 : lead(pairing.first, pairing.second, scoreboard);
      pairing.by_lot = margin == 0;
      const bool first_wins = pairing.by_lot ? lots_.below(2) == 0 : margin > 0;
      pairing.winner = first_wins ? pairing.first : pairing.second;
      winners.push_back(pairing.winner);
      ++survived_[winners.back()];
    }
    bracket_ = winners;
  }

  std::vector<int> bracket_;
  std::vector<Round> begun_;
  std::vector<int> survived_;  // rounds, for each competitor
  int games_;
  Random lots_;
  Progress progress_;
  int tie_breaks_ = 0;
  int deal_ = 0;
};

}  // namespace

std::unique_ptr<Schedule> knockout_schedule(int competitors, int games, std::uint64_t seed) {
  return std::make_unique<KnockoutSchedule>(competitors, games, seed);
}

}  // namespace arbiter::tournament
