#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>

#include "champion/training/measure.hpp"
#include "champion/training/recipes.hpp"

namespace arbiter::champion {

struct Training {
  std::filesystem::path folder;
  int generations = recipes.size();
  double scale = 1;  // of each generation's number of games
  int threads = 1;
};

struct GenerationReport {
  int generation;
  int games;
  std::size_t samples;
  ErrorsByPhase held_out_errors;
  std::filesystem::path weights;
};

// Makes weights from nothing. Each generation starts from the weights of the one before, and fits
// them to games that it plays as it goes. Training goes on from the last one that is in the folder.
void train(const Training& training, const std::function<void(const GenerationReport&)>& report);

}  // namespace arbiter::champion
