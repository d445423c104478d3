#include "arena/views.hpp"

#include <algorithm>
#include <filesystem>

#include <arbiter/text.hpp>

#include "game/player_spec.hpp"
#include "time/clock.hpp"
#include "tournament/public_results.hpp"

namespace arbiter::arena {
namespace {

std::string as_public(std::string baseline) {
  tournament::make_name_public(baseline);
  return baseline;
}

const v1::StoredRatings::Entry& rating_in(const v1::StoredRatings& ratings,
                                          const std::string& key) {
  const auto found = ratings.ratings().find(key);
  return found == ratings.ratings().end() ? v1::StoredRatings::Entry::default_instance()
                                          : found->second;
}

v1::EntrantStatus status_of(const v1::Entrant& entrant) {
  if (!entrant.has_latest()) return v1::ENTRANT_STATUS_NOT_SUBMITTED;
  if (entrant.latest().state() == v1::VERSION_STATE_PENDING) return v1::ENTRANT_STATUS_PENDING;
  if (!entrant.has_playing()) return v1::ENTRANT_STATUS_REFUSED;
  if (!entrant.latest().playing()) return v1::ENTRANT_STATUS_LATEST_REFUSED;
  const v1::ArenaRating& rating = entrant.playing().rating();
  const bool forfeits = rating.forfeits() > 0 && 10 * rating.forfeits() >= rating.games();
  return forfeits ? v1::ENTRANT_STATUS_FORFEITING : v1::ENTRANT_STATUS_PLAYING;
}

}  // namespace

v1::Arena arena_view(const ArenaRow& arena, bool for_staff) {
  v1::Arena view;
  view.set_name(arena.name());
  *view.mutable_settings() = arena.stored.public_settings();
  if (const std::string& located = arena.spec().interface(); !located.empty()) {
    view.set_interface(
        printable(std::filesystem::path(PlayerSpec::parse(located).name).filename().native()));
  }
  view.set_deadline_ms(arena.spec().deadline_ms());
  *view.mutable_limits() = arena.spec().limits();
  for (const v1::Entry& baseline : arena.spec().tournament().entries()) {
    view.add_baselines(as_public(baseline.name()));
  }
  v1::Final& final = *view.mutable_final() = arena.stored.final();
  if (!for_staff) {
    final.clear_problem();
    final.clear_notices();
    final.clear_outdated();
  }
  view.set_now_ms(calendar_ms());
  return view;
}

v1::Account account_view(Database& database, const ArenaRow& arena, const AccountRow& account,
                         const std::vector<Entrant>& entrants) {
  const v1::StoredAccount& stored = account.stored;
  v1::Account view;
  view.set_arena(arena.name());
  view.set_id(account.student().id());
  view.set_name(account.student().name());
  view.set_role(stored.role());
  view.set_team(stored.team());
  view.set_extension_ms(stored.extension_ms());
  view.set_dropped(stored.dropped());
  view.set_has_signed_in(stored.has_signed_in());
  view.set_deadline_ms(arena.spec().deadline_ms());
  if (account.entrant == 0) return view;
  const auto entrant = std::ranges::find(entrants, account.entrant, &Entrant::id);
  view.set_pseudonym(entrant == entrants.end() ? stored.pseudonym() : entrant->public_name);
  view.set_deadline_ms(deadline_of(arena, load_members(database, account.entrant)));
  return view;
}

v1::Account account_view(Database& database, const ArenaRow& arena, const AccountRow& account) {
  return account_view(database, arena, account, load_entrants(database, arena));
}

v1::StoredRatings load_ratings(Database& database, std::int64_t arena, std::string_view report) {
  v1::StoredRatings ratings;
  if (!ratings.ParseFromString(find_report(database, arena, report).value_or(""))) ratings.Clear();
  return ratings;
}

v1::Version version_view(Database& database, const VersionRow& version, int playing,
                         const v1::StoredRatings& ratings) {
  v1::Version view = version.version();
  view.set_playing(view.number() == playing);
  view.set_pruned(!find_log(database, version));
  if (view.state() == v1::VERSION_STATE_ACCEPTED) {
    *view.mutable_rating() = rating_in(ratings, key_of(version)).rating();
  }
  return view;
}

tournament::GameResult result_of(const v1::StoredPairing::Game& game) {
  v1::GameRecord record;
  record.set_id(game.id());
  *record.mutable_result() = game.result();
  tournament::GameResult result = tournament::result_of(record);
  result.fingerprint = game.fingerprint();
  return result;
}

v1::Pairing pairing_view(const PairingRow& row, std::int64_t entrant, bool solo) {
  const v1::StoredPairing& stored = row.stored;
  const int own = stored.sides(0).entrant() == entrant ? 0 : 1;
  v1::Pairing view;
  view.set_version(stored.sides(own).version());
  view.set_opponent(as_public(stored.sides(1 - own).name()));
  view.set_challenge(row.kind != rated_pairing);
  view.set_waiting(row.kind == waiting_challenge);
  view.set_time_ms(stored.time_ms());
  if (stored.games_size() != 2) return view;
  int half_points = 0;
  for (const int first : {own, 1 - own}) {
    const v1::Result& result = stored.games(first).result();
    const int seat = first == own ? 0 : 1;
    v1::PairingGame& game = *view.add_games();
    game.set_game_id(stored.games(first).id());
    if (!solo || first == own) game.set_seat(seat);
    game.set_ending(result.ending());
    if (result.has_winner()) game.set_winner(result.winner());
    *game.mutable_scores() = result.scores();
    half_points += !result.has_winner() ? 1 : result.winner() == seat ? 2 : 0;
  }
  view.set_score(solo ? tournament::compare_solos(result_of(stored.games(own)),
                                                  result_of(stored.games(1 - own))) /
                            2.0
                      : half_points / 4.0);
  return view;
}

Standings::Standings(Database& database, const ArenaRow& arena,
                     std::shared_ptr<const std::vector<Entrant>> entrants)
    : database_(database),
      arena_(arena),
      entrants_(std::move(entrants)),
      ratings_(load_ratings(database, arena.id, current_ratings_report)) {
  const auto add = [&](const std::string& key) {
    const v1::ArenaRating& rating = rating_in(ratings_, key).rating();
    if (rating.has_rating()) rated_.push_back(rating.rating());
  };
  for (const v1::Entry& entry : arena.spec().tournament().entries())
    add(baseline_key(entry.name()));
  for (const Entrant& entrant : *entrants_) {
    if (entrant.playing) add(key_of(*entrant.playing));
  }
  std::ranges::sort(rated_, std::greater());
}

int Standings::rank_of(const std::string& key) const {
  const v1::ArenaRating& rating = rating_in(ratings_, key).rating();
  if (!rating.has_rating()) return 0;
  const auto place = std::ranges::lower_bound(rated_, rating.rating(), std::greater());
  return static_cast<int>(place - rated_.begin()) + 1;
}

v1::Leaderboard Standings::leaderboard(const Principal& principal) const {
  v1::Leaderboard board;
  const auto add_row = [&](const std::string& name, const std::string& key) -> v1::LeaderboardRow& {
    v1::LeaderboardRow& row = *board.add_rows();
    row.set_name(name);
    row.set_rank(rank_of(key));
    *row.mutable_rating() = rating_in(ratings_, key).rating();
    row.set_provisional(!rating_in(ratings_, key).settled());
    return row;
  };
  for (const v1::Entry& entry : arena_.spec().tournament().entries()) {
    add_row(as_public(entry.name()), baseline_key(entry.name())).set_baseline(true);
  }
  const Membership* own = principal.membership(arena_.id);
  for (const Entrant& entrant : *entrants_) {
    if (!entrant.playing) continue;
    v1::LeaderboardRow& row = add_row(entrant.public_name, key_of(*entrant.playing));
    row.set_version(entrant.playing->number());
    row.set_mine(own != nullptr && own->entrant == entrant.id);
    if (!principal.is_staff_of(arena_.id)) continue;
    row.set_real_name(entrant.real_name());
    for (const AccountRow& member : entrant.members) row.add_ids(member.student().id());
  }
  // Rows that are level go by name, since the roster's order would give them away.
  auto& rows = *board.mutable_rows();
  std::sort(rows.pointer_begin(), rows.pointer_end(), [](const auto* one, const auto* other) {
    return std::forward_as_tuple(one->rank() == 0, one->rank(), one->name()) <
           std::forward_as_tuple(other->rank() == 0, other->rank(), other->name());
  });
  board.set_games(ratings_.games());
  board.set_pending(count_pending(database_, arena_.id));
  board.set_idle(board.pending() == 0 &&
                 std::ranges::none_of(rows, &v1::LeaderboardRow::provisional));
  return board;
}

v1::Entrant Standings::entrant_view(const Entrant& entrant, bool for_staff) const {
  v1::Entrant view;
  const v1::Final& final = arena_.stored.final();
  if (final.state() == v1::FINAL_STATE_FINISHED && (for_staff || final.published())) {
    const auto result = find_report(database_, arena_.id, final_result_name(entrant.id));
    if (!view.ParseFromString(result.value_or(""))) view.Clear();
  }
  view.set_name(entrant.real_name());
  view.set_pseudonym(entrant.public_name);
  // A sign-in changes no revision, so the cache's accounts may be out of date.
  for (const AccountRow& member : load_members(database_, entrant.id)) {
    if (member.stored.dropped()) continue;
    *view.add_members() = account_view(database_, arena_, member, *entrants_);
  }
  const int playing = entrant.playing ? entrant.playing->number() : 0;
  if (const auto latest = latest_version(database_, entrant.id)) {
    *view.mutable_latest() = version_view(database_, *latest, playing, ratings_);
  }
  if (entrant.playing) {
    *view.mutable_playing() = version_view(database_, *entrant.playing, playing, ratings_);
    view.set_rank(rank_of(key_of(*entrant.playing)));
  }
  view.set_status(status_of(view));
  return view;
}

std::shared_ptr<const std::vector<Entrant>> EntrantCache::get(Database& database,
                                                              const ArenaRow& arena) {
  const std::scoped_lock lock(mutex_);
  Kept& kept = kept_[arena.id];
  if (kept.revision != arena.revision) {
    kept = {arena.revision,
            std::make_shared<const std::vector<Entrant>>(load_entrants(database, arena))};
  }
  return kept.entrants;
}

}  // namespace arbiter::arena
