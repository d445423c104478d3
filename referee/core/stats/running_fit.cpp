#include "stats/running_fit.hpp"

#include <algorithm>
#include <cmath>

#include "stats/bradley_terry.hpp"

namespace arbiter::stats {

int RunningFit::add_player(double guess) {
  players_.push_back({guess, usual_prior_games / 4});
  return static_cast<int>(players_.size()) - 1;
}

Evidence RunningFit::evidence(int first, int second) const {
  const auto& opponents = players_[first].opponents;
  const auto found = opponents.find(second);
  return found == opponents.end() ? Evidence{} : found->second.evidence;
}

void RunningFit::set_evidence(int first, int second, const Evidence& evidence) {
  const auto replace = [](Player& player, int opponent, const Evidence& now) {
    Opponent& known = player.opponents[opponent];
    player.games += now.games() - known.games;
    player.points += now.points() - known.evidence.points();
    known = {now, now.games()};
  };
  replace(players_[first], second, evidence);
  replace(players_[second], first, evidence.reversed());
  refit(players_[first]);
  refit(players_[second]);
  converged_ = false;
}

double RunningFit::refit(Player& player) {
  double expected_points = 0;
  player.information = 0;
  const auto add = [&](double games, double strength) {
    const double expected = expected_score(player.strength - strength);
    expected_points += games * expected;
    player.information += games * expected * (1 - expected);
  };
  add(usual_prior_games, 0);
  for (const auto& [number, opponent] : player.opponents) {
    add(opponent.games, players_[number].strength);
  }
  const double surprise = player.points + usual_prior_games / 2 - expected_points;
  const double step = std::clamp(surprise / player.information, -1.0, 1.0);
  player.strength += step;
  return std::abs(step);
}

// Moving everyone together changes only the prior, which steps for one player hardly feel.
void RunningFit::centre() {
  double surprise = 0;
  double information = 0;
  for (const Player& player : players_) {
    if (player.games == 0) continue;
    const double expected = expected_score(player.strength);
    surprise += 0.5 - expected;
    information += expected * (1 - expected);
  }
  for (Player& player : players_) {
    if (player.games > 0) player.strength += std::clamp(surprise / information, -1.0, 1.0);
  }
}

void RunningFit::measure_dispersion() {
  Variation variation;
  int fitted = 0;
  for (int number = 0; number < std::ssize(players_); ++number) {
    fitted += games(number) > 0 ? 1 : 0;
    for (const auto& [other, opponent] : players_[number].opponents) {
      if (other < number) continue;
      variation.add(opponent.evidence, expected_score(strength(number) - strength(other)));
    }
  }
  dispersion_ = variation.dispersion(fitted - 1);
}

void RunningFit::converge() {
  if (converged_) return;
  constexpr int max_sweeps = 500;
  constexpr double tolerance = 1e-4;
  for (int sweep = 0; sweep < max_sweeps; ++sweep) {
    centre();
    double longest = 0;
    for (Player& player : players_) {
      if (player.games > 0) longest = std::max(longest, refit(player));
    }
    if (longest < tolerance) break;
  }
  measure_dispersion();
  converged_ = true;
}

}  // namespace arbiter::stats
