#include "champion/training/fit.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

namespace arbiter::champion {
namespace {

using Channels = Model::Channels;
using Rows = std::array<std::uint32_t, feature_count>;

constexpr float head_step = 0.003F;
constexpr float rare_row_step = 0.04F;
constexpr float rare_frequency = 1.0F / 30000;
constexpr float decay = 0.005F;

// Larger errors count as this much, so that a few outlying labels do not distort the fit.
constexpr float max_error = 12.0F / Network::output_discs;
constexpr float max_weight = 127.0F / Network::channel_unit;

[[gnu::always_inline]] inline void add(Channels& to, const Channels& from, float times) {
  for (std::size_t i = 0; i < channel_count; ++i) to[i] += times * from[i];
}

[[gnu::always_inline]] inline Channels rotated(const Channels& channels, std::size_t places) {
  Channels result;
  for (std::size_t i = 0; i < channel_count; ++i) {
    result[i] = channels[(i + places) % channel_count];
  }
  return result;
}

// A sample as the model reads it.
struct Lesson {
  Rows rows;
  Context context;
  float target;
};

// The network is symmetric under rotation only in part, so it is shown every image of the board.
[[gnu::always_inline]] inline Lesson prepare(const Sample& sample, int symmetry) {
  const Features features = features_of(image(sample.board, symmetry));
  Lesson lesson{{}, sample.context(), sample.discs / Network::output_discs};
  for (std::size_t shape = 0; shape < shapes.size(); ++shape) {
    for (std::size_t rotation = 0; rotation < rotation_count; ++rotation) {
      lesson.rows[Features::slot(shape, rotation)] =
          static_cast<std::uint32_t>(features.row(shape, rotation));
    }
  }
  return lesson;
}

// Rows that are seldom seen take longer steps, or they would never converge.
std::vector<float> row_paces(std::span<const Sample> samples, Random& random) {
  constexpr int draws = 1 << 18;
  std::vector<float> paces(shape_offsets.back());
  for (int draw = 0; draw < draws; ++draw) {
    for (const auto row : prepare(samples[random() % samples.size()], draw % symmetry_count).rows) {
      paces[row] += 1.0F / draws;
    }
  }
  for (float& pace : paces) pace = rare_row_step / std::sqrt(1 + pace / rare_frequency);
  return paces;
}

[[gnu::always_inline]] inline Channels sum_rows(const Model& model, const Lesson& lesson) {
  Channels sum = model.heads[lesson.context.empties].start;
  add(sum, model.by_own_moves[lesson.context.own_row()], 1);
  add(sum, model.by_rival_moves[lesson.context.rival_row()], 1);
  for (std::size_t rotation = 0; rotation < rotation_count; ++rotation) {
    for (std::size_t shape = 0; shape < shapes.size(); ++shape) {
      add(sum, model.rows[lesson.rows[Features::slot(shape, rotation)]], 1);
    }
    sum = rotated(sum, channels_per_rotation);
  }
  return sum;
}

// Corrects the head, and returns the direction in which `sum` should move.
[[gnu::always_inline]] inline Channels teach_head(Model::Head& head, const Channels& sum,
                                                  float target, float step) {
  float output = head.bias;
  for (std::size_t i = 0; i < channel_count; ++i) {
    output += sum[i] * (head.linear[i] + head.square[i] * sum[i]);
  }
  const float error = std::clamp(target - output, -max_error, max_error);
  Channels direction;
  for (std::size_t i = 0; i < channel_count; ++i) {
    direction[i] = error * (head.linear[i] + 2 * head.square[i] * sum[i]);
    head.linear[i] += step * error * sum[i];
    head.square[i] += step * error * sum[i] * sum[i];
  }
  add(head.start, direction, step);
  head.bias += step * error;
  return direction;
}

[[gnu::always_inline]] inline void teach(Model& model, const Lesson& lesson,
                                         std::span<const float> paces, float scale) {
  const Context context = lesson.context;
  const float step = head_step * scale;
  Channels direction =
      teach_head(model.heads[context.empties], sum_rows(model, lesson), lesson.target, step);
  add(model.by_own_moves[context.own_row()], direction, step);
  add(model.by_rival_moves[context.rival_row()], direction, step);
  for (std::size_t rotation = 0; rotation < rotation_count; ++rotation) {
    for (std::size_t shape = 0; shape < shapes.size(); ++shape) {
      const std::size_t row = lesson.rows[Features::slot(shape, rotation)];
      const float pace = scale * paces[row];
      Channels& weights = model.rows[row];
      for (std::size_t i = 0; i < channel_count; ++i) {
        weights[i] = std::clamp(weights[i] + pace * (direction[i] - decay * weights[i]),
                                -max_weight, max_weight);
      }
    }
    direction = rotated(direction, channels_per_rotation);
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
[[gnu::target_clones("avx512f", "avx2", "default")]]
#endif
void descend(Model& model,
                                                                  std::span<const Sample> samples,
                                                                  std::size_t steps,
                                                                  Random& random) {
  const std::vector<float> paces = row_paces(samples, random);
  const std::size_t stride = scattering_stride(samples.size(), random);
  std::size_t index = 0;
  Lesson next = prepare(samples[index], 0);
  for (std::size_t step = 0; step < steps; ++step) {
    const Lesson lesson = next;
    index = (index + stride) % samples.size();
    __builtin_prefetch(&samples[(index + stride) % samples.size()]);
    next = prepare(samples[index], static_cast<int>(random() % symmetry_count));
    for (const auto row : next.rows) {
      __builtin_prefetch(&model.rows[row].front());
      __builtin_prefetch(&model.rows[row].back());
    }
    teach(model, lesson, paces, static_cast<float>(steps - step) / static_cast<float>(steps));
  }
}

}  // namespace

void fit(Model& model, std::span<const Sample> samples, double epochs, Random& random) {
  if (samples.empty()) return;
  descend(model, samples, static_cast<std::size_t>(epochs * static_cast<double>(samples.size())),
          random);
}

}  // namespace arbiter::champion
