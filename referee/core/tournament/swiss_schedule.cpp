#include <algorithm>
#include <bit>

#include "tournament/schedule.hpp"
#include "tournament/swiss_pairing.hpp"

namespace arbiter::tournament {
namespace {

class SwissSchedule final : public Schedule {
 public:
  SwissSchedule(int competitors, int games, int rounds)
      : pairer_(competitors, rounds, games % 2 == 1),
        competitors_(competitors),
        games_(games),
        rounds_(rounds) {}

  std::vector<ScheduledGame> next_wave(const Scoreboard& scoreboard) override {
    if (round_ == rounds_) return {};
    const int first_deal = round_++ * ((games_ + 1) / 2);
    const SwissRound round = pairer_.next_round(standings(scoreboard));
    std::vector<ScheduledGame> wave;
    Round& pairings = begun_.emplace_back();
    for (const auto& [first, second] : round.pairs) {
      pairings.push_back({first, second});
      for (int number = 0; number < games_; ++number) {
        wave.push_back(game_between(first, second, number, games_, first_deal));
      }
    }
    if (round.bye) pairings.push_back({*round.bye});
    return wave;
  }

  [[nodiscard]] Progress progress() const override {
    return {std::int64_t{competitors_ / 2} * games_ * rounds_, round_, rounds_};
  }

  // Points, and then the opponents' points (Buchholz).
  [[nodiscard]] RankKey rank_key(int competitor, const Scoreboard& scoreboard) const override {
    int opposition = 0;
    for (int other = 0; other < competitors_; ++other) {
      if (pairer_.history(competitor).opponents[other])
        opposition += half_points(other, scoreboard);
    }
    return {half_points(competitor, scoreboard), opposition};
  }

  [[nodiscard]] int byes(int competitor) const override {
    return pairer_.history(competitor).had_bye ? 1 : 0;
  }

  [[nodiscard]] std::span<const Round> rounds() const override { return begun_; }

 private:
  [[nodiscard]] int half_points(int competitor, const Scoreboard& scoreboard) const {
    const v1::Tally tally = scoreboard.tally(competitor);
    return 2 * (tally.wins() + byes(competitor) * games_) + tally.draws();
  }

  [[nodiscard]] std::vector<SwissPlace> standings(const Scoreboard& scoreboard) const {
    std::vector<SwissPlace> places;
    for (const auto& [competitor, rank_key] : ranking(scoreboard)) {
      places.push_back({competitor, static_cast<int>(rank_key.first)});
    }
    return places;
  }

  SwissPairer pairer_;
  int competitors_;
  int games_;
  int rounds_;
  int round_ = 0;
  std::vector<Round> begun_;
};

}  // namespace

std::unique_ptr<Schedule> swiss_schedule(int competitors, int games, int rounds) {
  const int knockout_rounds = static_cast<int>(std::bit_width(competitors - 1U));
  const int default_rounds = std::min(knockout_rounds + 2, (competitors + 1) / 2);
  const int max_rounds = competitors - 1 + competitors % 2;
  return std::make_unique<SwissSchedule>(
      competitors, games, rounds == 0 ? default_rounds : std::min(rounds, max_rounds));
}

}  // namespace arbiter::tournament
