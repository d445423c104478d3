#include "champion/training/measure.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "champion/kernels/portable.hpp"

namespace arbiter::champion {
namespace {

class Spread {
 public:
  void add(double error) {
    squares_ += error * error;
    ++count_;
  }
  [[nodiscard]] double count() const { return count_; }
  [[nodiscard]] double deviation() const { return std::sqrt(squares_ / std::max(count_, 1.0)); }

 private:
  double squares_ = 0;
  double count_ = 0;
};

// By empty squares, shallow depth and deep depth.
using Differences = std::map<std::tuple<int, int, int>, Spread>;

void add_differences(Engine& engine, Board board, int max_depth, Differences& differences) {
  const int empties = board.empties();
  std::map<int, Score> scores;
  for (int depth = 0; depth <= empties; ++depth) {
    const bool solvable = depth == empties && empties <= 2 * max_depth;
    if (depth > max_depth && !solvable) continue;
    scores[depth] = engine.probe(board, {depth, full_caution}).score;
  }
  for (const auto& [deep, score] : scores) {
    for (const int shallow : {0, ProbCut::probe_depth(deep)}) {
      if (deep == 0 || !scores.contains(shallow)) continue;
      differences[{empties, shallow, deep}].add(static_cast<double>(score - scores[shallow]) /
                                                disc);
    }
  }
}

// Maximum likelihood for normal errors, by steps in one coefficient at a time.
ErrorModel most_likely_model(const Differences& differences) {
  constexpr int sweeps = 300;
  ErrorModel model;
  for (std::size_t step = 0; step < sweeps * model.coefficients.size(); ++step) {
    const std::size_t term = step % model.coefficients.size();
    double slope = 0;
    double curvature = 1;
    for (const auto& [key, spread] : differences) {
      const auto [empties, shallow, deep] = key;
      const double value = ErrorModel::terms(empties, shallow, deep)[term];
      const double ratio = spread.deviation() / model.deviation(empties, shallow, deep);
      slope += spread.count() * value * (ratio * ratio - 1);
      curvature += spread.count() * value * value * (ratio * ratio + 1);
    }
    model.coefficients[term] += slope / curvature;
  }
  return model;
}

}  // namespace

ErrorsByPhase measure_errors(const Network& network, std::span<const Sample> samples) {
  std::array<Spread, ErrorsByPhase{}.size()> spreads;
  for (const Sample& sample : samples) {
    const Score score = PortableOps::evaluate(network, fastest_kernel().outlook(sample.board));
    spreads.at((sample.board.empties() - 1) / 10)
        .add(static_cast<double>(score) / disc - sample.discs);
  }
  ErrorsByPhase errors{};
  std::ranges::transform(spreads, errors.begin(), &Spread::deviation);
  return errors;
}

ErrorModel fit_error_model(Engine& engine, std::span<const Sample> samples, int positions,
                           int depth) {
  constexpr int min_empties = 8;
  Differences differences;
  Random random(samples.size());
  for (int i = 0; i < positions && !samples.empty(); ++i) {
    const Board board = samples[random() % samples.size()].board;
    if (board.empties() < min_empties) continue;
    engine.clear();
    add_differences(engine, board, depth, differences);
  }
  return most_likely_model(differences);
}

}  // namespace arbiter::champion
