#include <chrono>
#include <cstdint>

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "champion/pace.hpp"
#include "support.hpp"

namespace arbiter::champion {
namespace {

using namespace std::chrono_literals;

Engine small_engine(const Kernel* kernel = &fastest_kernel(), int threads = 1) {
  return Engine(shipped_weights(), {.threads = threads, .hash_megabytes = 1, .kernel = kernel});
}

TEST(ChampionKernels, CountThePublishedPerft) {
  for (const Kernel* kernel : usable_kernels()) {
    EXPECT_EQ(kernel->perft(opening_board, 0), 1);
    EXPECT_EQ(kernel->perft(opening_board, 1), 4);
    EXPECT_EQ(kernel->perft(opening_board, 9), 3'005'288) << kernel->name;
  }
  EXPECT_EQ(fastest_kernel().perft(opening_board, 10), 24'571'284);
}

TEST(ChampionKernels, MoveAndFlipAsTheRulesDo) {
  for (const Kernel* kernel : usable_kernels()) {
    for (int seed = 0; seed < 3000; ++seed) {
      const Board board = strewn_board(seed, 1 + seed % 40);
      ASSERT_EQ(kernel->moves(board), board.position().legal_moves().bits) << kernel->name;
      for (const reversi::Square square : board.position().empties()) {
        ASSERT_EQ(kernel->flips(board, square.index), board.position().flips(square).bits);
      }
    }
  }
}

TEST(ChampionKernels, GiveTheSameMoveScoreAndMidgameNodeCount) {
  for (const Kernel* kernel : usable_kernels()) {
    Engine tuned = small_engine(kernel);
    Engine portable = small_engine(&portable_kernel);
    for (int empties = 56; empties > 6; --empties) {
      const Board board = played_board(empties, empties);
      const Verdict expected = portable.choose(board, {.depth = 5});
      const Verdict verdict = tuned.choose(board, {.depth = 5});
      EXPECT_EQ(verdict.best().score, expected.best().score) << kernel->name;
      EXPECT_EQ(verdict.best().square, expected.best().square) << kernel->name;
      EXPECT_EQ(verdict.nodes, expected.nodes) << kernel->name;
    }
  }
}

TEST(ChampionKernels, SearchTheSameTreeInAnEndgame) {
  for (int seed = 0; seed < 12; ++seed) {
    const Board board = seed % 3 == 0 ? strewn_board(seed, 14) : played_board(seed, 14);
    const Verdict expected = small_engine(&portable_kernel).choose(board, {});
    for (const Kernel* kernel : usable_kernels()) {
      const Verdict verdict = small_engine(kernel).choose(board, {});
      EXPECT_EQ(verdict.best().score, expected.best().score) << kernel->name;
      EXPECT_EQ(verdict.nodes, expected.nodes) << kernel->name;
    }
  }
}

TEST(ChampionSolver, ScoresEveryMoveAsPlainMinimaxDoes) {
  for (const Kernel* kernel : usable_kernels()) {
    Engine engine = small_engine(kernel);
    EXPECT_TRUE(rc::check([&](std::uint64_t seed, bool strewn) {
      const int empties = *rc::gen::resize(100, rc::gen::inRange(0, 11));
      const Board board = strewn ? strewn_board(seed, empties) : played_board(seed, empties);
      RC_PRE(board.empties() <= empties);
      const Verdict verdict = engine.analyze(board, {});
      RC_ASSERT(verdict.exact);
      for (const auto [score, square] : verdict.moves) {
        RC_ASSERT(score == -minimax(portable_kernel.play(board, square).position()) * disc);
      }
    }));
  }
}

TEST(ChampionSolver, MeetsPassesEarlyEndsAndWipeOuts) {
  for (const Kernel* kernel : usable_kernels()) {
    Engine engine = small_engine(kernel);
    int passes = 0;
    int wipe_outs = 0;
    for (int seed = 0; seed < 4000; ++seed) {
      const Board board = strewn_board(seed, seed % 8);
      const int expected = minimax(board.position());
      ASSERT_EQ(engine.choose(board, {}).best().score, expected * disc) << kernel->name << seed;
      passes += board.position().must_pass() ? 1 : 0;
      wipe_outs += std::abs(expected) == square_count ? 1 : 0;
    }
    EXPECT_GT(passes, 100);
    EXPECT_GT(wipe_outs, 100);
  }
}

// Alpha-beta by the SDK's rules alone, for positions that are too large for `minimax`.
bool beats(reversi::Position position, int alpha) {
  if (position.is_over()) return position.final_lead() > alpha;
  if (position.must_pass()) return !beats(position.pass(), -alpha - 1);
  for (const reversi::Square move : position.legal_moves()) {
    if (!beats(position.play(move), -alpha - 1)) return true;
  }
  return false;
}

TEST(ChampionSolver, FencesInTheScoreWithMoreMovesThanItWorksOutAtOnce) {
  int boards = 0;
  for (int seed = 0; boards < 24; ++seed) {
    const Board board = strewn_board(seed, 9 + boards % 5);
    if (board.position().legal_moves().size() < 9) continue;
    ++boards;
    const Score score = small_engine().choose(board, {}).best().score;
    ASSERT_TRUE(beats(board.position(), score / disc - 1)) << seed;
    ASSERT_FALSE(beats(board.position(), score / disc)) << seed;
    for (const Kernel* kernel : usable_kernels()) {
      Engine engine = small_engine(kernel);
      const Reach exact{board.empties(), full_caution};
      EXPECT_EQ(engine.probe(board, exact, {score - 1, score}).score, score) << seed;
      EXPECT_EQ(engine.probe(board, exact, {score, score + 1}).score, score) << seed;
    }
  }
}

TEST(ChampionSolver, ChoosesAMoveThatKeepsTheScoreOnAnyNumberOfThreads) {
  Engine alone = small_engine();
  Engine team = small_engine(&fastest_kernel(), 3);
  for (int seed = 0; seed < 8; ++seed) {
    const Board board = played_board(seed, 17);
    const auto [score, square] = team.choose(board, {}).best();
    EXPECT_EQ(score, alone.choose(board, {}).best().score);
    EXPECT_EQ(score, -alone.choose(portable_kernel.play(board, square), {}).best().score);
  }
}

TEST(ChampionSearch, GivesALegalMoveWhenStoppedAtOnceAndIsNotMisledAfterwards) {
  const Board board = played_board(3, 18);
  const Score expected = small_engine().choose(board, {}).best().score;
  for (const int threads : {1, 2}) {
    Engine engine = small_engine(&fastest_kernel(), threads);
    for (int attempt = 0; attempt < 3; ++attempt) {
      const Verdict stopped = engine.choose(board, {.hard_time = 0s});
      EXPECT_FALSE(stopped.exact);
      EXPECT_TRUE(board.position().legal_moves().contains({stopped.best().square}));
    }
    EXPECT_EQ(engine.choose(board, {}).best().score, expected);
  }
}

TEST(ChampionSearch, UnwindsAtOnceWhenToldToStop) {
  Engine engine = small_engine();
  const Board board = played_board(5, 40);
  for (int last = 10; last <= 200; last += 10) {
    engine.clear();
    int polls = 0;
    const Verdict verdict = engine.choose(board, {.should_stop = [&] { return ++polls >= last; }});
    EXPECT_EQ(polls, last);
    EXPECT_LT(verdict.nodes, 2000 * last);
  }
}

TEST(ChampionPace, LeavesAReserveOfEveryMoveLimit) {
  for (const Seconds limit : {1ms, 10ms, 250ms, 60'000ms}) {
    const Limits limits = pace({.for_this_move = limit}, 40);
    EXPECT_LE(*limits.hard_time, limit * 0.95);
    EXPECT_GE(*limits.hard_time, limit * 0.5);
    EXPECT_LT(*limits.soft_time, *limits.hard_time);
  }
}

TEST(ChampionPace, NeverEmptiesTheBankEvenIfEverySearchRunsToItsLimit) {
  for (const Seconds increment : {0ms, 100ms, 5000ms}) {
    Seconds bank = 1s;
    for (int empties = 60; empties > 0; --empties) {
      bank -= *pace({bank, increment}, empties).hard_time;
      ASSERT_GT(bank, 0s);
      bank += increment;
    }
  }
}

}  // namespace
}  // namespace arbiter::champion
