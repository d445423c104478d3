#include "champion/training/calibration.hpp"

#include <array>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <map>
#include <tuple>
#include <vector>

#include "champion/engine.hpp"
#include "champion/notation.hpp"
#include "champion/training/measure.hpp"

namespace arbiter::champion {
namespace {

constexpr int min_empties = 8;

// One position's scores in discs, by depth.
struct Sounding {
  int empties;
  std::map<int, double> scores;
};

Sounding sound(Engine& engine, Board board, int max_depth) {
  Sounding sounding{board.empties(), {}};
  engine.clear();
  for (int depth = 0; depth <= sounding.empties; ++depth) {
    const bool solvable = depth == sounding.empties && depth <= 2 * max_depth;
    if (depth > max_depth && !solvable) continue;
    sounding.scores[depth] = in_discs(engine.probe(board, {depth, full_caution}).score);
  }
  return sounding;
}

// 1 if the same side moves at this depth as at the root.
int side_at(int depth) { return depth % 2 == 0 ? 1 : -1; }

// By how much the network overrates the side to move, with this many empty squares. Labels come
// from imperfect play, in which that side has the first chance to err, so this is mostly negative.
// It shows twice in the step from one depth to the next. Neighbouring stages are averaged in.
double lean_at(int empties, const std::vector<Sounding>& soundings) {
  constexpr int min_depth = 2;
  constexpr double reach = 4;
  double sum = 0;
  double weights = 10;  // A few positions show little.
  for (const auto& [root_empties, scores] : soundings) {
    for (int depth = min_depth; scores.contains(depth + 1); ++depth) {
      const double weight = 1 - std::abs(root_empties - depth - 0.5 - empties) / reach;
      if (weight <= 0) continue;
      sum += weight * side_at(depth) * (scores.at(depth) - scores.at(depth + 1)) / 2;
      weights += weight;
    }
  }
  return sum / weights;
}

// Takes the lean out of the network, and out of the scores that it gave.
void level(Network& network, std::vector<Sounding>& soundings) {
  std::array<double, square_count> leans{};
  for (int empties = 1; empties < square_count; ++empties) {
    leans[empties] = lean_at(empties, soundings);
    network.heads[empties].bias -=
        static_cast<std::int32_t>(leans[empties] * (disc << Network::output_shift));
  }
  for (auto& [empties, scores] : soundings) {
    for (auto& [depth, score] : scores) score -= side_at(depth) * leans[empties - depth];
  }
}

// By empty squares, shallow depth and deep depth.
using Differences = std::map<std::tuple<int, int, int>, Spread>;

Differences differences_in(const std::vector<Sounding>& soundings) {
  Differences differences;
  for (const auto& [empties, scores] : soundings) {
    for (const auto& [deep, score] : scores) {
      for (const int shallow : {0, ProbCut::probe_depth(deep)}) {
        if (deep == 0 || !scores.contains(shallow)) continue;
        differences[{empties, shallow, deep}].add(score - scores.at(shallow));
      }
    }
  }
  return differences;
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

void calibrate(Weights& weights, std::span<const Sample> samples, int positions, int depth) {
  Engine engine(weights, {.hash_megabytes = 2});
  Random random(samples.size());
  std::vector<Sounding> soundings;
  for (int i = 0; i < positions && !samples.empty(); ++i) {
    const Board board = random.pick(samples).board;
    if (board.empties() >= min_empties) soundings.push_back(sound(engine, board, depth));
  }
  level(weights.network(), soundings);
  // A network that has seen a handful of games scores nearly all alike, which fits no model.
  const ErrorModel errors = most_likely_model(differences_in(soundings));
  if (errors.is_plausible()) weights.errors() = errors;
}

}  // namespace arbiter::champion
