#pragma once

#include <filesystem>

#include "champion/engine.hpp"
#include "champion/tool/game.hpp"
#include "champion/training/trainer.hpp"

// The commands of `arbiter-engine` that print a result on standard output.
namespace arbiter::champion {

void print_solutions(Engine& engine, const std::filesystem::path& file, bool json);

void print_perft(const Kernel& kernel, int depth, bool json);

void print_bench(Engine& engine, int depth, bool json);

struct AnalysisRequest {
  Game game;
  Limits limits;
  bool reviews;
};

void print_analysis(Engine& engine, const AnalysisRequest& request, bool json);

struct OpeningsRequest {
  int count = 1000;
  int plies = 8;
  int depth = 14;
  double margin = 2;
  std::uint64_t seed = 1;
};

void print_openings(Engine& engine, const OpeningsRequest& request);

void print_training(const Training& training);

}  // namespace arbiter::champion
