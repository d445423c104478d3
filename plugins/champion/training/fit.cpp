#include "champion/training/fit.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

#include "champion/kernels/kernel.hpp"

namespace arbiter::champion {
namespace {

using Channels = Model::Channels;

constexpr float head_step = 0.001F;
constexpr float rare_row_step = 0.015F;
constexpr float rare_frequency = 1.0F / 30000;
constexpr float frequency_power = 0.4F;
constexpr float decay = 0.0005F;

// Larger errors count as this much, so that a few outlying labels do not distort the fit.
constexpr float max_error = 9.0F / Network::output_discs;

// What the network's numbers can hold.
constexpr float max_weight = 127.0F / Network::channel_unit;
constexpr float max_square = 32767.0F / Network::square_unit;

[[gnu::always_inline]] inline void add(Channels& to, const Channels& from, float times) {
  for (std::size_t i = 0; i < channel_count; ++i) to[i] += times * from[i];
}

[[gnu::always_inline]] inline Channels rotated(const Channels& channels) {
  Channels result;
  std::rotate_copy(channels.begin(), channels.begin() + channels_per_rotation, channels.end(),
                   result.begin());
  return result;
}

// A sample as the model reads it.
struct Lesson {
  Features features;
  int empties;
  int own_row;
  int rival_row;
  float target;
};

// The network is symmetric under rotation only in part, so it is shown every image of the board.
[[gnu::always_inline]] inline Lesson prepare(const Sample& sample, Random& random) {
  const Kernel& kernel = fastest_kernel();
  const Outlook outlook =
      kernel.outlook(image(sample.board, static_cast<int>(random() % symmetry_count)));
  return {kernel.features(outlook), outlook.board.empties(), mobility_row(outlook.moves),
          mobility_row(outlook.threats), sample.discs / Network::output_discs};
}

[[gnu::always_inline]] inline void add_terms(Channels& terms, const Model::Parabola& parabola,
                                             const Channels& sum) {
  for (std::size_t i = 0; i < channel_count; ++i) {
    terms[i] += sum[i] * (parabola.linear[i] + parabola.square[i] * sum[i]);
  }
}

// Corrects a parabola, and returns the direction in which `sum` should move.
[[gnu::always_inline]] inline Channels teach(Model::Parabola& parabola, const Channels& sum,
                                             float error, float step) {
  Channels direction;
  for (std::size_t i = 0; i < channel_count; ++i) {
    direction[i] = error * (parabola.linear[i] + 2 * parabola.square[i] * sum[i]);
    parabola.linear[i] += step * error * sum[i];
    parabola.square[i] =
        std::clamp(parabola.square[i] + step * error * sum[i] * sum[i], -max_square, max_square);
  }
  return direction;
}

// The model is far larger than the caches, so the next lesson's rows are fetched meanwhile.
[[gnu::always_inline]] inline void prefetch(const Channels& row, std::size_t half) {
  __builtin_prefetch(&row[half * channel_count / 2], 0, 2);
  __builtin_prefetch(&row[half * channel_count / 2 + channel_count / 4], 0, 2);
}

[[gnu::always_inline]] inline void teach(Model& model, const Lesson& lesson, const Lesson& next,
                                         std::span<const float> row_steps, float pace) {
  Model::Head& head = model.heads[lesson.empties];
  Channels whole = head.start;
  add(whole, model.by_own_moves[lesson.own_row], 1);
  add(whole, model.by_rival_moves[lesson.rival_row], 1);
  std::array<Channels, rotation_count> parts;
  Channels terms{};
  for (std::size_t rotation = 0; rotation < rotation_count; ++rotation) {
    Channels part{};
    for (std::size_t shape = 0; shape < shapes.size(); ++shape) {
      add(part, model.rows[lesson.features.row(shape, rotation)], 1);
      prefetch(model.rows[next.features.row(shape, rotation)], 0);
    }
    add_terms(terms, head.part, part);
    add(whole, part, 1);
    whole = rotated(whole);
    parts[rotation] = part;
  }
  add_terms(terms, head.whole, whole);

  const float output = std::accumulate(terms.begin(), terms.end(), head.bias);
  const float error = std::clamp(lesson.target - output, -max_error, max_error);
  const float step = head_step * pace;
  Channels of_whole = teach(head.whole, whole, error, step);
  head.bias += step * error;
  add(head.start, of_whole, step);
  add(model.by_own_moves[lesson.own_row], of_whole, step);
  add(model.by_rival_moves[lesson.rival_row], of_whole, step);
  for (std::size_t rotation = 0; rotation < rotation_count; ++rotation) {
    Channels direction = teach(head.part, parts[rotation], error, step);
    add(direction, of_whole, 1);
    of_whole = rotated(of_whole);
    for (std::size_t shape = 0; shape < shapes.size(); ++shape) {
      const std::size_t row = lesson.features.row(shape, rotation);
      const float row_step = pace * row_steps[row];
      Channels& weights = model.rows[row];
      for (std::size_t i = 0; i < channel_count; ++i) {
        weights[i] = std::clamp(weights[i] + row_step * (direction[i] - decay * weights[i]),
                                -max_weight, max_weight);
      }
      prefetch(model.rows[next.features.row(shape, rotation)], 1);
      __builtin_prefetch(&row_steps[next.features.row(shape, rotation)]);
    }
  }
}

// A stride that visits every sample once, with neighbours from the same game far apart.
std::size_t scattering_stride(std::size_t size, Random& random) {
  std::size_t stride = size * 38 / 100 + random() % (size / 100 + 1);
  while (std::gcd(stride, size) != 1) ++stride;
  return stride;
}

// Clang 16 fails to emit the inline functions that a clone calls, and ThreadSanitizer has not yet
// started when a clone is chosen.
#if defined(__x86_64__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__)
#define CHAMPION_CLONED [[gnu::target_clones("avx512f", "avx2", "default")]]
#else
#define CHAMPION_CLONED
#endif

CHAMPION_CLONED void descend(Model& model, const Samples& samples, std::span<const float> row_steps,
                             float pace, Random& random) {
  const std::size_t stride = scattering_stride(samples.size(), random);
  std::size_t index = 0;
  Lesson next = prepare(samples[index], random);
  for (std::size_t left = samples.size(); left > 0; --left) {
    const Lesson lesson = next;
    index = (index + stride) % samples.size();
    __builtin_prefetch(&samples[(index + stride) % samples.size()]);
    next = prepare(samples[index], random);
    teach(model, lesson, next, row_steps, pace);
  }
}

}  // namespace

Fitter::Fitter(const Network& start, Random random)
    : row_steps_(shape_offsets.back(), rare_row_step), random_(random) {
  resume(start, pages_.as<Model>().front());
}

void Fitter::count_rows(const Samples& samples) {
  std::vector<float> counts(row_steps_.size());
  for (const Sample& sample : samples) {
    const Features features = prepare(sample, random_).features;
    for (std::size_t shape = 0; shape < shapes.size(); ++shape) {
      for (std::size_t rotation = 0; rotation < rotation_count; ++rotation) {
        ++counts[features.row(shape, rotation)];
      }
    }
  }
  const float rare_count = rare_frequency * static_cast<float>(samples.size() + 1);
  std::ranges::transform(counts, row_steps_.begin(), [rare_count](float seen) {
    return rare_row_step / std::pow(1 + seen / rare_count, frequency_power);
  });
}

void Fitter::fit(const Samples& samples, float pace) {
  if (!samples.empty()) descend(pages_.as<Model>().front(), samples, row_steps_, pace, random_);
}

}  // namespace arbiter::champion
