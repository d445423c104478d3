#pragma once

#include <optional>
#include <string>
#include <utility>

#include "game/turn.hpp"

namespace arbiter {

// The answer, or the player's best move so far if its only fault is that the limit for the move
// passed. Running out of the bank always loses.
inline Answer or_best_so_far(Answer answer, std::optional<std::string> best, const Budget& budget) {
  const bool late = answer.fault && answer.fault->ending == v1::ENDING_TIMEOUT;
  if (!late || !best || !budget.move_limit || budget.allowance() != budget.move_limit) {
    return answer;
  }
  answer.timing.charged = *budget.move_limit;
  return {.move = std::move(*best), .timing = answer.timing, .at_deadline = true};
}

}  // namespace arbiter
