#include "stats/ratings.hpp"

#include <algorithm>
#include <climits>
#include <cmath>
#include <numeric>

#include <boost/dynamic_bitset.hpp>
#include <boost/random/normal_distribution.hpp>

#include <arbiter/random.hpp>

namespace arbiter::stats {
namespace {

using Group = std::vector<int>;

// Who reaches whom along a chain of links.
class Reachability {
 public:
  // `link` says whether the evidence leads from its first player to its second.
  template <typename Link>
  Reachability(int players, std::span<const Encounter> encounters, Link link)
      : reach_(players, boost::dynamic_bitset<>(players)) {
    for (const auto& [first, second, evidence] : encounters) {
      if (link(evidence)) reach_[first].set(second);
      if (link(evidence.reversed())) reach_[second].set(first);
    }
    for (int via = 0; via < players; ++via) {
      reach_[via].set(via);
      for (auto& reached : reach_) {
        if (reached[via]) reached |= reach_[via];
      }
    }
  }

  [[nodiscard]] bool reaches(int from, int to) const { return reach_[from][to]; }

  // The largest group of players who all reach each other, of those that hold one of `members`.
  [[nodiscard]] Group largest_group(const Group& members) const {
    Group largest;
    for (const int member : members) {
      Group group;
      for (int other = 0; other < std::ssize(reach_); ++other) {
        if (reaches(member, other) && reaches(other, member)) group.push_back(other);
      }
      if (group.size() > largest.size()) largest = group;
    }
    return largest;
  }

