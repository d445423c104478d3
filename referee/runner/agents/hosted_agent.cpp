#include "agents/hosted_agent.hpp"

#include <algorithm>
#include <cmath>

#include "agents/deadline.hpp"
#include "agents/shared_rules.hpp"
#include "game/move_report.hpp"

namespace arbiter {
namespace {

host::Texts flatten(const OptionMap& options) {
  host::Texts texts;
  for (const auto& [key, value] : options) texts.insert(texts.end(), {key, value});
  return texts;
}

std::int64_t microseconds(std::optional<Duration> limit) {
  return limit ? limit->count() : ARBITER_UNLIMITED;
}

}  // namespace

HostedAgent::HostedAgent(std::shared_ptr<const Library> library, OptionMap options,
                         const HostSettings& host_settings)
    : library_(std::move(library)),
      options_(std::move(options)),
      host_settings_(host_settings),
      log_(host_settings.limits.log_kb * 1024) {}

std::optional<Fault> HostedAgent::start(const SeatAssignment& assignment, Waiter& waiter) {
  std::optional<Fault> fault = begin(assignment, waiter).fault;
  log_.end_line();  // unlike a program, a plugin has done its printing by the time that it answers
  return fault;
}

HostReply HostedAgent::begin(const SeatAssignment& assignment, Waiter& waiter) {
  if (assignment.rules != assignment_.rules) host_.reset();
  assignment_ = assignment;
  return begin(waiter);
}

HostReply HostedAgent::begin(Waiter& waiter) {
  const auto unless_faulty = [&](HostReply reply, std::string_view stage) {
    if (!reply.fault) return reply;
    host_->explain(*reply.fault);
    reply.fault->reason += stage;
    host_.reset();
    return reply;
  };
  if (!host_) {
    HostReply loaded =
        host_.emplace(*library_, host_settings_, log_, rules_for_players(*assignment_.rules))
            .load(waiter);
    if (loaded.fault) return unless_faulty(std::move(loaded), ", while loading");
    analyses_ = loaded.facts.analyses;
  }
  history_.clear();
  const host::Begin request{static_cast<std::uint32_t>(assignment_.seat.index),
                            assignment_.rules->name, flatten(assignment_.options),
                            flatten(options_), library_->data_directory.native()};
  return unless_faulty(host_->ask(request, host_settings_.limits.startup, waiter),
                       ", while starting");
}

Answer HostedAgent::answer(const Question& question, Waiter& waiter) {
  HostReply reply = ask(question, false, waiter);
  Answer answer = or_best_so_far(
      {.move = std::move(reply.move), .timing = reply.timing, .fault = std::move(reply.fault)},
      std::move(reply.best), question.budget);
  read_report(answer.at_deadline ? reply.best_report : reply.move_report, answer.report);
  return answer;
}

std::vector<MoveScore> HostedAgent::analyze(const Question& question, Waiter& waiter) {
  if (!analyses_) return Agent::analyze(question, waiter);
  HostReply reply = ask(question, true, waiter);
  if (reply.fault) throw Error(Error::Refused, "the analyst " + reply.fault->reason);
  std::erase_if(reply.scores, [&](const MoveScore& found) {
    return !std::isfinite(found.score) || std::ranges::count(question.legal_moves, found.move) == 0;
  });
  if (reply.scores.empty()) throw Error(Error::Refused, "the analyst scored no legal move");
  return std::move(reply.scores);
}

bool HostedAgent::finish(std::span<const std::string> /*history*/) { return host_.has_value(); }

HostReply HostedAgent::ask(const Question& question, bool analysis, Waiter& waiter) {
  // A host that was cut off at a deadline may never return, so the game goes on with a new one.
  HostReply reply = host_ ? HostReply{} : begin(waiter);
  while (host_ && !reply.fault) {
    host::HistoryDelta delta = next_history_delta(question.history);
    if (history_.size() < question.history.size()) {
      reply = host_->ask(std::move(delta), host_settings_.limits.startup, waiter);
      continue;
    }
    const Budget& budget = question.budget;
    reply = host_->ask(host::Ask{std::move(delta),
                                 analysis,
                                 question.view,
                                 {question.legal_moves.begin(), question.legal_moves.end()},
                                 microseconds(budget.bank),
                                 budget.increment.count(),
                                 microseconds(budget.move_limit),
                                 question.seed},
                       budget.allowance(), waiter);
    break;
  }
  if (!reply.fault || !host_) return reply;
  if (!analysis && !(reply.best && is_deadline(*reply.fault, question.budget))) {
    host_->explain(*reply.fault);
  }
  host_.reset();
  return reply;
}

// As much of what the host lacks as fits in a frame.
host::HistoryDelta HostedAgent::next_history_delta(std::span<const std::string> history) {
  history_.erase(std::ranges::mismatch(history_, history).in1, history_.end());
  host::HistoryDelta delta{.kept = static_cast<std::uint32_t>(history_.size())};
  std::size_t bytes = 0;
  for (const std::string& move : history.subspan(delta.kept)) {
    if (bytes > host::largest_frame / 4) break;
    bytes += move.size() + sizeof(std::uint32_t);
    delta.added.push_back(move);
    history_.push_back(move);
  }
  return delta;
}

}  // namespace arbiter
