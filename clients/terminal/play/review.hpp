// A finished game, judged turn by turn.
#pragma once

#include <chrono>
#include <string>
#include <vector>

#include <arbiter/v1/analysis_service.pb.h>
#include <arbiter/v1/game.pb.h>

#include "api/stream_queue.hpp"
#include "terminal/play/context.hpp"

namespace arbiter::play {

class Review {
 public:
  using Turn = v1::ReviewGameResponse;

  // It takes the side with this name, or this role such as "white". If there is none, it takes the
  // people's sides, or every side in a game between programs.
  Review(const Context& context, std::int64_t game_id, const std::string& name);

  // Takes the turns that have been judged, waiting a while for the first.
  void gather(std::chrono::milliseconds timeout = {});
  [[nodiscard]] bool complete() const { return queue_.finished(); }

  [[nodiscard]] const v1::GameView& game() const { return game_; }
  [[nodiscard]] const std::vector<Turn>& turns() const { return turns_; }
  // The game as it stood before a turn.
  [[nodiscard]] v1::GameView position(const Turn& turn) const;

  // The turns, by index, on which that side lost most, worst first.
  [[nodiscard]] std::vector<int> mistakes() const;

  // "Move 23: ada's g2 cost 14 discs; c1 was better."
  [[nodiscard]] std::string describe(const Turn& turn) const;

  // A title, that side's lead through the game, and a row with each mistake's number and
  // with ^ at the turn `marked`. `fine` draws with half blocks, and otherwise it is ASCII.
  [[nodiscard]] std::vector<std::string> graph(int width, bool fine, int marked = -1) const;

 private:
  const Context& context_;
  v1::GameView game_;
  std::string unit_;
  std::vector<int> seats_;  // that are reviewed
  StreamQueue<Turn> queue_;
  std::vector<Turn> turns_;
};

// Bars above and below an axis, one for each value, with the scale on their left.
std::vector<std::string> draw_graph(const std::vector<double>& values, bool fine);

}  // namespace arbiter::play
