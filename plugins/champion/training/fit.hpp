#pragma once

#include <span>

#include "champion/training/model.hpp"

namespace arbiter::champion {

// Stochastic gradient descent, a sample at a time, with a step that shrinks to nothing.
void fit(Model& model, std::span<const Sample> samples, double epochs, Random& random);

}  // namespace arbiter::champion
