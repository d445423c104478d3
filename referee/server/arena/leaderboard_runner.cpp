#include "arena/leaderboard_runner.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <arbiter/text.hpp>

#include "arena/entrants.hpp"
#include "arena/views.hpp"
#include "errors/catch_error.hpp"
#include "log/log.hpp"

namespace arbiter::arena {
namespace {

constexpr Duration bench_time = std::chrono::minutes(1);

v1::StoredPairing::Game stored_game(const v1::GameRecord& record) {
  v1::StoredPairing::Game game;
  game.set_id(record.id());
  game.set_fingerprint(tournament::result_of(record).fingerprint);
  *game.mutable_result() = record.result();
  game.mutable_result()->clear_reason();
  game.mutable_result()->clear_fault();
  return game;
}

std::string owner_name(const v1::StoredPairing::Side& side) {
  return side.entrant() == 0 ? baseline_key(side.name()) : std::to_string(side.entrant());
}

}  // namespace

LeaderboardRunner::LeaderboardRunner(Referee& referee, std::shared_ptr<Builds> builds,
                                     const std::atomic<std::int64_t>& revision,
                                     std::stop_token stop)
    : referee_(referee),
      builds_(std::move(builds)),
      revision_(revision),
      stop_(std::move(stop)),
      leaderboard_(builds_->conditions().solo()) {
  for (auto& [entry, player, files] : builds_->baselines(stop_)) {
    Player baseline{.side = {}, .content = entry.version(), .baseline = std::move(player)};
    baseline.side.set_name(entry.name());
    baseline.side.set_key(baseline_key(entry.name()) + " " + entry.version());
    leaderboard_.enter(owner_name(baseline.side), baseline.side.key());
    forfeits_[baseline.side.key()] = 0;
    players_[baseline.side.key()] = baseline;
  }
  restore();
}

// A pairing counts for as long as its settings and its baseline stay as they were.
void LeaderboardRunner::restore() {
  const std::int64_t arena = builds_->arena().id;
  referee_.store().read([&](Database& database) {
    std::set<std::string> owners;
    for (const auto& version : versions_in_state(database, arena, v1::VERSION_STATE_ACCEPTED)) {
      leaderboard_.enter(*owners.insert(std::to_string(version.entrant)).first, key_of(version));
      forfeits_[key_of(version)] = 0;
    }
    for (const std::string& owner : owners) leaderboard_.withdraw(owner);
    for (const PairingRow& row : pairings_of_kind(database, arena, rated_pairing)) {
      const auto is_known = [&](const auto& side) { return forfeits_.contains(side.key()); };
      if (row.stored.conditions() == builds_->conditions().identity() &&
          std::ranges::all_of(row.stored.sides(), is_known)) {
        record(row.stored);
      }
    }
  });
}

void LeaderboardRunner::follow_database() {
  const auto returned = std::erase_if(benched_, [](const auto& one) { return one.second < now(); });
  const std::int64_t revision = revision_;
  if (revision == revision_seen_ && returned == 0) return;
  std::map<std::string, Player> current;
  referee_.store().read([&](Database& database) {
    const ArenaRow arena = load_arena(database, builds_->arena().id);
    must_give_way_ = arena.stored.final().state() == v1::FINAL_STATE_RUNNING ||
                     arena.stored.edition() != builds_->arena().stored.edition();
    for (Entrant& entrant : load_entrants(database, arena)) {
      if (!entrant.playing || benched_.contains(key_of(*entrant.playing))) continue;
      Player player{{}, entrant.playing->stored.content(), entrant.playing};
      player.side.set_entrant(entrant.id);
      player.side.set_version(entrant.playing->number());
      player.side.set_name(entrant.public_name);
      player.side.set_key(key_of(*entrant.playing));
      current[player.side.key()] = player;
    }
    challenges_.clear();
    for (PairingRow& row : pairings_of_kind(database, arena.id, waiting_challenge)) {
      const auto is_it = [&](const PairUnderWay& pair) { return pair.row.id == row.id; };
      if (std::ranges::none_of(under_way_, is_it)) challenges_.push_back(std::move(row));
    }
  });
  std::set<std::string> owners;
  for (const auto& [key, player] : current) {
    owners.insert(owner_name(player.side));
    if (players_.contains(key)) continue;
    leaderboard_.enter(owner_name(player.side), key);
    forfeits_.try_emplace(key, 0);
    has_news_ = true;
  }
  for (const auto& [key, player] : players_) {
    if (player.baseline) {
      current[key] = player;
    } else if (!owners.contains(owner_name(player.side))) {
      leaderboard_.withdraw(owner_name(player.side));
      has_news_ = true;
    }
  }
  players_ = std::move(current);
  revision_seen_ = revision;
}

void LeaderboardRunner::play() {
  const JobSettings settings{.name = "the leaderboard of " + quote(builds_->arena().name()),
                             .priority = Priority::Leaderboard,
                             .progress_interval = std::chrono::seconds(1),
                             .stop = stop_};
  const auto failure = catch_error([&] {
    if (next_wave()) run_job(referee_, settings, *this);
  });
  {
    const std::scoped_lock lock(mutex_);
    planned_.clear();
    // A challenge that a stop cut short still waits. One that failed might fail for ever.
    for (PairUnderWay& pair : std::exchange(under_way_, {})) {
      if (!stop_.stop_requested()) finish(std::move(pair));
    }
    revision_seen_ = -1;
  }
  report_progress();
  if (failure) throw Error(*failure);
}

bool LeaderboardRunner::next_wave() {
  const std::scoped_lock lock(mutex_);
  wave_has_ended_ = false;
  return !planned_.empty() || plan_pair();
}

// A worker that is given no game leaves, so the others must too, or it would never come back.
std::optional<GamePlan> LeaderboardRunner::next_game() {
  const std::scoped_lock lock(mutex_);
  if (planned_.empty() && (wave_has_ended_ || !plan_pair())) {
    wave_has_ended_ = true;
    return std::nullopt;
  }
  GamePlan plan = std::move(planned_.front());
  planned_.pop_front();
  return plan;
}

bool LeaderboardRunner::plan_pair() {
  while (!stop_.stop_requested()) {
    follow_database();
    if (must_give_way_) return false;
    const std::size_t benched = benched_.size();
    const bool challenge_first = std::exchange(challenge_is_next_, !challenge_is_next_);
    if ((challenge_first && plan_challenge()) || plan_rated_pair() || plan_challenge()) return true;
    if (benched_.size() == benched) break;
  }
  return false;
}

bool LeaderboardRunner::plan_challenge() {
  while (!challenges_.empty()) {
    const PairingRow row = std::move(challenges_.front());
    challenges_.pop_front();
    std::vector<Player> players;
    for (const v1::StoredPairing::Side& side : row.stored.sides()) {
      for (const auto& [key, player] : players_) {
        if (owner_name(player.side) == owner_name(side)) players.push_back(player);
      }
    }
    // Each challenge has a deal of its own, which is none of the leaderboard's.
    const tournament::LeaderboardPair deal{{"challenge", std::to_string(row.id)}};
    if (players.size() == 2 && plan_games({row, std::nullopt}, deal, {players[0], players[1]})) {
      return true;
    }
    finish({row, std::nullopt});
  }
  return false;
}

bool LeaderboardRunner::plan_rated_pair() {
  const auto pair = leaderboard_.next();
  if (!pair) return false;
  const PairingRow row{.arena = builds_->arena().id, .kind = std::string(rated_pairing)};
  if (plan_games({row, pair}, *pair,
                 {players_.at(pair->versions[0]), players_.at(pair->versions[1])})) {
    return true;
  }
  leaderboard_.abandon(*pair);
  return false;
}

// Returns false if a version no longer builds. The others go on without it for a while.
bool LeaderboardRunner::plan_games(PairUnderWay pair, const tournament::LeaderboardPair& deal,
                                   const std::array<Player, 2>& players) {
  const tournament::Conditions& conditions = builds_->conditions();
  std::array<PlayerHandle, 2> handles;
  std::array<tournament::Competitor, 2> competitors;
  pair.row.stored.clear_sides();
  for (const int index : {0, 1}) {
    const Player& player = players.at(index);
    PlayerHandle& handle = handles.at(index) = player.baseline;
    if (const auto failure = catch_error([&] {
          if (player.version) handle = builds_->player_of(*player.version, stop_);
        })) {
      if (stop_.stop_requested()) throw Error(*failure);
      log_error("{} cannot play for now: {}", quote(player.side.name()), failure->what());
      benched_[player.side.key()] = now() + bench_time;
      revision_seen_ = -1;
      return false;
    }
    competitors.at(index) = {player.side.name(), player.content, handle->facts()};
    *pair.row.stored.add_sides() = player.side;
  }
  pair.row.stored.set_deal(deal.deal);
  pair.row.stored.set_conditions(conditions.identity());
  for (int first = 0;
       v1::GameRecord & record : tournament::records_of(conditions, deal, competitors)) {
    pair.chance_seed = record.chance_seed();
    GamePlan& plan = planned_.emplace_back(GamePlan{std::move(record), {}});
    for (int seat = 0; seat < plan.record.seats_size(); ++seat) {
      const int index = (first + seat) % 2;
      plan.players.push_back(handles.at(index));
      v1::SeatOwner& owner = *plan.record.mutable_seats(seat)->mutable_owner();
      owner.set_arena(builds_->arena().id);
      owner.set_entrant(players.at(index).side.entrant());
    }
    ++first;
  }
  under_way_.push_back(std::move(pair));
  return true;
}

bool LeaderboardRunner::add_result(const v1::GameRecord& record) {
  const std::scoped_lock lock(mutex_);
  const auto pair = std::ranges::find(under_way_, record.chance_seed(), &PairUnderWay::chance_seed);
  if (pair == under_way_.end()) return true;
  const bool is_first = record.seats(0).name() == pair->row.stored.sides(0).name();
  pair->games.at(is_first ? 0 : 1) = stored_game(record);
  if (!pair->games[0] || !pair->games[1]) return true;
  PairUnderWay whole = std::move(*pair);
  under_way_.erase(pair);
  finish(std::move(whole));
  return true;
}

// A pair counts only if both its games were decided. The operator may have aborted one.
void LeaderboardRunner::finish(PairUnderWay pair) {
  const bool counts = std::ranges::all_of(
      pair.games, [](const auto& game) { return game && is_decided(game->result().ending()); });
  v1::StoredPairing& pairing = pair.row.stored;
  for (const auto& game : pair.games) {
    if (counts && game) *pairing.add_games() = *game;
  }
  if (!pair.rated) {
    pair.row.kind = played_challenge;
    return store(pair.row);
  }
  pairing.set_time_ms(calendar_ms());
  const auto failure = counts ? catch_error([&] { store(pair.row); }) : std::nullopt;
  if (counts && !failure) return record(pairing);
  leaderboard_.abandon(*pair.rated);
  if (failure) throw Error(*failure);
}

void LeaderboardRunner::store(const PairingRow& row) {
  referee_.store().write_and_wait([&](Database& database) { save_pairing(database, row); });
}

void LeaderboardRunner::record(const v1::StoredPairing& pairing) {
  const std::array results{result_of(pairing.games(0)), result_of(pairing.games(1))};
  leaderboard_.record({{pairing.sides(0).key(), pairing.sides(1).key()}, pairing.deal()}, results);
  for (const int first : {0, 1}) {
    const std::optional<int> seat = results.at(first).forfeiter;
    if (seat) ++forfeits_[pairing.sides((first + *seat) % 2).key()];
  }
  games_ += 2;
  has_news_ = true;
}

void LeaderboardRunner::report_progress() {
  const std::scoped_lock lock(mutex_);
  if (!has_news_) return;
  const v1::TournamentSpec& spec = builds_->arena().spec().tournament();
  std::string anchor;
  for (const auto& [key, player] : players_) {
    if (player.baseline && player.side.name() == spec.anchor()) anchor = key;
  }
  v1::StoredRatings all;
  v1::StoredRatings current;
  current.set_games(games_);
  for (const auto& [key, found] : leaderboard_.ratings(anchor)) {
    v1::StoredRatings::Entry& entry = (*all.mutable_ratings())[key];
    v1::ArenaRating& rating = *entry.mutable_rating();
    if (found.value) rating.set_rating(*found.value + spec.anchor_rating());
    if (found.low) rating.set_low(*found.low + spec.anchor_rating());
    if (found.high) rating.set_high(*found.high + spec.anchor_rating());
    rating.set_games(found.games);
    rating.set_forfeits(forfeits_[key]);
    // A version with games under way may ask for no more, but its rating is about to change.
    entry.set_settled(found.settled &&
                      std::ranges::none_of(under_way_, [&, &own = key](const auto& pair) {
                        return pair.rated && std::ranges::count(pair.rated->versions, own) > 0;
                      }));
    const auto player = players_.find(key);
    if (player == players_.end()) continue;
    (*current.mutable_ratings())[player->second.baseline ? owner_name(player->second.side) : key] =
        entry;
  }
  const ArenaRow& arena = builds_->arena();
  referee_.store().write_and_wait([&](Database& database) {
    if (load_arena(database, arena.id).stored.edition() != arena.stored.edition()) return;
    save_report(database, arena.id, current_ratings_report, current.SerializeAsString());
    save_report(database, arena.id, all_ratings_report, all.SerializeAsString());
  });
  has_news_ = !under_way_.empty();
}

}  // namespace arbiter::arena
