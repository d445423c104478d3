#include "agents/engine_agent.hpp"

#include <algorithm>

#include <arbiter/text.hpp>

#include "agents/player_resolver.hpp"
#include "notation/moves.hpp"
#include "notation/positions.hpp"

namespace arbiter {

EngineAgent::EngineAgent(EngineSettings settings)
    : settings_(std::move(settings)), log_(settings_.limits.log_kb * 1024) {}

std::optional<Fault> EngineAgent::start(const SeatAssignment& assignment, Waiter& waiter) {
  assignment_ = assignment;
  start_board_ = notation::starting_board(assignment.options);
  std::optional<Fault> fault;
  if (!process_) {
    process_.emplace(settings_.launch, log_);
    fault = greet(waiter);
  }
  if (!fault) fault = begin_game(waiter);
  if (fault) {
    process_->explain(*fault);
    fault->reason += ", while starting";
    process_.reset();
  }
  return fault;
}

Answer EngineAgent::answer(const Question& question, Waiter& waiter) {
  if (!process_) return {.fault = Fault{v1::ENDING_CRASH, "is no longer running"}};
  Answer answer = choose(question, waiter);
  if (answer.fault) {
    process_->explain(*answer.fault);
    process_.reset();
  }
  return answer;
}

void EngineAgent::add_to_log(std::string_view line) {
  if (!line.empty()) log_.add_line(line);
}

bool EngineAgent::is_blacks(std::size_t move_index) const {
  return (move_index % 2 == 0) == (start_board_.mover == reversi::Color::Black);
}

int own_moves_left(const Question& question) {
  return (reversi::Position::parse(question.view).empties().size() + 1) / 2;
}

Duration time_for_move(const Question& question, int shares) {
  const Budget& budget = question.budget;
  const Duration allowance = budget.allowance().value_or(Duration{});
  if (!budget.bank) return allowance;
  // The last few moves take no time, and some of the bank is always kept back.
  const int moves_to_pay_for = std::max(own_moves_left(question) - 4, 6);
  return std::min(*budget.bank * shares / moves_to_pay_for + budget.increment, allowance);
}

Duration time_until_interruption(const Question& question, int shares) {
  const Duration allowance = question.budget.allowance().value_or(Duration{});
  // NTest looks at its input only every few tens of milliseconds.
  const Duration reserve = std::min(allowance / 10 + std::chrono::milliseconds(50), allowance / 2);
  return std::min(time_for_move(question, shares), allowance - reserve);
}

bool is_engine(const PlayerSpec& spec) {
  return spec.name == "gtp" || spec.name == "nboard" || spec.name == "program";
}

PlayerHandle engine_player(PlayerSpec spec, const SeatAssignment& assignment,
                           const PlayerLimits& limits, bool trusted) {
  if (!notation::is_othello(*assignment.rules)) {
    throw Error(Error::Invalid,
                "it is an Othello engine, and does not play " + assignment.rules->name);
  }
  require_plays({assignment.rules->name}, assignment, "it");
  const EngineCommand command = EngineCommand::resolve(spec);
  const EngineSettings settings{command.launch(limits, trusted), limits};
  Options options(spec.options);
  options.text("cmd");
  options.text("dir");
  options.text("read");
  std::string name = command.name();
  if (spec.options.contains("depth")) name += ":depth=" + spec.options["depth"];
  name = options.text("name", name);
  AgentMaker maker = (spec.name == "gtp" ? gtp_agents : nboard_agents)(settings, options);
  options.refuse_unknown();

  const EngineFiles files(command);
  PlainWaiter waiter;
  const auto trial = maker();
  if (const auto fault = trial->start(assignment, waiter)) {
    // Edax stays silent unless it is greeted with the first version.
    if (fault->ending == v1::ENDING_TIMEOUT && spec.name == "nboard" &&
        spec.options.emplace("version", "1").second) {
      return engine_player(std::move(spec), assignment, limits, trusted);
    }
    const bool may_lack_files = !trusted && fault->ending != v1::ENDING_TIMEOUT;
    throw Error(Error::BadData,
                with_last_line("it " + fault->reason, trial->take_log()) +
                    (may_lack_files ? "; if it lacks a file, give it with dir= or read=" : ""));
  }
  return make_player({.name = printable(name),
                      .spec = to_string(spec),
                      .content_hash = files.hash(),
                      .takes_positions = spec.name != "gtp"},
                     std::move(maker));
}

}  // namespace arbiter
