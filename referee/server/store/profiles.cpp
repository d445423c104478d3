#include "store/profiles.hpp"

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "game/adaptive_level.hpp"
#include "game/status.hpp"

namespace arbiter {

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
                                        const std::string& game) {
  Rows rows =
      database.query("SELECT profile FROM profiles WHERE game = ? AND name = ?", game, name);
  if (!rows.next()) return std::nullopt;
  return rows.message<v1::Profile>(0);
}

v1::Profile load_profile(Database& database, const std::string& name, const std::string& game) {
  return find_profile(database, name, game).value_or(new_profile(name, game));
}

void save_profile(Database& database, const v1::Profile& profile) {
  database.run("INSERT OR REPLACE INTO profiles VALUES (?, ?, ?)", profile.game(), profile.name(),
               Blob{profile.SerializeAsString()});
}

std::vector<v1::Profile> list_profiles(Database& database, const std::string& game,
                                       const std::string& after_name, int count) {
  std::vector<v1::Profile> profiles;
  Rows rows = database.query(
      "SELECT profile FROM profiles WHERE game = ? AND name > ? ORDER BY name LIMIT ?", game,
      after_name, count);
  while (rows.next()) profiles.push_back(rows.message<v1::Profile>(0));
  return profiles;
}

void credit_players(Database& database, const v1::GameRecord& game, int levels) {
  if (!is_decided(game)) return;
  for (int index = 0; index < game.seats_size(); ++index) {
    const v1::SeatRecord& seat = game.seats(index);
    if (seat.kind() != v1::SEAT_KIND_PERSON || seat.name().empty()) continue;
    v1::Profile profile = load_profile(database, seat.name(), game.game());
    add_game(profile, game, index, levels);
    save_profile(database, profile);
  }
}

}  // namespace arbiter
