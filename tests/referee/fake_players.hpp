// Players that run in the test's own process, and do what a function says.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "games/shipped.hpp"
#include "play/game_plan.hpp"

namespace arbiter {

using Behaviour = std::function<Answer(const Question&, Waiter&)>;

class FakeAgent final : public Agent {
 public:
  explicit FakeAgent(Behaviour behaviour) : behaviour_(std::move(behaviour)) {}

  std::optional<Fault> start(const SeatAssignment& /*assignment*/, Waiter& /*waiter*/) override {
    log_ += "started\n";
    return std::nullopt;
  }
  Answer answer(const Question& question, Waiter& waiter) override {
    return behaviour_(question, waiter);
  }
  bool finish(std::span<const std::string> /*history*/) override { return true; }
  std::string take_log() override { return std::exchange(log_, {}); }

 private:
  Behaviour behaviour_;
  std::string log_;
};

inline Answer plays_at_random(const Question& question, Waiter& /*waiter*/) {
  Random random(question.seed + question.history.size());
  return {.move = random.pick(question.legal_moves)};
}

// Until its answer is no longer wanted.
inline Answer thinks_for_ever(const Question& /*question*/, Waiter& waiter) {
  while (true) waiter.wait({}, Instant::max());
}

inline PlayerHandle fake_player(const std::string& name, Behaviour behaviour = plays_at_random) {
  return make_player(
      {.name = name, .spec = name, .content_hash = name},
      [behaviour = std::move(behaviour)] { return std::make_unique<FakeAgent>(behaviour); });
}

// A game of Reversi. A null player stands for a person with `clock`.
inline GamePlan reversi_between(PlayerHandle black, PlayerHandle white,
                                const v1::TimeControl& clock = {}) {
  GamePlan plan{new_game(shipped_games().find("reversi"), {}, {}),
                {std::move(black), std::move(white)}};
  for (const PlayerHandle& player : plan.players) {
    if (player) {
      add_hosted_seat(plan.record, player->facts().name, player->facts(), {});
    } else {
      add_caller_seat(plan.record, "Ann", v1::SEAT_KIND_PERSON, clock);
    }
  }
  return plan;
}

// Waits for another thread. The test runner's time limit ends a wait that is in vain.
inline void wait_until(const std::function<bool()>& holds) {
  while (!holds()) std::this_thread::sleep_for(std::chrono::milliseconds(1));
}

}  // namespace arbiter
