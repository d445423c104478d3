// The game's rules as a player's search gets them. Each state remembers the moves that led to it.
// If the rules crash, hang or fail, the player's trace names those moves, and the referee tries
// them itself (agents/shared_rules.cpp). It is part of arbiter-host and of arbiter-preload.so, so
// it needs only the C library.
#pragma once

struct ArbiterRules;

namespace arbiter::host {

// Null if the library cannot be loaded, and dlerror then says why.
const ArbiterRules* load_watched_rules();

// For a trace that has been begun: names the moves of any call of the rules that this thread is in.
void write_search_under_way();

}  // namespace arbiter::host
