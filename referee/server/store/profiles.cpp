#include "store/profiles.hpp"

#include <algorithm>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "game/adaptive_level.hpp"
#include "log/log.hpp"
#include "store/games.hpp"

namespace arbiter {
namespace {

// From a row of the name and the profile.
v1::Profile profile_in(const Rows& row, Database& database, const std::string& game, int levels) {
  const std::string name(row.text(0));
  const auto stored = row.message<v1::Profile>(1);
  if (stored && is_sound(*stored, name, levels)) return *stored;
  log_warning("the profile of {} at {} is damaged, and is rebuilt from the games", quote(name),
              game);
  return profile_from_games(database, name, game, levels);
}

}  // namespace

std::string checked_name(std::string_view name) {
  constexpr std::size_t longest = 64;
  name = trim(name);
  if (name.size() > longest || printable(name) != name) {
    throw Error(Error::Invalid,
                "the name " + quote(name) + " must be printable, and 64 bytes at most");
  }
  return std::string(name);
}

std::optional<v1::Profile> find_profile(Database& database, const std::string& name,
                                        const std::string& game, int levels) {
  Rows rows =
      database.query("SELECT name, profile FROM profiles WHERE game = ? AND name = ?", game, name);
  if (!rows.next()) return std::nullopt;
  return profile_in(rows, database, game, levels);
}

v1::Profile load_profile(Database& database, const std::string& name, const std::string& game,
                         int levels) {
  return find_profile(database, name, game, levels).value_or(new_profile(name, game));
}

bool is_sound(const v1::Profile& profile, std::string_view name, int levels) {
  return lower_case(profile.name()) == lower_case(name) && profile.level() >= 1 &&
         (levels == 0 || profile.level() <= levels);
}

v1::Profile profile_from_games(Database& database, const std::string& name, const std::string& game,
                               int levels) {
  v1::Profile profile = new_profile(name, game);
  const GameFilter filter{.status = v1::STATUS_OVER, .game = game, .name = name};
  visit_games(database, filter, [&](const v1::GameRecord& record) {
    const TokenHashes tokens = load_token_hashes(database, record);  // an imported game has none
    for (int index = 0; counts_for_players(record) && index < record.seats_size(); ++index) {
      const v1::SeatRecord& seat = record.seats(index);
      if (seat.kind() != v1::SEAT_KIND_PERSON || tokens[index].empty() ||
          lower_case(seat.name()) != lower_case(name)) {
        continue;
      }
      // The operator may have set the level. Only a restored game, which is assisted, can lie.
      if (record.level() > 0 && record.level() != profile.level() && !record.assisted()) {
        set_level(profile, std::clamp(record.level(), 1, std::max(levels, 1)), record.started_ms());
      }
      add_game(profile, record, index, levels);
    }
    return true;
  });
  return profile;
}

void save_profile(Database& database, const v1::Profile& profile) {
  database.run("INSERT OR REPLACE INTO profiles VALUES (?, ?, ?)", profile.game(), profile.name(),
               Blob{profile.SerializeAsString()});
}

std::vector<v1::Profile> list_profiles(Database& database, const std::string& game,
                                       const std::string& after_name, int count, int levels) {
  std::vector<v1::Profile> profiles;
  Rows rows = database.query(
      "SELECT name, profile FROM profiles WHERE game = ? AND name > ? ORDER BY name LIMIT ?", game,
      after_name, count);
  while (rows.next()) profiles.push_back(profile_in(rows, database, game, levels));
  return profiles;
}

void credit_players(Database& database, const v1::GameRecord& game, int levels) {
  if (!counts_for_players(game)) return;
  for (int index = 0; index < game.seats_size(); ++index) {
    const v1::SeatRecord& seat = game.seats(index);
    if (seat.kind() != v1::SEAT_KIND_PERSON || seat.name().empty()) continue;
    v1::Profile profile = load_profile(database, seat.name(), game.game(), levels);
    add_game(profile, game, index, levels);
    save_profile(database, profile);
  }
}

}  // namespace arbiter
