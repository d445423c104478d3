// The sentences that results share, wherever they are shown.
#pragma once

#include <string>

#include <arbiter/rules.hpp>
#include <arbiter/v1/match_service.pb.h>
#include <arbiter/v1/record.pb.h>

namespace arbiter::reports {

// "1 game", "2 games".
std::string counted(std::int64_t count, const std::string& noun);

// "GAME, clock 10s+100ms, openings random:4, seed 7".
std::string describe_settings(const v1::MatchSettings& settings, bool with_clock = true);

// Lines for the Elo, the counts and the test.
std::string describe_comparison(const v1::Comparison& comparison);

// Lines for what happened, the position, the log and the command that replays the turn.
std::string describe_forfeit(const Rules& rules, const v1::GameRecord& record);

// "2 timeouts, 1 crash", or nothing.
std::string describe_faults(const v1::Tally& tally);

}  // namespace arbiter::reports
