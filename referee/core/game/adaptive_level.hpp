// A person's record, and the rule that moves their level.
#pragma once

#include <cstdint>
#include <string>

#include <arbiter/v1/profile_service.pb.h>
#include <arbiter/v1/record.pb.h>

namespace arbiter {

v1::Profile new_profile(const std::string& name, const std::string& game);

// Starts the count again, even at the same level.
void set_level(v1::Profile& profile, int level, std::int64_t time_ms);

// Whether the game belongs in its players' records: it has a result, and was not practice, which is
// a casual game from a chosen position.
bool counts_for_players(const v1::GameRecord& game);

// A lone seat loses by ending below 0.
v1::Verdict verdict_for(const v1::Result& result, int seat);

// Adds a game that is over, which the person played in `seat`. The game has `levels` levels.
void add_game(v1::Profile& profile, const v1::GameRecord& game, int seat, int levels);

// What it takes to move up, unless nothing can keep the level from going down.
std::string outlook(const v1::Profile& profile, int levels);

}  // namespace arbiter
