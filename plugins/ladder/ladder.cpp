#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

#include <arbiter/reversi/player.hpp>

#include "search.hpp"

namespace ladder {
namespace {

// Left as text, so that the standard game can be read into its quicker Position.
struct View {
  static constexpr std::string_view game = variant::Position::game;
  static View parse(std::string_view text) { return {text}; }

  std::string_view text;
};

class Player {
 public:
  explicit Player(arbiter::Setup& setup)
      : level_(Level::numbered(setup.options.integer("level", 5, 1, 9))),
        longest_(std::chrono::milliseconds(setup.options.integer("ms", 0, 0, 86'400'000))) {}

  std::string choose(const View& view, arbiter::Turn& turn) const {
    constexpr std::size_t standard_length = 66;
    if (view.text.size() == standard_length)
      return search(Position::parse(view.text), level_, turn);
    const auto position = variant::Position::parse(view.text);
    Level level = level_;
    if (position.rules.fewest_wins) level.weights = for_fewest(level.weights);
    return search(position, level, turn);
  }

 private:
  // With `ms`, it goes on looking one move further while there is time.
  template <typename Discs>
  std::string search(const Discs& position, Level level, arbiter::Turn& turn) const {
    std::uint64_t nodes = 0;
    int value = 0;
    const auto report = [&] {
      nodes += position.legal_moves().size();
      turn.report({.depth = level.depth, .nodes = nodes, .score = in_discs(value, level.weights)});
    };
    const auto count_node = [&] {
      ++nodes;
      return false;
    };
    auto best = best_move(position, level, turn.random(), count_node, &value);
    if (level.depth > 0) report();
    bool stopped = longest_ == arbiter::Duration{} || position.legal_moves().size() == 1;
    const auto should_stop = [&] {
      constexpr unsigned nodes_between_looks = 256;
      if (!stopped && ++nodes % nodes_between_looks == 0) {
        stopped = turn.should_stop() || turn.time_used() >= longest_;
      }
      return stopped;
    };
    while (!stopped && ++level.depth <= position.empties().size()) {
      turn.best_so_far(best);
      const auto deeper = best_move(position, level, turn.random(), should_stop, &value);
      if (stopped) {
        turn.report({.nodes = nodes});
      } else {
        best = deeper;
        report();
      }
    }
    return to_string(best);
  }

  Level level_;
  arbiter::Duration longest_;
};

}  // namespace
}  // namespace ladder

ARBITER_PLAYER_CLASS(ladder::Player,
                     "Nine steps from random to four moves ahead (level=1..9), or further (ms)")
