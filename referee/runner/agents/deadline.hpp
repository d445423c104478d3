#pragma once

#include <optional>
#include <string>
#include <utility>

#include "game/turn.hpp"

namespace arbiter {

// Whether the only fault is that the limit for the move passed, so that a best move so far would be
// played. Running out of the bank always loses.
inline bool is_deadline(const Fault& fault, const Budget& budget) {
  return fault.ending == v1::ENDING_TIMEOUT && budget.move_limit &&
         budget.allowance() == budget.move_limit;
}

// The answer, or the player's best move so far if the deadline has passed.
inline Answer or_best_so_far(Answer answer, std::optional<std::string> best, const Budget& budget) {
  if (!answer.fault || !best || !is_deadline(*answer.fault, budget)) return answer;
  answer.timing.charged = *budget.move_limit;
  return {.move = std::move(*best), .timing = answer.timing, .at_deadline = true};
}

}  // namespace arbiter
