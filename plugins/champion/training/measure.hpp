#pragma once

#include <array>
#include <span>

#include "champion/engine.hpp"
#include "champion/training/sample.hpp"

namespace arbiter::champion {

// Root-mean-square errors in discs, for 1 to 10 empty squares, 11 to 20, and so on.
using ErrorsByPhase = std::array<double, 6>;

ErrorsByPhase measure_errors(const Network& network, std::span<const Sample> samples);

// Searches some of the positions to every depth up to `depth`, solves those near the end, and
// fits the differences between the scores.
ErrorModel fit_error_model(Engine& engine, std::span<const Sample> samples, int positions,
                           int depth);

}  // namespace arbiter::champion
