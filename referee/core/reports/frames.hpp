// A game as the pictures of its positions, so that a page can replay any game with no rules.
#pragma once

#include <string>

#include <arbiter/rules.hpp>
#include <arbiter/v1/record.pb.h>

namespace arbiter::reports {

// Appends a 0, and then one frame for the start and one for each move. A frame is JSON, written as
// its changes from the frame before: pairs of bytes, each how far to step and what to put there,
// and then a 0.
//
// Our own standard Othello begins instead with 1 plus the seat that moves first, and after the
// first frame has one byte for each move: its square, or 64 for a pass.
//
// clients/web/page/src/report/data.ts reads them.
void append_frames(std::string& bytes, const Rules& rules, const v1::GameRecord& record);

}  // namespace arbiter::reports
