// The words that `arbiter play` takes for commands. No game may have one as a move.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include <arbiter/text.hpp>

namespace arbiter {

enum class TerminalCommand : std::uint8_t { Discard, Help, Hint, Quit, Redo, Resign, Save, Undo };

// In any letter case.
inline std::optional<TerminalCommand> terminal_command(std::string_view word) {
  static constexpr std::array<std::pair<std::string_view, TerminalCommand>, 10> commands{{
      {"?", TerminalCommand::Help},
      {"discard", TerminalCommand::Discard},
      {"exit", TerminalCommand::Quit},
      {"help", TerminalCommand::Help},
      {"hint", TerminalCommand::Hint},
      {"quit", TerminalCommand::Quit},
      {"redo", TerminalCommand::Redo},
      {"resign", TerminalCommand::Resign},
      {"save", TerminalCommand::Save},
      {"undo", TerminalCommand::Undo},
  }};
  const std::string wanted = lower_case(word);
  for (const auto& [name, command] : commands) {
    if (name == wanted) return command;
  }
  return std::nullopt;
}

}  // namespace arbiter
