#pragma once

#include <array>

#include "champion/training/self_play.hpp"

namespace arbiter::champion {

// What one generation of training does.
struct Recipe {
  int games;
  SelfPlay play;
  int passes;  // how often each position is fitted
  // The length of the fit's steps, which falls evenly from the first figure to the second.
  float first_pace;
  float last_pace;
  int calibration_depth;
};

// Many cheap games while the labels are poor anyway, then deeper ones. The last recipe repeats.
inline constexpr std::array recipes{
    Recipe{20'000, {1, 6, 1.0F}, 1, 1.0F, 1.0F, 4},
    Recipe{20'000, {1, 8, 0.9F}, 2, 1.0F, 1.0F, 4},
    Recipe{300'000, {1, 8, 0.8F}, 1, 1.0F, 1.0F, 4},
    Recipe{700'000, {2, 9, 0.7F}, 2, 1.0F, 0.6F, 6},
    Recipe{2'000'000, {2, 10, 0.6F}, 2, 0.6F, 0.4F, 6},
    Recipe{2'000'000, {2, 10, 0.6F}, 2, 0.4F, 0.35F, 6},
    Recipe{2'200'000, {3, 10, 0.6F}, 3, 0.25F, 0.2F, 6},
    Recipe{2'200'000, {3, 11, 0.6F}, 3, 0.2F, 0.11F, 6},
    Recipe{1'000'000, {4, 11, 0.6F}, 4, 0.09F, 0.05F, 6},
    Recipe{1'300'000, {4, 12, 0.6F}, 4, 0.05F, 0.0F, 10},
};

}  // namespace arbiter::champion
