#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "champion/eval/weights.hpp"
#include "champion/kernels/kernel.hpp"

namespace arbiter::champion {

using Seconds = std::chrono::duration<double>;

inline constexpr int max_threads = 64;
inline constexpr int max_hash_megabytes = 4096;

struct Settings {
  int threads = 1;
  int hash_megabytes = 32;
  const Kernel* kernel = &fastest_kernel();
  // Counts time as the CPU time of the calling thread, which other programs cannot use up.
  bool cpu_clock = false;
};

struct Verdict {
  // Best first. After `Engine::choose` only the first score is more than a bound. A side that
  // must pass has the one move `no_square`, and so has a finished game.
  std::vector<Choice> moves;
  Reach reach;
  bool exact = false;
  std::uint64_t nodes = 0;
  Seconds elapsed{};

  [[nodiscard]] Choice best() const { return moves.front(); }
};

// When a search ends. With the defaults it goes on until the position is solved.
struct Limits {
  // A depth that reaches the end of the game solves it.
  int depth = square_count;
  // No further iteration begins after this long.
  std::optional<Seconds> soft_time{};
  // The search is broken off after this long.
  std::optional<Seconds> hard_time{};
  // These are called on the caller's thread; `on_progress` after each iteration. `time_used`, if
  // given, is the clock for the two limits above.
  std::function<Seconds()> time_used{};
  std::function<bool()> should_stop{};
  std::function<void(const Verdict&)> on_progress{};
};

// Iterative deepening over a team of workers. It runs one search at a time.
class Engine {
 public:
  // `weights` must outlive the engine. Throws `Error` for settings out of range.
  explicit Engine(const Weights& weights, Settings settings = {});

  // The best move and its score.
  Verdict choose(Board board, const Limits& limits);

  // The score of every move.
  Verdict analyze(Board board, const Limits& limits);

  // One search at exactly one reach, with no deepening. It names a move only in an open window.
  Choice probe(Board board, Reach reach, Window window = {});

  // The moves that the last search expects, starting with its best, as far as the table has them.
  [[nodiscard]] std::vector<int> line(Board board, const Verdict& verdict) const;

  // Forgets earlier searches, so that the next runs as in a new engine.
  void clear();

 private:
  Verdict run(Board board, const Limits& limits, bool every_move);
  [[nodiscard]] std::uint64_t nodes() const;

  const Kernel& kernel_;
  bool cpu_clock_;
  std::unique_ptr<Shared> shared_;
  std::vector<std::unique_ptr<Worker>> workers_;
};

}  // namespace arbiter::champion
