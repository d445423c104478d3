#pragma once

#include <cstdint>
#include <functional>

#include "champion/training/self_play.hpp"

namespace arbiter::champion {

// Games that are played with the same weights, on any number of threads. The samples depend on the
// seed alone.
struct Round {
  const Weights& weights;
  SelfPlay rules;
  int games;
  std::uint64_t seed;

  // The calling thread does `chore` first, and then joins the others.
  [[nodiscard]] Samples play(int threads, const std::function<void()>& chore) const;
};

}  // namespace arbiter::champion
