#pragma once

#include <string>

#include <arbiter/v1/record.pb.h>

namespace arbiter {

// Whether any seat moves through gRPC.
bool has_callers(const v1::GameRecord& record);

// Ends the game with no winner.
void call_off(v1::GameRecord& record, v1::Ending ending, const std::string& reason);

// What becomes of a game when the referee cannot go on with it, which must cost no player: one that
// has not begun is aborted, one with a caller is suspended, and any other is void.
void interrupt(v1::GameRecord& record, const std::string& reason);

}  // namespace arbiter
