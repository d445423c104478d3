#include "store/guests.hpp"

#include <vector>

#include <arbiter/text.hpp>

#include "game/status.hpp"
#include "store/profiles.hpp"

namespace arbiter {
namespace {

bool is_guest(std::string_view name) {
  constexpr std::string_view start = "guest ";
  return name.size() == start.size() + 5 && lower_case(name).starts_with(start) &&
         parse_number<unsigned>(name.substr(start.size())).has_value();
}

void rename_in_game(Database& database, v1::GameRecord game, const std::string& guest,
                    const std::string& name) {
  const TokenHashes tokens = load_token_hashes(database, game);  // an imported game has none
  std::vector<std::string> names;
  for (const v1::SeatRecord& seat : game.seats()) {
    const bool own = !tokens[names.size()].empty() && lower_case(seat.name()) == lower_case(guest);
    names.push_back(own ? name : seat.name());
  }
  rename_seats(game, names);
  game.set_sequence(game.sequence() + 1);
  save_game(database, game);
}

void rename_profiles(Database& database, const std::string& guest, const std::string& name) {
  std::vector<v1::Profile> profiles;
  for (Rows rows = database.query("SELECT profile FROM profiles WHERE name = ?", guest);
       rows.next();) {
    if (auto profile = rows.message<v1::Profile>(0)) profiles.push_back(std::move(*profile));
  }
  // One that is damaged keeps its row, and so is rebuilt from the games.
  database.run("UPDATE profiles SET name = ? WHERE name = ?", name, guest);
  for (v1::Profile& profile : profiles) {
    profile.set_name(name);
    save_profile(database, profile);
  }
}

}  // namespace

bool take_over_from_guest(Store& store, const std::string& guest, const std::string& name) {
  if (!is_guest(guest)) throw Error(Error::Invalid, quote(guest) + " is not a guest's name");
  const auto may_take_over = [&](Database& database) {
    return database.integer("SELECT 1 FROM profiles WHERE name = ?", name) == 0;
  };
  if (is_guest(name) || !store.read(may_take_over)) return false;
  bool taken = false;
  store.write_and_wait([&](Database& database) {
    taken = may_take_over(database);
    if (!taken) return;
    visit_games(database, {.name = guest}, [&](const v1::GameRecord& game) {
      if (!is_live(game.status())) rename_in_game(database, game, guest, name);
      return true;
    });
    rename_profiles(database, guest, name);
  });
  return taken;
}

}  // namespace arbiter