 private:
  std::vector<boost::dynamic_bitset<>> reach_;
};

// Each player's long-run score against those that it has met.
Vector expected_scores(const Results& results, const Vector& strengths) {
  Vector points(strengths.size());
  Vector opponents(strengths.size());
  for (const auto& [first, second, evidence] : results.encounters) {
    const double expected = expected_score(strengths[first] - strengths[second]);
    points[first] += results.entries[second] * expected;
    points[second] += results.entries[first] * (1 - expected);
    opponents[first] += results.entries[second];
    opponents[second] += results.entries[first];
  }
  for (std::size_t i = 0; i < points.size(); ++i) points[i] /= std::max(opponents[i], 1.0);
  return points;
}

int entries_of(const Results& results, const Group& group) {
  int entries = 0;
  for (const int player : group) entries += results.entries[player];
  return entries;
}

// Widens the intervals of the ranks to hold those of this fit, by drawing many fields from
// the strengths' joint distribution.
void bound_ranks(const Results& results, const Fit& fit, const Group& rated,
                 std::vector<Rating>& ratings) {
  constexpr int draws = 1000;
  // Ranks are whole numbers, and an interval takes in all of its end ranks. In a round robin of
  // distinct players, cutting 3.5% of the draws from each end therefore leaves about 95% inside.
  const bool distinct = std::ranges::max(results.entries) == 1;
  const int tail = results.design == Design::RoundRobin && distinct ? 35 : 25;
  Random random(1);
  boost::random::normal_distribution<double> normal(0, std::sqrt(fit.dispersion));
  std::vector<std::vector<int>> ranks(ratings.size());
  Group order = rated;
  for (int draw = 0; draw < draws; ++draw) {
    Vector merits(ratings.size());
    for (double& noise : merits) noise = normal(random);
    merits = fit.information.backward(std::move(merits));
    for (const int player : rated) merits[player] += fit.strengths[player];
    if (results.design == Design::Gauntlet) merits = expected_scores(results, merits);
    std::ranges::sort(order, std::greater{}, [&](int player) { return merits[player]; });
    for (int rank = 1; const int player : order) {
      ranks[player].push_back(rank);
      rank += results.entries[player];
    }
  }
  const int unrated =
      std::reduce(results.entries.begin(), results.entries.end()) - entries_of(results, rated);
  for (const int player : rated) {
    std::ranges::sort(ranks[player]);
    Rating& rating = ratings[player];
    rating.best_rank = std::min(rating.best_rank, ranks[player][tail]);
    rating.worst_rank = std::max(rating.worst_rank, ranks[player][draws - 1 - tail] + unrated);
  }
}

// The player's lead over the mean of the entries in `base`, and its 95% error.
std::pair<double, double> lead_over(const Group& base, int player, const Results& results,
                                    const Fit& fit) {
  Vector contrast(fit.strengths.size());
  const double entries = entries_of(results, base);
  for (const int member : base) contrast[member] = -results.entries[member] / entries;
  contrast[player] += 1;
  const Vector spread = fit.information.forward(contrast);
  const double variance = fit.dispersion * Cholesky::dot(spread, spread, spread.size());
  return {elo_per_strength * Cholesky::dot(contrast, fit.strengths, contrast.size()),
          elo_per_strength * z_95 * std::sqrt(variance)};
}

Fit fit_of(const Results& results, double prior_games) {
  const int players = static_cast<int>(results.entries.size());
  Fit fit = fit_strengths(players, results.encounters, prior_games);
  // Each score is compared with every other, so the comparisons are not independent. Two that share
  // a score correlate by up to 1/2, so a player's n - 1 of them vary by up to 1 + (n - 2) / 2 times
  // as much as games.
  if (results.design == Design::Solo) fit.dispersion *= players / 2.0;
  if (results.design != Design::Adaptive) return fit;
  // Which opponents a player met is luck too, and some suit its style. So a whole pairing is taken
  // as one observation, if the results vary more that way.
  Variation pairings;
  for (const auto& [first, second, evidence] : results.encounters) {
    pairings.add(1, evidence.games(), evidence.points(),
                 expected_score(fit.strengths[first] - fit.strengths[second]));
  }
  fit.dispersion = std::max(fit.dispersion, pairings.dispersion(players - 1));
  return fit;
}

}  // namespace

std::vector<Rating> rate(const Results& results) {
  const auto& [entries, encounters, anchor, design] = results;
  const int players = static_cast<int>(entries.size());
  if (players == 1) return {{.value = 0, .low = 0, .high = 0}};
  Group everyone(players);
  std::iota(everyone.begin(), everyone.end(), 0);
  std::vector<Rating> ratings(players, {.worst_rank = entries_of(results, everyone)});
  const Reachability met(players, encounters,
                         [](const Evidence& games) { return games.games() > 0; });
  const Group rated = met.largest_group(anchor ? Group{*anchor} : everyone);
  if (rated.size() < 2) return ratings;

  // A gap has a bound only if the weaker side has scored against the stronger, however indirectly.
  const Reachability scored(players, encounters,
                            [](const Evidence& games) { return games.points() > 0; });
  const Group base = anchor ? Group{*anchor} : scored.largest_group(rated);
  const bool bounded = anchor || base.size() > 1;
  const Group& origin = bounded ? base : rated;
  const Fit fit = fit_of(results, usual_prior_games);
  for (const int player : rated) {
    const auto [lead, error] = lead_over(origin, player, results, fit);
    Rating& rating = ratings[player] = {.value = lead, .best_rank = INT_MAX};
    if (bounded && scored.reaches(player, base.front())) rating.low = lead - error;
    if (bounded && scored.reaches(base.front(), player)) rating.high = lead + error;
  }
  bound_ranks(results, fit, rated, ratings);
  if (design == Design::RoundRobin || design == Design::Solo) return ratings;

  // With few opponents each, luck spreads the players further apart than they are, and most of all
  // where winners meet winners. So the intervals also hold those of a fit that draws them together.
  // Its prior is about the weakest with which tests/bench/interval_coverage finds them honest.
  const Fit cautious = fit_of(results, design == Design::Gauntlet ? 2 : 4);
  bound_ranks(results, cautious, rated, ratings);
  if (design == Design::Gauntlet) return ratings;
  for (const int player : rated) {
    const auto [lead, error] = lead_over(origin, player, results, cautious);
    Rating& rating = ratings[player];
    if (rating.low) rating.low = std::min(*rating.low, lead - error);
    if (rating.high) rating.high = std::max(*rating.high, lead + error);
  }
  return ratings;
}

}  // namespace arbiter::stats
