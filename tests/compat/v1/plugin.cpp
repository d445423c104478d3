// A plugin as it was written for version 1, using all of the C++ layer. Never edit it.
#include <algorithm>
#include <chrono>
#include <string>
#include <vector>

#include <arbiter/reversi/player.hpp>

namespace reversi = arbiter::reversi;

class Veteran {
 public:
  explicit Veteran(arbiter::Setup& setup)
      : depth_(setup.options.integer("depth", 2, 1, 4)),
        bold_(setup.options.choice("style", {"calm", "bold"}) == "bold"),
        greeting_(setup.options.text("greeting", "hello") + " from seat " +
                  std::to_string(setup.seat.index) + " of " + setup.game + ", " +
                  setup.game_options.text("first") + " first") {
    if (setup.data_directory.empty()) throw arbiter::Error(arbiter::Error::Invalid, "no folder");
  }

  reversi::Square choose(const reversi::Position& position, arbiter::Turn& turn) const {
    if (turn.history().size() < 2) turn.log(greeting_);
    reversi::Square best = turn.random().pick(position.legal_moves());
    for (const reversi::Square move : position.legal_moves()) {
      if (turn.should_stop() || hurried(turn)) break;
      if (value(position, move) > value(position, best)) best = move;
      turn.best_so_far(best);
    }
    return best;
  }

  std::vector<arbiter::MoveScore> analyze(const reversi::Position& position,
                                          arbiter::Turn& turn) const {
    std::vector<arbiter::MoveScore> scores;
    for (const std::string_view text : turn.legal_moves()) {
      const reversi::Square move = *reversi::Square::parse(text);
      scores.push_back({to_string(move), static_cast<double>(value(position, move)), false});
    }
    return scores;
  }

 private:
  static bool hurried(const arbiter::Turn& turn) {
    const arbiter::Duration limit = turn.move_limit().value_or(std::chrono::hours(1));
    return turn.time_left().value_or(limit) + turn.increment() < std::chrono::milliseconds(5);
  }

  [[nodiscard]] int value(const reversi::Position& position, reversi::Square move) const {
    const int corner = (move.bit() & reversi::corners) != 0 ? 20 : 0;
    const int flipped = bold_ ? position.flips(move).size() : 0;
    return corner + flipped - search(position.play(move), depth_ - 1);
  }

  static int search(const reversi::Position& position, int depth) {
    if (position.is_over()) return position.final_lead();
    if (position.must_pass()) return -search(position.pass(), depth);
    if (depth == 0) return position.disc_lead();
    int best = -64;
    for (const reversi::Square move : position.legal_moves()) {
      best = std::max(best, -search(position.play(move), depth - 1));
    }
    return best;
  }

  int depth_;
  bool bold_;
  std::string greeting_;
};

ARBITER_PLAYER_CLASS(Veteran, "A short search")
