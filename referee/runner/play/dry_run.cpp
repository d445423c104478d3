#include "play/dry_run.hpp"

#include "game/new_game.hpp"
#include "play/turn_loop.hpp"

namespace arbiter {
namespace {

v1::GameRecord record_for(const DryRunSetup& setup, std::span<const std::string> moves) {
  v1::GameRecord record = new_game(*setup.rules, setup.options, moves);
  record.set_chance_seed(setup.seed);
  for (std::size_t seat = 0; seat < setup.rules->seats.size(); ++seat) {
    add_hosted_seat(record, setup.player->facts().name, setup.player->facts(), setup.clock);
    record.mutable_seats()->rbegin()->set_seed(setup.seed);
  }
  return record;
}

// With no source of random moves for the other seats, it stops after the player's first answer.
class DryRunObserver final : public GameObserver {
 public:
  DryRunObserver(DryRun& run, Random* random, Waiter& waiter)
      : run_(run), random_(random), waiter_(waiter) {}

  [[nodiscard]] const Answer& last_answer() const { return last_answer_; }

  void begin() override {}
  bool await_move(Seat /*seat*/) override {
    run_.play_at_random(*random_);
    return true;
  }

  bool after_move(const Answer& answer) override {
    last_answer_ = answer;
    return random_ != nullptr;
  }

  bool wait(std::span<pollfd> descriptors, Instant deadline) override {
    return waiter_.wait(descriptors, deadline);
  }

 private:
  DryRun& run_;
  Random* random_;
  Waiter& waiter_;
  Answer last_answer_;
};

}  // namespace

DryRun::DryRun(const DryRunSetup& setup, std::span<const std::string> moves)
    : game_(*setup.rules, record_for(setup, moves)), player_(setup.player) {
  game_.begin();
}

Answer DryRun::ask(Waiter& waiter) {
  DryRunObserver observer(*this, nullptr, waiter);
  play_game(game_, std::vector(game_.rules().seats.size(), player_), observer);
  return observer.last_answer();
}

void DryRun::play_against_random(Seat seat, Random& random, Waiter& waiter) {
  std::vector<PlayerHandle> players(game_.rules().seats.size());
  players.at(seat.index) = player_;
  DryRunObserver observer(*this, &random, waiter);
  play_game(game_, players, observer);
}

void DryRun::play_at_random(Random& random) {
  game_.judge({.move = random.pick(game_.state().legal_moves())});
}

}  // namespace arbiter
