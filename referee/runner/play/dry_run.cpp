#include "play/dry_run.hpp"

#include "game/fault_report.hpp"
#include "game/new_game.hpp"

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

}  // namespace

DryRun::DryRun(const DryRunSetup& setup, std::span<const std::string> moves)
    : game_(record_for(setup, moves)),
      agents_(std::vector(setup.rules->seats.size(), setup.player), nullptr) {
  game_.begin();
}

Answer DryRun::ask(Waiter& waiter) {
  Answer answer = agents_.ask(game_, waiter);
  game_.judge(answer);
  return answer;
}

void DryRun::play_at_random(Random& random) {
  game_.judge({.move = random.pick(game_.state().legal_moves())});
}

const v1::GameRecord& DryRun::finish() {
  agents_.dismiss(game_);
  report_fault(game_);
  return game_.record();
}

}  // namespace arbiter
