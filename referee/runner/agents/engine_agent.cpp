#include "agents/engine_agent.hpp"

#include <filesystem>

#include <arbiter/text.hpp>

#include "agents/engine_command.hpp"
#include "text/shell.hpp"

namespace arbiter {

EngineAgent::EngineAgent(EngineSettings settings)
    : settings_(std::move(settings)), log_(settings_.limits.log_kb * 1024) {}

std::optional<Fault> EngineAgent::start(const SeatAssignment& assignment, Waiter& waiter) {
  assignment_ = assignment;
  std::optional<Fault> fault;
  if (!process_) {
    process_.emplace(settings_.command, log_);
    fault = greet(waiter);
  }
  if (!fault) fault = begin_game(waiter);
  if (fault) {
    fault->reason += ", while starting";
    process_.reset();
  }
  return fault;
}

Answer EngineAgent::answer(const Question& question, Waiter& waiter) {
  if (!process_) return {.fault = Fault{v1::ENDING_CRASH, "is no longer running"}};
  Answer answer = choose(question, waiter);
  if (answer.fault) process_.reset();
  return answer;
}

Answer EngineAgent::converse(std::string_view lines, std::optional<Duration> allowance,
                             Waiter& waiter, const EngineProcess::Listener& listener) {
  return process_->converse(lines, allowance, waiter, listener);
}

void EngineAgent::note(std::string_view line) {
  if (!line.empty()) log_.add(std::string(line) + '\n');
}

bool EngineAgent::is_blacks(std::size_t move_index) const {
  return (move_index % 2 == 0) == (lower_case(assignment_.options.at("first")) == "black");
}

bool is_engine(const PlayerSpec& spec) { return spec.name == "gtp" || spec.name == "nboard"; }

PlayerHandle engine_player(PlayerSpec spec, const SeatAssignment& assignment,
                           const PlayerLimits& limits) {
  if (assignment.rules->name != "reversi") throw Error(Error::Invalid, "it plays only reversi");
  Options options(spec.options);
  EngineSettings settings{split_command(options.text("cmd")), limits};
  settings.command.front() = find_program(settings.command.front());
  spec.options["cmd"] = shell_command(settings.command);
  std::string name = std::filesystem::path(settings.command.front()).filename();
  if (spec.options.contains("depth")) name += ":depth=" + spec.options["depth"];
  name = options.text("name", name);
  AgentMaker maker =
      (spec.name == "gtp" ? gtp_agents : nboard_agents)(settings, options, assignment);
  options.refuse_unknown();

  PlainWaiter waiter;
  const auto setup = maker();
  if (const auto fault = setup->start(assignment, waiter)) {
    // Edax stays silent unless it is greeted with the first version.
    if (fault->ending == v1::ENDING_TIMEOUT && spec.name == "nboard" &&
        spec.options.emplace("version", "1").second) {
      return engine_player(std::move(spec), assignment, limits);
    }
    throw Error(Error::BadData, with_last_line("it " + fault->reason, setup->take_log()));
  }
  return make_player({.name = printable(name),
                      .spec = to_string(spec),
                      .content_hash = hash_of_command(settings.command)},
                     std::move(maker));
}

}  // namespace arbiter
