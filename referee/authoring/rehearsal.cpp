#include "authoring/rehearsal.hpp"

#include "match/fault_report.hpp"
#include "table/game_plan.hpp"

namespace arbiter {
namespace {

v1::GameRecord record_for(const Trial& trial, std::span<const std::string> moves) {
  GamePlan plan = plan_game(*trial.rules, trial.options, moves);
  plan.record.set_chance_seed(trial.seed);
  for (std::size_t seat = 0; seat < trial.rules->seats.size(); ++seat) {
    plan.seat(trial.player->facts().name, trial.player, trial.clock);
    plan.record.mutable_seats()->rbegin()->set_seed(trial.seed);
  }
  return plan.record;
}

}  // namespace

Rehearsal::Rehearsal(const Trial& trial, std::span<const std::string> moves)
    : match_(record_for(trial, moves)),
      agents_(std::vector(trial.rules->seats.size(), trial.player), nullptr) {
  match_.begin();
}

Answer Rehearsal::ask(Waiter& waiter) {
  Answer answer = agents_.ask(match_, waiter);
  match_.judge(answer);
  return answer;
}

void Rehearsal::play_at_random(Random& random) {
  match_.judge({.move = random.pick(match_.state().legal_moves())});
}

const v1::GameRecord& Rehearsal::finish() {
  agents_.dismiss(match_);
  report_fault(match_);
  return match_.record();
}

}  // namespace arbiter
