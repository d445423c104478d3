#include "champion/training/model.hpp"

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <limits>
#include <type_traits>

#include <arbiter/random.hpp>

namespace arbiter::champion {
namespace {

template <std::integral Integer>
void convert(Integer from, float& to, float unit) {
  to = static_cast<float>(from) / unit;
}

template <std::integral Integer>
void convert(float from, Integer& to, float unit) {
  constexpr auto most =
      static_cast<float>(std::min<int>(std::numeric_limits<Integer>::max(), 1 << 30));
  const float units = std::clamp(from * unit, -most, most);
  to = static_cast<Integer>(units + (units < 0 ? -0.5F : 0.5F));
}

// A row, a set of channels, or an array of either.
template <class From, class To>
  requires std::is_class_v<From>
void convert(const From& from, To& to, float unit) {
  for (std::size_t i = 0; i < from.size(); ++i) convert(from[i], to[i], unit);
}

void convert_parabola(const auto& from, auto& to) {
  convert(from.linear, to.linear, Network::linear_unit);
  convert(from.square, to.square, Network::square_unit);
}

// From a model to a network, or back.
void convert_all(const auto& from, auto& to) {
  for (int empties = 0; empties < square_count; ++empties) {
    const auto& head = from.heads[empties];
    convert(head.start, to.heads[empties].start, Network::channel_unit);
    convert_parabola(head.whole, to.heads[empties].whole);
    convert_parabola(head.part, to.heads[empties].part);
    convert(head.bias, to.heads[empties].bias, Network::channel_unit * Network::linear_unit);
  }
  convert(from.by_own_moves, to.by_own_moves, Network::channel_unit);
  convert(from.by_rival_moves, to.by_rival_moves, Network::channel_unit);
  convert(from.rows, to.rows, Network::channel_unit);
}

}  // namespace

// The rows stay zero, so that configurations which never occur say nothing and compress well. The
// heads all start alike, so that they agree on what a channel means.
void resume(const Network& network, Model& model) {
  convert_all(network, model);
  Random random(0);
  for (std::size_t i = 0; i < channel_count; ++i) {
    const auto uses_it = [i](const Network::Head& head) { return head.whole.square[i] != 0; };
    if (std::ranges::any_of(network.heads, uses_it)) continue;
    const float linear = (static_cast<float>(random.below(201)) / 100 - 1) * 0.1F;
    for (Model::Head& head : model.heads) {
      head.whole.linear[i] = linear;
      head.whole.square[i] = i % 2 == 0 ? 1 : -1;
      head.part.square[i] = i / 2 % 2 == 0 ? 1 : -1;
    }
  }
}

void quantize(const Model& model, Network& network) { convert_all(model, network); }

}  // namespace arbiter::champion
