#include "champion/training/round.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <vector>

namespace arbiter::champion {
namespace {

constexpr int games_per_batch = 32;

}  // namespace

Samples Round::play(int threads, const std::function<void()>& chore) const {
  std::vector<Samples> batches((games + games_per_batch - 1) / games_per_batch);
  std::atomic<int> taken = 0;
  const auto play_batches = [&] {
    Engine engine(weights, {.hash_megabytes = 1});
    for (int batch = taken++; batch < std::ssize(batches); batch = taken++) {
      engine.clear();
      Random random(seed, batch);
      for (int left = std::min(games_per_batch, games - batch * games_per_batch); left > 0;
           --left) {
        play_labelled_game(engine, rules, random, batches[batch]);
      }
    }
  };
  std::vector<std::future<void>> helpers(threads - 1);
  for (auto& helper : helpers) helper = std::async(std::launch::async, play_batches);
  chore();
  play_batches();
  for (auto& helper : helpers) helper.get();

  Samples samples;
  for (const Samples& batch : batches) samples.insert(samples.end(), batch.begin(), batch.end());
  return samples;
}

}  // namespace arbiter::champion
