#include "tournament/leaderboard.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include <boost/container_hash/hash.hpp>

#include "stats/bradley_terry.hpp"

namespace arbiter::tournament {
namespace {

// An owner who has been away may ask for this many pairs before the others have their turns again.
constexpr long head_start = 40;

// Two versions that have repeated earlier games this often in a row have nothing more to show.
constexpr int max_copies_in_a_row = 3;

// A game tells next to nothing if one side is expected to score less than this.
constexpr double hopeless = 0.02;

int half_points_of(const GameResult& result, int seat) {
  if (!result.winner) return 1;
  return *result.winner == seat ? 2 : 0;
}

}  // namespace

std::array<v1::GameRecord, 2> records_of(const Conditions& conditions, const LeaderboardPair& pair,
                                         std::array<Competitor, 2> competitors) {
  // The deal follows from both versions, so a new version meets deals that nobody has seen.
  const auto [low, high] = std::minmax(pair.versions[0], pair.versions[1]);
  const std::string salt = "leaderboard " + low + " " + high;
  for (Competitor& competitor : competitors) competitor.salt = salt;
  const Field field(competitors.begin(), competitors.end());
  const auto record = [&](int first) {
    const ScheduledGame game{{first, conditions.solo() ? nobody : 1 - first}, pair.deal};
    return conditions.new_record(game, field);
  };
  return {record(0), record(1)};
}

void Leaderboard::enter(const std::string& owner, const std::string& version) {
  Owner& entered = owners_[owner];
  const auto [known, is_new] = numbers_.try_emplace(version, static_cast<int>(versions_.size()));
  if (is_new) {
    versions_.push_back({version});
    fit_.add_player(entered.version == nobody ? 0 : fit_.strength(entered.version));
  }
  entered.version = known->second;
  // An upload never lowers the count, so it wins no turn that the owner did not have.
  entered.pairs_asked = std::max(entered.pairs_asked, most_pairs_asked_ - head_start);
}

void Leaderboard::withdraw(const std::string& owner) { owners_.erase(owner); }

// A version meets mostly its equals, and some styles do better or worse against those than against
// the whole field. The widening is about the least with which tests/bench/leaderboard_accuracy
// finds the intervals honest.
double Leaderboard::error(int version) const {
  constexpr double widening = 1.25;
  return widening * stats::elo_per_strength * stats::z_95 * std::sqrt(fit_.variance(version));
}

bool Leaderboard::wants_games(int version, int games_to_come) const {
  return error(version) > narrow && versions_[version].games + games_to_come < max_games;
}

// A game tells most when it is even and the opponent's own strength is known. An opponent counts
// for less each time that it is met, since it may suit the version's style.
std::optional<int> Leaderboard::best_opponent(int version) const {
  std::optional<int> best;
  double best_worth = 0;
  for (const auto& [name, owner] : owners_) {
    const int other = owner.version;
    if (other == version) continue;
    const auto found = meetings_.find(std::minmax(version, other));
    const Meetings met = found == meetings_.end() ? Meetings{} : found->second;
    if (met.copies_in_a_row >= max_copies_in_a_row) continue;
    const double expected = stats::expected_score(fit_.strength(version) - fit_.strength(other));
    const double information = expected * (1 - expected);
    if (information < hopeless && met.deals > 0) continue;
    const double worth = information / (1 + information * fit_.variance(other)) / (1 + met.deals);
    if (worth > best_worth) std::tie(best, best_worth) = std::pair(other, worth);
  }
  return best;
}

std::optional<LeaderboardPair> Leaderboard::next() {
  // Between these full fits, each result moves only its own two versions.
  if (results_ > results_at_fit_ + results_at_fit_ / 50) {
    fit_.converge();
    results_at_fit_ = results_;
  }
  std::vector<Owner*> waiting;
  for (auto& [name, owner] : owners_) {
    const int games_to_come = games_per_pair() * versions_[owner.version].pairs_under_way;
    if (wants_games(owner.version, games_to_come)) waiting.push_back(&owner);
  }
  std::ranges::stable_sort(waiting, {}, [&](const Owner* owner) {
    return std::pair(owner->pairs_asked, versions_[owner->version].games);
  });
  for (Owner* owner : waiting) {
    const std::optional<int> opponent = best_opponent(owner->version);
    if (!opponent) continue;
    most_pairs_asked_ = std::max(most_pairs_asked_, ++owner->pairs_asked);
    Meetings& met = meetings_[std::minmax(owner->version, *opponent)];
    ++met.under_way;
    for (const int version : {owner->version, *opponent}) ++versions_[version].pairs_under_way;
    return LeaderboardPair{{versions_[owner->version].hash, versions_[*opponent].hash},
                           met.deals++};
  }
  return std::nullopt;
}

void Leaderboard::abandon(const LeaderboardPair& pair) {
  const int first = numbers_.at(pair.versions[0]);
  const int second = numbers_.at(pair.versions[1]);
  Meetings& met = meetings_[std::minmax(first, second)];
  if (met.under_way == 0) return;  // it is from before a restart
  --met.under_way;
  for (const int version : {first, second}) --versions_[version].pairs_under_way;
}

void Leaderboard::record(const LeaderboardPair& pair, const std::array<GameResult, 2>& results) {
  abandon(pair);
  const std::array players{numbers_.at(pair.versions[0]), numbers_.at(pair.versions[1])};
  const int own = players[0] < players[1] ? 0 : 1;
  const int other = 1 - own;
  const std::pair both(players.at(own), players.at(other));
  const auto fingerprint = [&](int game) {
    return boost::hash_value(std::tuple(both, players.at(game), results.at(game).fingerprint));
  };
  std::array<std::uint64_t, 2> games{fingerprint(0), fingerprint(1)};
  if (solo_) games.fill(games[0] + games[1]);
  const int half_points =
      solo_ ? compare_solos(results.at(own), results.at(other))
            : half_points_of(results.at(own), 0) + half_points_of(results.at(other), 1);

  stats::Evidence evidence = fit_.evidence(both.first, both.second);
  const Observation observation{pair.deal, static_cast<std::uint8_t>(half_points), !solo_};
  const bool is_copy = repeats_.add(games, observation, evidence) > 0;
  fit_.set_evidence(both.first, both.second, evidence);

  Meetings& met = meetings_[both];
  met.deals = std::max(met.deals, pair.deal + 1);
  met.copies_in_a_row = is_copy ? met.copies_in_a_row + 1 : 0;
  for (const int version : players) versions_[version].games += games_per_pair();
  ++results_;
}

double Leaderboard::origin(const std::string& anchor) const {
  const auto found = numbers_.find(anchor);
  if (found != numbers_.end() && fit_.games(found->second) > 0) return fit_.strength(found->second);
  double sum = 0;
  int rated = 0;
  for (const auto& [name, owner] : owners_) {
    if (fit_.games(owner.version) == 0) continue;
    sum += fit_.strength(owner.version);
    ++rated;
  }
  return sum / std::max(rated, 1);
}

std::map<std::string, LeaderboardRating> Leaderboard::ratings(const std::string& anchor) {
  fit_.converge();
  const double zero = origin(anchor);
  std::map<std::string, LeaderboardRating> ratings;
  for (const auto& [hash, version] : numbers_) {
    LeaderboardRating& rating =
        ratings[hash] = {.games = versions_[version].games, .settled = true};
    if (fit_.games(version) == 0) continue;
    const double value = stats::elo_per_strength * (fit_.strength(version) - zero);
    rating.value = value;
    if (fit_.points(version) > 0) rating.low = value - error(version);
    if (fit_.points(version) < fit_.games(version)) rating.high = value + error(version);
  }
  for (const auto& [name, owner] : owners_) {
    ratings[versions_[owner.version].hash].settled =
        !wants_games(owner.version, 0) || !best_opponent(owner.version);
  }
  return ratings;
}

}  // namespace arbiter::tournament
