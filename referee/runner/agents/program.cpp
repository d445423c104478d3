#include "agents/program.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <arbiter/text.hpp>

#include "agents/engine_command.hpp"
#include "agents/player_resolver.hpp"
#include "agents/program_agent.hpp"
#include "agents/runtimes.hpp"
#include "agents/shared_rules.hpp"
#include "traces/backtrace.hpp"

namespace arbiter {
namespace {

ProgramSettings settings_of(const Program& program, const HostSettings& host_settings) {
  SandboxPolicy policy = program_policy(host_settings.limits, program.folder, program.readable);
  std::ranges::copy(program.environment, std::back_inserter(policy.environment));
  policy.confined = !host_settings.trusted;
  PlayerLimits limits = host_settings.limits;
  limits.startup = std::max(limits.startup, program.least_startup_time);
  return {{program.facts.name, program.command, std::move(policy)},
          limits,
          program.options,
          program.reusable,
          program.grace};
}

// Python names an uncaught exception on the last line, and Java at the top of its stack trace.
std::string_view likely_cause(std::span<const std::string_view> lines) {
  constexpr std::string_view in_java = "Exception in thread \"main\" ";
  std::string_view cause = lines.back();
  for (const std::string_view line : lines) {
    if (line.starts_with(in_java)) cause = line.substr(in_java.size());
    if (line.starts_with("Caused by: ")) cause = line.substr(line.find(':') + 1);
  }
  return trim(cause);
}

// The first line stands alone, as in a gradebook. The rest is long enough for a traceback.
Error refusal_of(ProgramAgent& agent, const Fault& fault, const std::string& subject) {
  constexpr std::size_t max_lines = 30;
  const std::string log = agent.take_log();
  auto lines = split(log, "\n");
  std::string text = subject + " " + fault.reason;
  const bool says_why = fault.reason.starts_with("threw an exception") || refuses_options(fault);
  if (!lines.empty() && !says_why)
    text += fmt::format("; it printed: {:.300}", likely_cause(lines));
  if (lines.size() == 1 && !says_why) lines.clear();
  for (const std::string_view line : std::span(lines).last(std::min(lines.size(), max_lines))) {
    text.append("\n  ").append(line);
  }
  if (refuses_options(fault)) return {Error::Invalid, text};
  // Python and Java print an exception's traceback themselves.
  const bool is_shown = log.find("Traceback (most") != std::string::npos || says_why;
  return {Error::BadData, is_shown ? text : traces::with_backtrace(text, fault.backtrace)};
}

void require_greeting(ProgramAgent& agent, const std::string& subject) {
  PlainWaiter waiter;
  auto fault = agent.greet(waiter);
  if (!fault) return;
  if (fault->ending == v1::ENDING_TIMEOUT) {
    fault->reason += ", and did not answer 'hello' with '@plays'";
  }
  throw refusal_of(agent, *fault, subject);
}

PlayerHandle tried_player(ProgramSettings settings, PlayerFacts facts,
                          const SeatAssignment& assignment, const std::string& subject) {
  settings.launch.rules = rules_for_players(*assignment.rules);
  ProgramAgent trial(settings);
  require_greeting(trial, subject);
  require_plays(trial.games(), assignment, subject);
  PlainWaiter waiter;
  if (const auto fault = trial.start(assignment, waiter)) throw refusal_of(trial, *fault, subject);
  const auto tuner = [settings](const OptionMap& changed) -> AgentMaker {
    ProgramSettings tuned = settings;
    for (const auto& [key, value] : changed) tuned.options[key] = value;
    return [tuned] { return std::make_unique<ProgramAgent>(tuned); };
  };
  return make_player(std::move(facts), tuner({}), tuner);
}

}  // namespace

PlayerHandle program_player(Program program, const SeatAssignment& assignment,
                            const HostSettings& host_settings, const std::string& subject) {
  const ProgramSettings settings = settings_of(program, host_settings);
  return tried_player(settings, std::move(program.facts), assignment, subject);
}

std::vector<std::string> program_games(const Program& program, const HostSettings& host_settings,
                                       const std::string& subject) {
  ProgramAgent trial(settings_of(program, host_settings));
  require_greeting(trial, subject);
  return trial.games();
}

PlayerHandle command_player(PlayerSpec spec, const SeatAssignment& assignment,
                            const HostSettings& host_settings) {
  const EngineCommand command = EngineCommand::resolve(spec);
  ProgramSettings settings{command.launch(host_settings.limits, host_settings.trusted),
                           host_settings.limits, spec.options};
  settings.launch.is_engine = false;
  for (const char* key : {"cmd", "dir", "read", "name"}) settings.options.erase(key);
  // So that a bot can use the SDK from a Python of its own.
  settings.launch.policy.readable.push_back(python_sdk());
  settings.launch.policy.environment.push_back("PYTHONPATH=" + python_sdk().native());

  const std::string name = to_string(PlayerSpec{command.name(), settings.options});
  return tried_player(settings,
                      {.name = printable(Options(spec.options).text("name", name)),
                       .spec = to_string(spec),
                       .content_hash = EngineFiles(command).hash()},
                      assignment, "it");
}

}  // namespace arbiter
