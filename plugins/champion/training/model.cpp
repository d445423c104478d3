#include "champion/training/model.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace arbiter::champion {
namespace {

template <class Integer>
void round_into(Integer& target, float value, float unit) {
  constexpr double most = std::numeric_limits<Integer>::max();
  target = static_cast<Integer>(std::lround(std::clamp<double>(value * unit, -most, most)));
}

template <class Target, class Value, std::size_t Size>
void round_into(std::array<Target, Size>& targets, const std::array<Value, Size>& values,
                float unit) {
  for (std::size_t i = 0; i < Size; ++i) round_into(targets[i], values[i], unit);
}

void quantize(const Model::Head& from, Network::Head& to) {
  round_into(to.start, from.start, Network::channel_unit);
  round_into(to.linear, from.linear, Network::linear_unit);
  round_into(to.square, from.square, Network::square_unit);
  round_into(to.bias, from.bias, Network::channel_unit * Network::linear_unit);
}

}  // namespace

// The rows stay zero, so that configurations which never occur say nothing and compress well. The
// heads all start alike, so that they agree on what a channel means.
void randomize(Model& model, Random& random) {
  Model::Head head{};
  for (std::size_t i = 0; i < channel_count; ++i) {
    head.linear[i] = (static_cast<float>(random.below(201)) / 100 - 1) * 0.3F;
    head.square[i] = i % 2 == 0 ? 0.8F : -0.8F;
  }
  model.heads.fill(head);
}

void quantize(const Model& model, Network& network) {
  for (int empties = 0; empties < square_count; ++empties) {
    quantize(model.heads[empties], network.heads[empties]);
  }
  round_into(network.by_own_moves, model.by_own_moves, Network::channel_unit);
  round_into(network.by_rival_moves, model.by_rival_moves, Network::channel_unit);
  round_into(network.rows, model.rows, Network::channel_unit);
}

}  // namespace arbiter::champion
