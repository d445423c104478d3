#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <functional>

#include <gtest/gtest.h>

#include "champion/training/model.hpp"
#include "champion/training/self_play.hpp"
#include "support.hpp"

namespace arbiter::champion {
namespace {

int digit_of(const Outlook& outlook, std::size_t shape, int square) {
  const auto has = [square](Bitboard set) { return (set & bit(square)) != 0 ? 1 : 0; };
  if (reads_discs(shape)) return has(outlook.board.empty()) + 2 * has(outlook.board.rival);
  return has(outlook.board.empty()) + has(outlook.moves) + 2 * has(outlook.threats);
}

Features read_square_by_square(const Outlook& outlook) {
  Features features{};
  for (std::size_t shape = 0; shape < shapes.size(); ++shape) {
    for (std::size_t rotation = 0; rotation < rotation_count; ++rotation) {
      for (std::size_t place = 0; place < digit_count(shape); ++place) {
        features.values[Features::slot(shape, rotation)] +=
            place_value(shape, place) *
            digit_of(outlook, shape, digit_square(shape, rotation, place));
      }
    }
  }
  return features;
}

TEST(ChampionNetwork, ReadsEverySquareOfEveryShapeWithEachKernel) {
  for (int seed = 0; seed < 300; ++seed) {
    const int empties = 1 + seed % 60;
    const Outlook outlook = portable_kernel.outlook(seed % 7 == 0 ? strewn_board(seed, empties)
                                                                  : played_board(seed, empties));
    for (const Kernel* kernel : usable_kernels()) {
      ASSERT_EQ(kernel->features(outlook), read_square_by_square(outlook)) << kernel->name;
    }
  }
}

TEST(ChampionNetwork, OverflowsInTheSameWayWithEachKernel) {
  Weights weights;
  Random random(1);
  const auto noise = [&random] {
    std::array<std::uint64_t, channel_count / 8> words{};
    std::ranges::generate(words, std::ref(random));
    return words;
  };
  Network& network = weights.network();
  for (Network::Row& row : network.rows) row.bytes = std::bit_cast<decltype(row.bytes)>(noise());
  for (Network::Head& head : network.heads) {
    for (std::size_t i = 0; i < channel_count; ++i) {
      head.start[i] = static_cast<std::int16_t>(random());
      head.whole.square[i] = static_cast<std::int16_t>(random.below(3));
      head.part.square[i] = static_cast<std::int16_t>(random.below(2001) - 1000);
      head.part.linear[i] = static_cast<std::int16_t>(random.below(201) - 100);
    }
  }
  Engine portable(weights, {.hash_megabytes = 1, .kernel = &portable_kernel});
  for (const Kernel* kernel : usable_kernels()) {
    Engine tuned(weights, {.hash_megabytes = 1, .kernel = kernel});
    int unclamped = 0;
    for (int seed = 0; seed < 300; ++seed) {
      const Board board = played_board(seed, 5 + seed % 50);
      const Score expected = portable.probe(board, {}).score;
      ASSERT_EQ(tuned.probe(board, {}).score, expected) << kernel->name;
      unclamped += std::abs(expected) < max_score - 1 ? 1 : 0;
    }
    EXPECT_GT(unclamped, 10);
  }
}

// Training resumes from a file of weights, so nothing may be lost on the way there and back.
TEST(ChampionNetwork, IsUnchangedByBecomingAModelAndBack) {
  const Pages pages(sizeof(Model));
  Model& model = pages.as<Model>().front();
  resume(shipped_weights().network(), model);
  Weights back;
  quantize(model, back.network());
  Engine before(shipped_weights(), {.hash_megabytes = 1});
  Engine after(back, {.hash_megabytes = 1});
  for (int seed = 0; seed < 300; ++seed) {
    const Board board = played_board(seed, 1 + seed % 60);
    ASSERT_EQ(after.probe(board, {}).score, before.probe(board, {}).score);
  }
}

TEST(ChampionSelfPlay, LabelsTheLastMovesWithTheirExactScores) {
  Engine engine(shipped_weights(), {.hash_megabytes = 1});
  Random random(1);
  Samples samples;
  for (int game = 0; game < 100; ++game) {
    play_labelled_game(engine, {.depth = 1, .exact_empties = 7}, random, samples);
  }
  std::erase_if(samples, [](const Sample& sample) { return sample.board.empties() > 7; });
  EXPECT_GT(samples.size(), 100);
  for (const auto& [board, discs] : samples) EXPECT_EQ(discs, minimax(board.position()));
}

}  // namespace
}  // namespace arbiter::champion
