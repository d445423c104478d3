#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>

#include "champion/training/measure.hpp"

namespace arbiter::champion {

struct Training {
  std::filesystem::path folder;
  int generations = 8;
  double scale = 1;  // of each generation's number of games
};

struct GenerationReport {
  int generation;
  int games;
  std::size_t samples;
  ErrorsByPhase held_out_errors;
  std::filesystem::path weights;
};

// Makes weights from nothing. Each generation plays games with the weights of the one before, and
// fits its own to them. Whatever is finished is kept in the folder, and is not done again.
void train(const Training& training, const std::function<void(const GenerationReport&)>& report);

}  // namespace arbiter::champion
