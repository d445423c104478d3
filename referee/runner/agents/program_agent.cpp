#include "agents/program_agent.hpp"

#include <algorithm>
#include <filesystem>
#include <utility>

#include <arbiter/text.hpp>

#include "agents/deadline.hpp"
#include "agents/shared_rules.hpp"
#include "game/game.hpp"
#include "game/move_report.hpp"

namespace arbiter {
namespace {

Fault giving_up(std::string_view reason) {
  return {v1::ENDING_CRASH, reason.empty() ? "gave up" : printable(reason)};
}

}  // namespace

ProgramAgent::ProgramAgent(ProgramSettings settings)
    : settings_(std::move(settings)), log_(settings_.limits.log_kb * 1024) {}

std::optional<Fault> ProgramAgent::greet(Waiter& waiter) {
  if (process_) return std::nullopt;
  process_.emplace(settings_.launch, log_);
  Answer answer =
      ask(std::string(hello_line), ProgramLine::Plays, settings_.limits.startup, waiter);
  games_.clear();
  for (const std::string_view game : split(answer.move)) games_.push_back(printable(game));
  if (answer.fault) answer.fault->reason += ", while loading";
  return answer.fault;
}

std::optional<Fault> ProgramAgent::start(const SeatAssignment& assignment, Waiter& waiter) {
  const int rules = rules_for_players(*assignment.rules);
  if (std::exchange(settings_.launch.rules, rules) != rules) process_.reset();
  assignment_ = assignment;
  return begin_game(waiter);
}

std::optional<Fault> ProgramAgent::begin_game(Waiter& waiter) {
  if (auto fault = greet(waiter)) return fault;
  history_.clear();
  Answer answer = ask(game_lines(assignment_, settings_.options), ProgramLine::Ready,
                      settings_.limits.startup, waiter);
  if (answer.fault && !refuses_options(*answer.fault)) answer.fault->reason += ", while starting";
  return answer.fault;
}

Answer ProgramAgent::answer(const Question& question, Waiter& waiter) {
  // A program that was cut off at a deadline may never answer, so the game goes on with a new one.
  if (auto fault = process_ ? std::nullopt : begin_game(waiter)) return {.fault = std::move(fault)};

  history_.erase(std::ranges::mismatch(history_, question.history).in1, history_.end());
  const std::size_t kept = history_.size();
  std::ranges::copy(question.history.subspan(kept), std::back_inserter(history_));
  best_.reset();
  report_.reset();
  Answer answer = ask(turn_lines(question, kept), ProgramLine::Move, question.budget.allowance(),
                      waiter, &question.budget);
  answer = or_best_so_far(std::move(answer), std::move(best_), question.budget);
  answer.report = std::move(answer.at_deadline ? best_report_ : report_);
  return answer;
}

bool ProgramAgent::finish(std::span<const std::string> /*history*/) {
  return settings_.reusable && process_;
}

// A traceback then names bot.py, and not a folder that its author has never seen.
std::string ProgramAgent::take_log() {
  constexpr std::string_view random_part = "XXXXXX/";
  const std::string folder =
      std::filesystem::path(settings_.launch.policy.scratch_parent) / "arbiter-scratch-";
  const std::string inner = std::string(inner_folder) + '/';
  std::string log = log_.take();
  for (auto at = log.find(folder); at != std::string::npos; at = log.find(folder, at + 1)) {
    const std::size_t size = folder.size() + random_part.size();
    if (at + size > log.size() || log[at + size - 1] != '/') continue;
    log.erase(at, size);
    if (log.compare(at, inner.size(), inner) == 0) log.erase(at, inner.size());
  }
  return log;
}

// A line that does not end the answer.
void ProgramAgent::take_remark(const ProgramLine& line, std::string_view text) {
  if (line.kind == ProgramLine::Best) {
    best_ = line.text;
    best_report_ = report_;
  } else if (line.kind == ProgramLine::Report) {
    if (!read_report(line.text, report_)) log_.add_line(text);
  } else if (line.kind != ProgramLine::Time && !text.empty()) {
    log_.add_line(text);
  }
}

// A bank that runs out always loses.
Duration ProgramAgent::longest_grace(const Budget* budget) const {
  if (budget == nullptr || !is_deadline({v1::ENDING_TIMEOUT}, *budget)) return {};
  return budget->bank ? std::min(settings_.grace, *budget->bank - *budget->move_limit)
                      : settings_.grace;
}

// The clock stops while the referee answers `@time`, so each stretch is a conversation of its own.
Answer ProgramAgent::ask(std::string lines, ProgramLine::Kind wanted,
                         std::optional<Duration> allowance, Waiter& waiter, const Budget* budget) {
  Answer answer;
  ProgramLine::Kind last = ProgramLine::Log;
  const LineProcess::Listener listener = [&](std::string_view text) {
    const ProgramLine line = ProgramLine::parse(text);
    last = line.kind;
    if (last == wanted || last == ProgramLine::Fault) {
      answer.move = line.text;
      return true;
    }
    take_remark(line, text);
    return last == ProgramLine::Time;
  };

  const Duration grace = longest_grace(budget);
  const auto waited = [&] { return grace > Duration{} ? process_->waited_for_a_core() : grace; };
  // With a best move to play at the deadline, it needs none.
  const auto earned_grace = [&, before = waited()] {
    return best_ ? Duration{} : std::min(grace, waited() - before);
  };
  Timing& sum = answer.timing;
  for (std::optional<Duration> limit = allowance;;) {
    const bool is_first = sum.wall == Duration{};
    const auto left = limit ? std::optional(*limit - sum.charged) : std::nullopt;
    last = ProgramLine::Log;
    const Answer part = process_->converse(lines, left, waiter, listener);
    sum = {sum.charged + part.timing.charged, sum.wall + part.timing.wall,
           sum.cpu + part.timing.cpu, sum.delay + part.timing.delay};
    answer.fault = part.fault;
    lines = last == ProgramLine::Time ? time_line(sum.charged) : "";
    if (allowance && part.fault && part.fault->ending == v1::ENDING_TIMEOUT) {
      limit = *allowance + earned_grace();
      if (sum.charged > *allowance && sum.charged < *limit) {
        answer.fault.reset();
      } else if (!is_first) {
        answer.fault = out_of_time(sum.charged, *allowance);
      }
    }
    if (answer.fault || last == wanted || last == ProgramLine::Fault) break;
  }
  if (allowance && !answer.fault) sum.charged = std::min(sum.charged, *allowance);
  if (last == ProgramLine::Fault) {
    process_->throw_if_disk_is_full();
    answer.fault = giving_up(std::exchange(answer.move, {}));
  }
  if (!answer.fault) return answer;
  if (budget == nullptr || !best_ || !is_deadline(*answer.fault, *budget)) {
    process_->explain(*answer.fault);
  }
  process_.reset();
  return answer;
}

}  // namespace arbiter
