#pragma once

#include "agents/player_resolver.hpp"

namespace arbiter::course {

// course:host=H,port=P,difficulty=D: the AI of a server that speaks the course protocol.
// It connects at once, to see that the server is there and whether it moves first or second.
PlayerHandle make_course_player(const PlayerSpec& spec, const Rules& rules,
                                const OptionMap& options);

}  // namespace arbiter::course
