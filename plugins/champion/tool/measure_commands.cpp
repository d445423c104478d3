#include <chrono>
#include <cstdio>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "champion/notation.hpp"
#include "champion/tool/commands.hpp"
#include "notation/problems.hpp"

namespace arbiter::champion {
namespace {

// A position from random play, the same on every machine.
Board bench_position(int empties) {
  const Kernel& kernel = fastest_kernel();
  Random random(empties);
  Board board = opening_board;
  while (board.empties() > empties && kernel.moves(board) != 0) {
    board = kernel.play(board, random_square(kernel.moves(board), random));
  }
  return board;
}

void print_count(std::string_view what, std::uint64_t total, Seconds elapsed, bool json) {
  if (json) {
    fmt::print("{{\"{}\":{},\"seconds\":{:.6f}}}\n", what, total, elapsed.count());
  } else {
    fmt::print("{} {} in {:.3f} s\n", total, what, elapsed.count());
  }
}

}  // namespace

void print_solutions(Engine& engine, const std::filesystem::path& file, bool json) {
  const std::vector<notation::Problem> problems = notation::read_problems(file);
  if (!json) fmt::print("line  empty  move  score           nodes    seconds\n");
  Verdict total;
  for (const auto& [line, start, scores, comment] : problems) {
    const Board board = Board::of(start.position);
    engine.clear();
    const Verdict verdict = engine.choose(board, {});
    const int score = verdict.best().score / disc;
    const std::string move = board.position().is_over() ? "none" : move_name(verdict.best().square);
    if (json) {
      fmt::print(R"({{"line":{},"move":"{}","score":{},"nodes":{},"seconds":{:.6f}}})"
                 "\n",
                 line, move, score, verdict.nodes, verdict.elapsed.count());
    } else {
      fmt::print("{:4}  {:5}  {:4}  {:+5}  {:14}  {:9.3f}\n", line, board.empties(), move, score,
                 verdict.nodes, verdict.elapsed.count());
    }
    std::fflush(stdout);
    if (!scores.empty() && scores.front().score != score) {
      fmt::print(stderr, "warning: line {} lists {:+} as its best score, but that is {:+}\n", line,
                 scores.front().score, score);
    }
    total.nodes += verdict.nodes;
    total.elapsed += verdict.elapsed;
  }
  if (!json) print_count("nodes", total.nodes, total.elapsed, false);
}

void print_perft(const Kernel& kernel, int depth, bool json) {
  const auto start = std::chrono::steady_clock::now();
  const std::uint64_t leaves = kernel.perft(opening_board, depth);
  print_count("leaves", leaves, std::chrono::steady_clock::now() - start, json);
}

void print_bench(Engine& engine, int depth, bool json) {
  constexpr int max_empties = 52;
  Verdict total;
  for (int empties = max_empties; empties > depth; --empties) {
    engine.clear();
    const bool solves = empties <= depth + 8;
    const Verdict verdict =
        engine.choose(bench_position(empties), {.depth = solves ? empties : depth});
    total.nodes += verdict.nodes;
    total.elapsed += verdict.elapsed;
  }
  print_count("nodes", total.nodes, total.elapsed, json);
}

void print_training(const Training& training) {
  bool has_trained = false;
  train(training, [&](const GenerationReport& report) {
    has_trained = true;
    fmt::print(
        "generation {}: {} games, {} positions fitted, weights in {}\n"
        "  error in discs on held-out games, by tens of empty squares: {:.2f}\n",
        report.generation, report.games, report.samples, report.weights.string(),
        fmt::join(report.held_out_errors, " "));
    std::fflush(stdout);
  });
  if (!has_trained) {
    fmt::print(stderr, "generation {} is already finished; raise --generations to go on\n",
               training.generations);
  }
}

}  // namespace arbiter::champion
