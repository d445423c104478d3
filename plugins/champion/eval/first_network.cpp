#include "champion/eval/first_network.hpp"

namespace arbiter::champion {
namespace {

// Each rotation's share of the channels becomes the first half of a share that is twice as wide.
void widen(const auto& from, auto& to) {
  constexpr std::size_t share = FirstNetwork::channel_count / rotation_count;
  for (std::size_t i = 0; i < from.size(); ++i) {
    to[i / share * channels_per_rotation + i % share] = from[i];
  }
}

void widen_each(const auto& from, auto& to) {
  for (std::size_t i = 0; i < from.size(); ++i) widen(from[i], to[i]);
}

}  // namespace

void migrate(const FirstNetwork& first, Network& network) {
  for (int empties = 0; empties < square_count; ++empties) {
    const FirstNetwork::Head& from = first.heads[empties];
    Network::Head& to = network.heads[empties];
    widen(from.start, to.start);
    widen(from.linear, to.whole.linear);
    widen(from.square, to.whole.square);
    to.bias = from.bias;
  }
  widen_each(first.by_own_moves, network.by_own_moves);
  widen_each(first.by_rival_moves, network.by_rival_moves);
  widen_each(first.rows, network.rows);
}

}  // namespace arbiter::champion
