// An arena's final: an ordinary tournament between each entrant's last accepted version and the
// baselines, whose gradebook and feedback are kept with the arena.
#pragma once

#include <stop_token>

#include "live/referee.hpp"
#include "store/arenas.hpp"

namespace arbiter::arena {

// Marks the final as running, for the referee that does the arena's work to find. Throws
// Error::Refused while anyone may still upload, unless it is `early`.
void ask_for_final(Database& database, ArenaRow arena, bool early);

// Plays a final that was asked for, and stores its reports or why it failed. After a stop it is
// still running, and the next call goes on with it.
void play_final(Referee& referee, const RefereeSettings& settings, std::int64_t arena,
                const std::stop_token& stop);

}  // namespace arbiter::arena
