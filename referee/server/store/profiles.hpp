// The table of profiles. One that is damaged is rebuilt from the games, for which `levels` is the
// number of adaptive levels that the rules have.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <arbiter/v1/profile_service.pb.h>
#include <arbiter/v1/record.pb.h>

#include "store/database.hpp"

namespace arbiter {

// Without the white space around it. Throws Error::Invalid if it is too long or not printable.
std::string checked_name(std::string_view name);

std::optional<v1::Profile> find_profile(Database& database, const std::string& name,
                                        const std::string& game, int levels);

// A new one if there is none.
v1::Profile load_profile(Database& database, const std::string& name, const std::string& game,
                         int levels);

bool is_sound(const v1::Profile& profile, std::string_view name, int levels);

v1::Profile profile_from_games(Database& database, const std::string& name, const std::string& game,
                               int levels);

void save_profile(Database& database, const v1::Profile& profile);

std::vector<v1::Profile> list_profiles(Database& database, const std::string& game,
                                       const std::string& after_name, int count, int levels);

// Adds a game to the profile of each named person in it, if it counts for them. Call it
// before the game is saved, or a profile that is rebuilt would have the game twice.
void credit_players(Database& database, const v1::GameRecord& game, int levels);

}  // namespace arbiter
