#include <algorithm>
#include <bit>

#include "tournament/schedule.hpp"
#include "tournament/swiss_pairing.hpp"

namespace arbiter::tournament {
namespace {

class SwissSchedule final : public Schedule {
 public:
  SwissSchedule(int competitors, int games, int rounds)
      : players_(competitors), games_(games), rounds_(rounds) {}

  std::vector<Fixture> next_wave(const Ledger& ledger) override {
    if (round_ == rounds_) return {};
    for (int i = 0; i < std::ssize(players_); ++i) players_[i].half_points = half_points(i, ledger);
    const SwissRound round = pair_swiss(players_);
    if (round.bye) players_[*round.bye].had_bye = true;
    std::vector<Fixture> wave;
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
  [[nodiscard]] Merit merit(int competitor, const Ledger& ledger) const override {
    int opposition = 0;
    for (const int other : players_[competitor].opponents) opposition += half_points(other, ledger);
    return {half_points(competitor, ledger), opposition};
  }

  [[nodiscard]] int byes(int competitor) const override {
    return players_[competitor].had_bye ? 1 : 0;
  }

 private:
  [[nodiscard]] int half_points(int competitor, const Ledger& ledger) const {
    const v1::Tally tally = ledger.tally(competitor);
    return 2 * (tally.wins() + byes(competitor) * games_) + tally.draws();
  }

  std::vector<SwissPlayer> players_;
  int games_;
  int rounds_;
  int round_ = 0;
};

}  // namespace

int most_swiss_rounds(int competitors) { return competitors - 1 + competitors % 2; }

std::unique_ptr<Schedule> swiss_schedule(int competitors, int games, int rounds) {
  if (rounds == 0) rounds = static_cast<int>(std::bit_width(competitors - 1U)) + 2;
  return std::make_unique<SwissSchedule>(competitors, games,
                                         std::min(rounds, most_swiss_rounds(competitors)));
}

}  // namespace arbiter::tournament
