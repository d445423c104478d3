#include <algorithm>
#include <bit>

#include "tournament/schedule.hpp"
#include "tournament/swiss_pairing.hpp"

namespace arbiter::tournament {
namespace {

// For this many rounds each player has yet to meet half the field, so by Dirac's theorem there is
// always a pairing without repeats.
int free_rounds(int competitors) { return (competitors + 1) / 2; }

class SwissSchedule final : public Schedule {
 public:
  SwissSchedule(int competitors, int games, int rounds)
      : players_(competitors), games_(games), rounds_(rounds) {}

  std::vector<ScheduledGame> next_wave(const Scoreboard& scoreboard) override {
    if (round_ == rounds_) return {};
    for (int i = 0; i < std::ssize(players_); ++i)
      players_[i].half_points = half_points(i, scoreboard);
    const bool roomy = rounds_ <= free_rounds(static_cast<int>(players_.size()));
    const SwissRound round = roomy ? pair_swiss(players_) : pair_from_round_robin(players_);
    if (round.bye) players_[*round.bye].had_bye = true;
    std::vector<ScheduledGame> wave;
    for (const auto& [first, second] : round.pairs) {
      players_[first].opponents.insert(second);
      players_[second].opponents.insert(first);
      players_[first].seat_balance += games_ % 2;
      players_[second].seat_balance -= games_ % 2;
      for (int number = 0; number < games_; ++number) {
        wave.push_back(game_between(first, second, number, games_, round_ * ((games_ + 1) / 2)));
      }
    }
    ++round_;
    return wave;
  }

  [[nodiscard]] Outlook outlook() const override {
    return {std::ssize(players_) / 2 * games_ * rounds_, round_, rounds_};
  }

  // Points, and then the opponents' points (Buchholz).
  [[nodiscard]] Merit merit(int competitor, const Scoreboard& scoreboard) const override {
    int opposition = 0;
    for (const int other : players_[competitor].opponents)
      opposition += half_points(other, scoreboard);
    return {half_points(competitor, scoreboard), opposition};
  }

  [[nodiscard]] int byes(int competitor) const override {
    return players_[competitor].had_bye ? 1 : 0;
  }

 private:
  [[nodiscard]] int half_points(int competitor, const Scoreboard& scoreboard) const {
    const v1::Tally tally = scoreboard.tally(competitor);
    return 2 * (tally.wins() + byes(competitor) * games_) + tally.draws();
  }

  std::vector<SwissPlayer> players_;
  int games_;
  int rounds_;
  int round_ = 0;
};

}  // namespace

std::unique_ptr<Schedule> swiss_schedule(int competitors, int games, int rounds) {
  const int usual =
      std::min(static_cast<int>(std::bit_width(competitors - 1U)) + 2, free_rounds(competitors));
  const int most = competitors - 1 + competitors % 2;
  return std::make_unique<SwissSchedule>(competitors, games,
                                         rounds == 0 ? usual : std::min(rounds, most));
}

}  // namespace arbiter::tournament
