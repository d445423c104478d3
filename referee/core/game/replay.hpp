// Playing recorded moves again.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include <arbiter/rules.hpp>
#include <arbiter/v1/record.pb.h>

#include "games/registry.hpp"

namespace arbiter {

inline constexpr int max_moves = 20'000;  // in one game
inline constexpr std::size_t max_move_bytes = 256;

// Throws Error::Invalid for text that is too long to be put to the rules as a move.
void require_short_move(std::string_view text);

// Whether a seat chose the move, as it does not a forced move, a draw or a move of an opening.
inline bool is_chosen(const v1::MoveRecord& move) {
  return move.source() == v1::MOVE_SOURCE_UNSPECIFIED || move.source() == v1::MOVE_SOURCE_DEADLINE;
}

OptionMap options_of(const v1::GameRecord& record);

// The rules that a record was played under. Throws Error::BadData if the registry lacks them.
const Rules& rules_of(const RulesRegistry& registry, const v1::GameRecord& record);

// A record with no seats and no moves. Throws Error::Invalid for a bad option.
v1::GameRecord blank_record(const Rules& rules, const OptionMap& options);

// Plays `moves`, as a person or a file spells them, after those that `record` has, and adds them.
// Forced moves may be written or left out. Throws Error::Invalid naming the move, as
// "move 12: d3 is taken", counting only the moves given.
std::unique_ptr<State> transcribe(const Rules& rules, v1::GameRecord& record,
                                  std::span<const std::string> moves,
                                  v1::MoveSource source = v1::MOVE_SOURCE_UNSPECIFIED);

// The position after the record's first `count` moves. Throws Error::BadData naming the move.
std::unique_ptr<State> replay(const Rules& rules, const v1::GameRecord& record,
                              int count = max_moves);

// The result of a game that is over on the board.
v1::Result finished_result(const State& state);

// Throws Error::BadData unless the moves are legal and the seats, the clocks and the result fit
// them. A record from outside must pass before anything else reads it.
void verify(const RulesRegistry& registry, const v1::GameRecord& record);

}  // namespace arbiter
