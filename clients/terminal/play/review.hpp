// A finished game, judged turn by turn.
#pragma once

#include <chrono>
#include <string>
#include <vector>

#include <arbiter/v1/analysis_service.pb.h>
#include <arbiter/v1/game.pb.h>

#include "terminal/play/context.hpp"
#include "terminal/play/stream_queue.hpp"

namespace arbiter::play {

class Review {
 public:
  using Turn = v1::ReviewGameResponse;

  Review(const Context& context, std::int64_t game_id);

  // Takes the turns that have been judged, waiting a while for the first.
  void gather(std::chrono::milliseconds timeout = {});
  [[nodiscard]] bool complete() const { return queue_.finished(); }

  [[nodiscard]] const v1::GameView& game() const { return game_; }
  [[nodiscard]] const std::vector<Turn>& turns() const { return turns_; }
  // The game as it stood before a turn.
  [[nodiscard]] v1::GameView position(const Turn& turn) const;

  // The turns, by index, on which people lost most, worst first.
  [[nodiscard]] std::vector<int> mistakes() const;

  // "Move 23: g2 cost 14; c1 was better."
  [[nodiscard]] static std::string describe(const Turn& turn);

  // A title, the first person's lead through the game, and a row with each mistake's number and
  // with ^ at the turn `marked`. `fine` draws with half blocks, and otherwise it is ASCII.
  [[nodiscard]] std::vector<std::string> graph(int width, bool fine, int marked = -1) const;

 private:
  [[nodiscard]] bool is_reviewed(int seat) const;

  const Context& context_;
  v1::GameView game_;
  int seat_ = 0;
  StreamQueue<Turn> queue_;
  std::vector<Turn> turns_;
};

// Bars above and below an axis, one for each value, with the scale on their left.
std::vector<std::string> draw_graph(const std::vector<double>& values, bool fine);

}  // namespace arbiter::play
