#pragma once

#include <span>

#include "champion/eval/weights.hpp"
#include "champion/training/sample.hpp"

namespace arbiter::champion {

// Searches some of the positions to every depth up to `depth`, and solves those near the end. From
// the differences between the scores it levels the network, so that odd and even depths agree on
// average, and fits ProbCut's model of errors.
void calibrate(Weights& weights, std::span<const Sample> samples, int positions, int depth);

}  // namespace arbiter::champion
