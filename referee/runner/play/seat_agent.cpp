#include "play/seat_agent.hpp"

#include <algorithm>

#include "agents/shared_rules.hpp"
#include "game/replay.hpp"
#include "game/source_name.hpp"

namespace arbiter {
namespace {

Answer with_own_names(Answer answer, const Player& player) {
  if (answer.fault) {
    for (std::string* text : {&answer.fault->reason, &answer.fault->backtrace}) {
      *text = with_source_name(std::move(*text), player.facts().source_name);
    }
  }
  return answer;
}

}  // namespace

const std::optional<Fault>& SeatAgent::start(Waiter& waiter) {
  if (!agent_) {
    agent_ = pool_ != nullptr ? pool_->take(player_) : player_->make_agent();
    start_fault_ = agent_->start(assignment_, waiter);
  }
  return start_fault_;
}

Answer SeatAgent::answer(const Question& question, Waiter& waiter) {
  try {
    if (start(waiter)) return with_own_names({.fault = start_fault_}, *player_);
    const int move_index = static_cast<int>(question.history.size());
    // Moves may have been taken back.
    while (!turn_logs_.empty() && turn_logs_.back().move_index >= move_index) turn_logs_.pop_back();
    collected_ = std::min(collected_, turn_logs_.size());
    // A program that was paused in the middle of a line as it started will go on with that line.
    const std::int64_t begin = agent_->lines_printed();
    Answer answer = agent_->answer(question, waiter);
    const std::int64_t end = agent_->end_log_line();
    if (end > begin) turn_logs_.push_back({move_index, begin, end});
    if (answer.fault) throw_if_rules_failed(*answer.fault, assignment_, question.history);
    return with_own_names(std::move(answer), *player_);
  } catch (...) {
    if (agent_ && log_.size() < max_seat_log) collect_log(*agent_);
    turn_logs_.resize(collected_);
    agent_.reset();
    throw;
  }
}

std::vector<MoveScore> SeatAgent::analyze(const Question& question, Waiter& waiter) {
  if (const auto& fault = start(waiter)) {
    throw Error(Error::Failed, player_->facts().name + " " + fault->reason);
  }
  return agent_->analyze(question, waiter);
}

std::string SeatAgent::finish(std::span<const std::string> history) {
  if (auto agent = std::move(agent_)) {
    collect_log(*agent);
    if (agent->finish(history) && pool_ != nullptr) pool_->put(player_, std::move(agent));
  }
  return std::exchange(log_, {});
}

// An agent keeps only the end of its log, so its lines are matched from the last one backwards.
void SeatAgent::collect_log(Agent& agent) {
  const std::int64_t printed = agent.end_log_line();
  const std::int64_t before = std::ranges::count(log_, '\n');
  log_ += with_source_name(agent.take_log(), player_->facts().source_name);
  const std::int64_t shift = std::ranges::count(log_, '\n') - printed;
  for (; collected_ < turn_logs_.size(); ++collected_) {
    TurnLog& turn = turn_logs_[collected_];
    turn.begin = std::max(turn.begin + shift, before);
    turn.end = std::max(turn.end + shift, before);
  }
}

SeatAssignment assignment_of(const Game& game, Seat seat) {
  return {&game.rules(), options_of(game.record()), seat, game.seat(seat).clock()};
}

}  // namespace arbiter
