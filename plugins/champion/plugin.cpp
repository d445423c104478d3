#include <algorithm>
#include <chrono>
#include <filesystem>
#include <string>
#include <vector>

#include <arbiter/error.hpp>
#include <arbiter/reversi/player.hpp>

#include "champion/engine.hpp"
#include "champion/notation.hpp"
#include "champion/pace.hpp"

namespace arbiter::champion {
namespace {

constexpr int day_in_ms = 24 * 60 * 60 * 1000;

Settings read_settings(Options& options) {
  return {.threads = options.integer("threads", 1, 1, max_threads),
          .hash_megabytes = options.integer("hash", 16, 1, max_hash_megabytes),
          .kernel = &find_kernel(options.text("kernel", fastest_kernel().name))};
}

// What a limit of the referee's forbids must show now, and not as a forfeit in the first search.
Engine ready_engine(const Weights& weights, Settings settings) try {
  Engine engine(weights, settings);
  engine.probe(opening_board, {});  // Starts every thread once.
  engine.clear();                   // Touches the table, so that no page faults fall on the clock.
  return engine;
} catch (const Error& error) {
  throw Error(error.kind(),
              std::string(error.what()) + "; lower hash or threads, or raise --max-memory");
}

class Champion {
 public:
  explicit Champion(Setup& setup)
      : depth_(setup.options.integer("depth", 60, 1, 60)),
        solve_(setup.options.integer("solve", 0, 0, 60)),
        longest_(std::chrono::milliseconds(setup.options.integer("ms", day_in_ms, 1, day_in_ms))),
        weights_(Weights::load(std::filesystem::path(setup.data_directory) / weights_file_name)),
        engine_(ready_engine(weights_, read_settings(setup.options))) {}

  reversi::Square choose(const reversi::Position& position, Turn& turn) {
    const reversi::Squares moves = position.legal_moves();
    reversi::Square offered = *moves.begin();
    if (moves.size() == 1) return offered;
    turn.best_so_far(offered);
    Limits limits = limits_for(position, turn);
    limits.on_progress = [&](const Verdict& verdict) {
      const reversi::Square best{verdict.best().square};
      if (best != offered) turn.best_so_far(offered = best);
    };
    const Verdict verdict = engine_.choose(Board::of(position), limits);
    turn.report({.depth = verdict.reach.depth,
                 .nodes = verdict.nodes,
                 .score = in_discs(verdict.best().score)});
    std::vector<std::string> line;
    for (const int square : engine_.line(Board::of(position), verdict)) {
      line.push_back(move_name(square));
    }
    turn.report_line(line);
    return {verdict.best().square};
  }

  std::vector<MoveScore> analyze(const reversi::Position& position, Turn& turn) {
    if (position.is_over()) return {};
    engine_.clear();  // The scores must not depend on which positions came before.
    const Verdict verdict = engine_.analyze(Board::of(position), limits_for(position, turn));
    std::vector<MoveScore> scores;
    scores.reserve(verdict.moves.size());
    for (const auto [score, square] : verdict.moves) {
      scores.push_back({move_name(square), in_discs(score), verdict.exact});
    }
    return scores;
  }

 private:
  [[nodiscard]] Limits limits_for(reversi::Position position, const Turn& turn) const {
    const Seconds most = std::min<Seconds>(longest_, turn.move_limit().value_or(longest_));
    Limits limits = pace({turn.time_left(), turn.increment(), most}, position.empties().size());
    limits.depth = position.empties().size() <= solve_ ? square_count : depth_;
    limits.time_used = [&turn] { return Seconds(turn.time_used()); };
    return limits;
  }

  int depth_;
  int solve_;  // with so few empty squares it searches to the end, whatever the depth
  Duration longest_;
  Weights weights_;
  Engine engine_;
};

}  // namespace
}  // namespace arbiter::champion

ARBITER_PLAYER_CLASS(
    arbiter::champion::Champion,
    "The strongest Reversi player here. Options: ms, depth, solve, threads, hash, kernel")
