#include "agents/program_lines.hpp"

#include <array>
#include <iterator>
#include <utility>

#include <fmt/format.h>

#include <arbiter/text.hpp>

#include "agents/shared_rules.hpp"
#include "sandbox/fair_share.hpp"
#include "sandbox/policy.hpp"

namespace arbiter {
namespace {

std::string option_lines(std::string_view command, const OptionMap& options) {
  std::string lines;
  for (const auto& [key, value] : options) {
    const std::string line = fmt::format("{} {}={}", command, key, value);
    if (line.find_first_of("\r\n") != std::string::npos) {
      throw Error(Error::Invalid, "option " + quote(key) + " has a line break in it");
    }
    lines += line + '\n';
  }
  return lines;
}

void append_words(std::string& lines, std::span<const std::string> words) {
  for (const std::string& word : words) lines.append(1, ' ').append(word);
}

}  // namespace

std::string game_lines(const SeatAssignment& assignment, const OptionMap& player_options) {
  const bool has_library = rules_for_players(*assignment.rules) >= 0;
  return fmt::format("game {} {}\n{}{}{}start\n", assignment.rules->name, assignment.seat.index,
                     has_library ? fmt::format("library {}\n", preload_library()) : "",
                     option_lines("rule", assignment.options),
                     option_lines("option", player_options));
}

std::string turn_lines(const Question& question, std::size_t kept) {
  const Budget& budget = question.budget;
  std::string lines = fmt::format("history {}", kept);
  append_words(lines, question.history.subspan(kept));
  lines.append("\nview ").append(question.view).append("\nlegal");
  append_words(lines, question.legal_moves);
  const auto out = std::back_inserter(lines);
  fmt::format_to(out, "\ngo seed={}", question.seed);
  if (budget.bank) fmt::format_to(out, " time_left={}", budget.bank->count());
  if (budget.move_limit) fmt::format_to(out, " move_limit={}", budget.move_limit->count());
  fmt::format_to(out, " increment={} share={}\n", budget.increment.count(),
                 fair_share(budget.bank, budget.increment, budget.move_limit).count());
  return lines;
}

std::string time_line(Duration used) { return fmt::format("time {}\n", used.count()); }

ProgramLine ProgramLine::parse(std::string_view line) {
  constexpr std::size_t longest_text = 1000;
  constexpr std::array<std::pair<std::string_view, Kind>, 7> commands{{{"@move", Move},
                                                                       {"@best", Best},
                                                                       {"@report", Report},
                                                                       {"@time", Time},
                                                                       {"@plays", Plays},
                                                                       {"@ready", Ready},
                                                                       {"@fault", Fault}}};
  const std::string_view first = line.substr(0, line.find_first_of(white_space));
  for (const auto& [command, kind] : commands) {
    if (first != command) continue;
    const std::string_view text = trim(line.substr(first.size()));
    return {kind, kind == Report ? text : text.substr(0, longest_text)};
  }
  return {Log, line};
}

}  // namespace arbiter
